#include "output/export.h"

#include "core/text.h"
#include "core/work.h"
#include "output/engine_rasters.h"
#include "output/layer_files.h"
#include "output/printable.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace tafoni {

namespace {

namespace fs = std::filesystem;
using Numbers = std::vector<double>;

Numbers numbers_of(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

std::optional<RasterSource<float>> ground_of(const Recipe& recipe, const Product& product,
                                             const Context& context) {
    if (!recipe.makes_window()) return std::nullopt;
    return window_heights(product.layers, context);
}

/// The first file beside `whole` that is named as a tile of it would be, but is none of `tiles`.
std::optional<fs::path> stray_tile(const fs::path& whole, std::span<const EngineTile> tiles) {
    const std::string stem = whole.stem().string();
    std::optional<fs::path> first;
    std::error_code error;
    for (fs::directory_iterator entry(whole.has_parent_path() ? whole.parent_path() : ".", error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        const fs::path& path = entry->path();
        if (path.extension() != whole.extension() || !path.stem().string().starts_with(stem)) continue;
        const std::string suffix = path.stem().string().substr(stem.size());
        const bool is_tile = std::ranges::count(suffix, '_') == 2 &&
                             suffix.find_first_not_of("_xy0123456789") == std::string::npos;
        if (is_tile && std::ranges::count(tiles, suffix, &EngineTile::suffix) == 0)
            first = std::min(first.value_or(path), path);
    }
    return first;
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
    Layer& layer = *file.layer;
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
        if (remark) remark_on_terrain(file.path, ground_->place.spacing, remark);
    }
    if (file.content == "height" && !is_taken && remark) {
        remark(fmt::format("{} takes heights as {}, so {} is written as it would be with no --target.",
                           engine_.name, list_text(engine_.height_formats), file.path.string()));
    }
    if (!is_taken || engine_.tiles.sides.empty()) return {file};
    require_memory(context, static_cast<double>(sizeof(float)) * ground_->width * tiles_.front().block.height,
                   "A row of tiles, which a smaller --tile-samples would shrink,");
    return tile_files(file, engine_, tiles_);
}

void Export::remark_on_terrain(const fs::path& heights, double spacing, const RemarkListener& remark) const {
    if (spacing < engine_.spacings.low || spacing > engine_.spacings.high) {
        remark(fmt::format(
            "{} takes spacings from {} to {} m, and this is {:.6g}. Give another --spacing or --samples.",
            engine_.name, engine_.spacings.low, engine_.spacings.high, spacing));
    }
    const auto is_too_far = [&](const EngineTile& tile) {
        return std::max(tile.block.column, tile.block.row) > engine_.farthest_tile;
    };
    if (std::ranges::any_of(tiles_, is_too_far)) {
        remark(
            fmt::format("{}'s importer takes positions up to {}, and some tiles lie beyond. Import those "
                        "from a script, or give fewer --samples.",
                        engine_.name, engine_.farthest_tile));
    }
    if (const auto stray = stray_tile(heights, tiles_))
        remark(
            fmt::format("{} is a tile of another export, and an import may take it for one of this. Delete "
                        "those, or write to a new folder.",
                        stray->string()));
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

void Export::describe_terrain(ImportGuide& guide, const RasterSource<float>& heights,
                              const Context& context) const {
    const Range range = engine_range(heights, context);
    const Georeference& place = heights.place;
    const auto position_of = [&](const Block& block) {
        const int row = block.row + (engine_.is_south_first ? block.height - 1 : 0);
        const glm::dvec2 corner = place.origin + glm::dvec2(block.column, row) * place.spacing;
        // Far from the origin, the difference has lost digits that the tile's own offset still has.
        const glm::dvec3 cells =
            space_.point({corner.x, 0, corner.y}) / (place.spacing * engine_.units_per_metre);
        if (engine_.places_by_samples) return glm::floor(cells + 0.5);
        const glm::dvec3 lift = engine_.axes[1] * engine_.terrain_lift(range);
        return (glm::floor(cells + 0.5) * place.spacing + lift) * engine_.units_per_metre + 0.0;
    };
    const Block& first = tiles_.front().block;
    if (engine_.terrain_facts)
        guide.facts = engine_.terrain_facts({{first.width, first.height}, place.spacing, range});
    guide.facts.insert(
        guide.facts.end(),
        {{"position", numbers_of(position_of({0, 0, heights.width, heights.height}))},
         {"samples", Numbers{static_cast<double>(heights.width), static_cast<double>(heights.height)}},
         {"size", Numbers{(heights.width - 1) * place.spacing, (heights.height - 1) * place.spacing}},
         {"heights", Numbers{range.low, range.high}}});
    for (const EngineTile& tile : tiles_) {
        if (!tile.suffix.empty()) guide.tiles.push_back({tile.suffix, position_of(tile.block)});
    }
    guide.steps.assign(engine_.terrain_steps.begin(), engine_.terrain_steps.end());
}

ImportGuide Export::guide(const Context& context) const {
    ImportGuide guide = {std::string(engine_.name)};
    if (has_terrain_) describe_terrain(guide, ground_.value(), context);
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
    if (guide.steps.empty())
        guide.steps.emplace_back(
            "These files need no settings, or are in no format that it takes. For its whole set, name a "
            "folder: -o out/.");
    return guide;
}

}  // namespace tafoni
