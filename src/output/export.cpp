#include "output/export.h"

#include "core/text.h"
#include "output/engine_rasters.h"
#include "output/engine_terrain.h"
#include "output/layer_files.h"
#include "output/printable.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace tafoni {

namespace {

using Numbers = std::vector<double>;

Numbers numbers_of(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

std::optional<RasterSource<float>> ground_of(const Recipe& recipe, const Product& product,
                                             const Context& context) {
    if (!recipe.makes_window()) return std::nullopt;
    return window_heights(product.layers, context);
}

PlannedFile sidecar_of(const PlannedFile& file, std::string_view text) {
    PlannedFile sidecar = {
        .path = file.path, .content = "sidecar", .text = std::string(text), .origin = file.origin};
    sidecar.path += ".import";
    // The engine writes one of its own beside any file that has none.
    sidecar.origin.output.force = true;
    return sidecar;
}

double to_thousandths(double number) {
    return std::round(number * 1000) / 1000;
}

}  // namespace

Export::Export(const Target& target, const Recipe& recipe, const Product& product, const Context& context)
    : target_(target),
      engine_(rules_of(target.engine)),
      ground_(ground_of(recipe, product, context)),
      space_(engine_, ground_) {
    if (!ground_) return;
    const Tiling tiling(target);
    tiling.check({ground_->width, ground_->height});
    tiles_ = tiling.tiles({ground_->width, ground_->height});
}

std::vector<UsualFile> Export::usual_set(const Generator& generator, const Product& product) const {
    const std::vector<std::string_view>& listed = ground_ ? engine_.ground_set : engine_.other_set;
    const bool embeds_colliders = !engine_.collider_name.empty();
    std::vector<UsualFile> set = usual_set_of(generator, product);
    for (std::size_t i = 0; i < set.size(); ++i) {
        const Layer& layer = product.layers[i];
        if (!listed.empty()) {
            set[i].is_in_set = std::ranges::count(listed, layer.name) > 0;
        } else if (embeds_colliders) {
            set[i].is_in_set = layer.name != "collider" && (set[i].is_in_set || layer.colliders);
        }
        if (makes<Scene>(layer)) set[i].name = layer.name + std::string(engine_.mesh_format);
        if (ground_ && layer.name == "height")
            set[i].name = layer.name + std::string(engine_.height_formats.front());
    }
    return set;
}

std::vector<PlannedFile> Export::adapted(PlannedFile file, const Context& context,
                                         const RemarkListener& remark) {
    if (!file.layer || file.is_legend) return {file};
    const bool has_sidecar = extension_of(file.path) == ".csv" && !engine_.csv_sidecar.empty();
    std::vector<PlannedFile> files = layer_files(std::move(file), context, remark);
    if (has_sidecar) files.push_back(sidecar_of(files.front(), engine_.csv_sidecar));
    return files;
}

std::vector<PlannedFile> Export::layer_files(PlannedFile file, const Context& context,
                                             const RemarkListener& remark) {
    Layer& layer = file.layer.value();
    if (makes<RasterSource<float>>(layer) || makes<RasterSource<Pixel>>(layer))
        return raster_files(std::move(file), context, remark);
    if (makes<Scene>(layer)) adapt_scene(layer, file.content, extension_of(file.path));
    if (makes<Placements>(layer) || makes<Table>(layer)) adapt_places(layer, file.content);
    return {file};
}

std::vector<PlannedFile> Export::raster_files(PlannedFile file, const Context& context,
                                              const RemarkListener& remark) {
    Layer& layer = file.layer.value();
    has_normals_ = has_normals_ || file.content == "normal";
    if (file.content == "normal" && engine_.is_green_down) turn_green_down(layer);
    if (!ground_ || engine_.terrain_steps.empty()) return {file};

    const std::string format = extension_of(file.path);
    const bool is_taken = makes<RasterSource<float>>(layer)
                              ? std::ranges::count(engine_.height_formats, format) > 0
                              : format == ".png";
    if (file.content == "height" && is_taken) {
        has_terrain_ = true;
        check_terrain(engine_, *ground_, tiles_, remark);
    }
    if (file.content == "height" && !is_taken && remark) {
        remark(fmt::format("{} takes heights as {}, so {} is written as it would be with no --target.",
                           engine_.name, list_text(engine_.height_formats), file.path.string()));
    }
    if (!is_taken || engine_.tiles.sides.empty()) return {file};
    return tile_files(file, engine_, tiles_, context);
}

void Export::adapt_scene(Layer& layer, std::string_view content, std::string_view format) {
    const bool prints = target_.engine == Engine::print;
    if (prints ? format == ".glb" : format != ".glb") return;
    has_meshes_ = true;
    has_colliders_ = has_colliders_ ||
                     (engine_.collider_name.empty() ? content == "collider" : layer.colliders != nullptr);
    layer.make = [this, prints, plain = layer,
                  is_window = ground_ && content == "mesh"](const LayerRequest& request) {
        Scene scene = std::get<LayerMaker<Scene>>(plain.make)(request);
        if (prints) return scene_to_print(std::move(scene), is_window, request);
        const glm::dvec3 position = space_.point(scene.origin);
        if ((is_window || !ground_) && position != glm::dvec3(0)) {
            mesh_facts_ = {{"mesh-position", numbers_of(position)}};
            if (space_.turns_meshes()) mesh_facts_.push_back({"mesh-rotation", Numbers{0, 180, 0}});
        }
        return scene_to_import(std::move(scene), plain, request.context);
    };
}

Scene Export::scene_to_print(Scene scene, bool is_window, const LayerRequest& request) {
    Printable print = printable(std::move(scene), is_window, target_.print_size, request);
    Numbers size = numbers_of(print.millimetres);
    std::ranges::transform(size, size.begin(), to_thousandths);
    if (mesh_facts_.empty())
        mesh_facts_ = {{"print-millimetres", size}, {"print-scale", to_thousandths(print.reduction)}};
    return std::move(print.scene);
}

Scene Export::scene_to_import(Scene scene, const Layer& layer, const Context& context) {
    scene.is_instanced = engine_.reads_instancing;
    if (engine_.collider_name.empty() || !layer.colliders) return scene;
    std::map<std::string, int> hulls_of_mesh;
    for (Node& hull : layer.colliders(scene, context)) {
        hull.name = fmt::format(fmt::runtime(engine_.collider_name), hull.name, hulls_of_mesh[hull.name]++);
        scene.nodes.push_back(std::move(hull));
    }
    return scene;
}

void Export::adapt_places(Layer& layer, std::string_view content) {
    if (target_.engine == Engine::print) return;
    has_places_ = true;
    if (const auto* placements = std::get_if<LayerMaker<Placements>>(&layer.make)) {
        layer.make = [this, make = *placements](const LayerRequest& request) {
            return space_.placements(make(request));
        };
    } else {
        layer.make = [this, make = std::get<LayerMaker<Table>>(layer.make),
                      content](const LayerRequest& request) {
            return space_.table(make(request), content == "spins");
        };
    }
}

ImportGuide Export::guide(const Context& context) const {
    ImportGuide guide = has_terrain_ ? terrain_guide(engine_, space_, ground_.value(), tiles_, context)
                                     : ImportGuide{std::string(engine_.name)};
    guide.facts.insert(guide.facts.end(), mesh_facts_.begin(), mesh_facts_.end());
    if (has_normals_ && !engine_.normal_step.empty()) guide.steps.emplace_back(engine_.normal_step);
    if (has_meshes_) guide.steps.emplace_back(engine_.mesh_step);
    if (has_colliders_ && !engine_.collider_step.empty()) guide.steps.emplace_back(engine_.collider_step);
    if (has_terrain_ && has_meshes_)
        guide.steps.emplace_back(
            "The mesh has the water, and the same ground as the terrain, so keep only one ground. Unless a "
            "mesh-position is listed, it belongs at 0, 0, 0.");
    if (has_places_)
        guide.steps.push_back(fmt::format(
            "CSV files are in {}'s axes and units, and their rotations suit the shapes as it imports them.",
            engine_.name));
    if (has_places_ && !engine_.csv_sidecar.empty())
        guide.steps.emplace_back(
            "Copy each CSV file's .import file with it, or the exported game will lack the CSV file.");
    if (guide.steps.empty())
        guide.steps.emplace_back(
            "These files need no settings, or are in no format that it takes. For its whole set, name a "
            "folder: -o out/.");
    return guide;
}

}  // namespace tafoni
