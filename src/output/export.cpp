#include "output/export.h"

#include "core/text.h"
#include "output/engine_materials.h"
#include "output/engine_rasters.h"
#include "output/engine_terrain.h"
#include "output/layer_files.h"
#include "output/printable.h"
#include "platform/utf8.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace tafoni {

namespace {

using Numbers = std::vector<double>;

Numbers numbers_of(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

std::optional<RasterSource<float>> heightmap_of(const Recipe& recipe, const Product& product,
                                                const Context& context) {
    if (!recipe.makes_window()) return std::nullopt;
    return window_heights(product.layers, context);
}

PlannedFile import_sidecar_of(const PlannedFile& file, std::string_view text) {
    PlannedFile sidecar = {
        .path = file.path, .layer_name = "sidecar", .text = std::string(text), .origin = file.origin};
    sidecar.path += ".import";
    // Godot writes its own sidecar beside any file that has none, and that one must be replaced.
    sidecar.origin.output.force = true;
    return sidecar;
}

void drop_splats(Scene& scene) {
    for (Node& node : scene.nodes) {
        if (!node.material || !node.material->splat) continue;
        Material plain = *node.material;
        plain.splat = nullptr;
        node.material = std::make_shared<const Material>(std::move(plain));
    }
}

/// Rounds to three decimals.
double to_thousandths(double number) {
    return std::round(number * 1000) / 1000;
}

}  // namespace

EngineExport::EngineExport(const Target& target, const Recipe& recipe, const Product& product,
                           const Context& context)
    : target_(target),
      engine_(rules_of(target.engine)),
      heightmap_(heightmap_of(recipe, product, context)),
      space_(engine_, heightmap_) {
    if (!heightmap_) return;
    const Tiling tiling(target);
    tiling.check({heightmap_->width, heightmap_->height});
    tiles_ = tiling.tiles({heightmap_->width, heightmap_->height});
}

Product EngineExport::packed(Product product) const {
    for (Layer& layer : product.layers) {
        if (!layer.refusal.empty()) continue;
        if (layer.name == "materials") pack_materials(engine_, layer);
        if (layer.name == "textures") pack_textures(engine_, layer);
    }
    return product;
}

std::vector<DefaultFile> EngineExport::default_set(const Generator& generator, const Product& product) const {
    const std::vector<std::string_view>& engine_layers =
        heightmap_ ? engine_.window_layers : engine_.other_layers;
    // If the engine recognises colliders by node name, they go into the mesh's file and not a separate one.
    const bool embeds_colliders = !engine_.collider_name.empty();
    std::vector<DefaultFile> set = default_set_of(generator, product);
    for (std::size_t i = 0; i < set.size(); ++i) {
        const Layer& layer = product.layers[i];
        if (!engine_layers.empty()) {
            set[i].is_in_set = std::ranges::count(engine_layers, layer.name) > 0;
        } else if (embeds_colliders) {
            set[i].is_in_set =
                layer.name != "collider" && layer.refusal.empty() && (set[i].is_in_set || layer.colliders);
        }
        if (makes<Scene>(layer)) set[i].name = layer.name + std::string(engine_.mesh_format);
        if (heightmap_ && layer.name == "height")
            set[i].name = layer.name + std::string(engine_.height_formats.front());
    }
    return set;
}

std::vector<PlannedFile> EngineExport::adapted(PlannedFile file, const Context& context,
                                               const RemarkListener& remark) {
    if (!file.layer || file.layer_name == legend_layer) return {file};
    const bool has_sidecar = extension_of(file.path) == ".csv" && !engine_.csv_sidecar_text.empty();
    std::vector<PlannedFile> files = adapt_layer_file(std::move(file), context, remark);
    if (has_sidecar) files.push_back(import_sidecar_of(files.front(), engine_.csv_sidecar_text));
    return files;
}

std::vector<PlannedFile> EngineExport::adapt_layer_file(PlannedFile file, const Context& context,
                                                        const RemarkListener& remark) {
    Layer& layer = file.layer.value();
    // Textures are not maps of the window, and so are not cut into its tiles.
    if (file.layer_name == "textures") {
        if (makes<Table>(layer)) tile_sizes_ = std::get<LayerMaker<Table>>(layer.make)({context});
        return {file};
    }
    if (makes<RasterSource<float>>(layer) || makes<RasterSource<Pixel>>(layer))
        return adapt_raster_file(std::move(file), context, remark);
    if (makes<Scene>(layer)) adapt_scene(layer, file.layer_name, extension_of(file.path));
    if (makes<Placements>(layer) || makes<Table>(layer)) adapt_instance_layer(layer, file.layer_name);
    return {file};
}

std::vector<PlannedFile> EngineExport::adapt_raster_file(PlannedFile file, const Context& context,
                                                         const RemarkListener& remark) {
    Layer& layer = file.layer.value();
    has_normals_ = has_normals_ || file.layer_name == "normal";
    if (file.layer_name == "normal" && engine_.is_green_down) flip_normal_green(layer);
    if (!heightmap_ || engine_.terrain_instructions.empty()) return {file};

    const std::string format = extension_of(file.path);
    // The layers that say which format suits them are masks and weights, which an engine takes as images.
    const bool is_image = makes<RasterSource<Pixel>>(layer) || layer.extension == format;
    const bool is_accepted = is_image ? format == ".png" || layer.extension == format
                                      : std::ranges::count(engine_.height_formats, format) > 0;
    if (file.layer_name == "height" && is_accepted) {
        has_terrain_ = true;
        check_terrain(engine_, *heightmap_, tiles_, remark);
    }
    if (file.layer_name == "height" && !is_accepted && remark) {
        remark(fmt::format("{} takes heights as {}, so {} is written as it would be with no --target.",
                           engine_.name, list_text(engine_.height_formats), to_utf8(file.path)));
    }
    if (!is_accepted || engine_.tiles.sides.empty()) return {file};
    return tile_files(file, engine_, tiles_, context);
}

void EngineExport::adapt_scene(Layer& layer, std::string_view layer_name, std::string_view format) {
    const bool is_for_printing = target_.engine == Engine::print;
    // Engines import only GLB, and 3D printing software takes every mesh format except GLB. Leave a file
    // unchanged if the target cannot import it.
    if (is_for_printing ? format == ".glb" : format != ".glb") return;
    has_meshes_ = true;
    has_colliders_ = has_colliders_ ||
                     (engine_.collider_name.empty() ? layer_name == "collider" : layer.colliders != nullptr);
    layer.make = [this, is_for_printing, original = layer,
                  is_water = layer_name == "lake-mesh" || layer_name == "river-mesh",
                  is_terrain_mesh = heightmap_ && layer_name == "mesh"](const LayerRequest& request) {
        LayerRequest for_engine = request;
        for_engine.is_instanced = engine_.reads_instancing;
        Scene scene = std::get<LayerMaker<Scene>>(original.make)(for_engine);
        if (is_for_printing) return scene_for_printing(std::move(scene), is_terrain_mesh, request);
        // If the mesh does not belong at the engine's origin, the guide says where to put it.
        const glm::dvec3 position = space_.point(scene.origin);
        if ((is_terrain_mesh || is_water || !heightmap_) && position != glm::dvec3(0)) {
            mesh_settings_ = {{"mesh-position", numbers_of(position)}};
            if (space_.rotates_meshes()) mesh_settings_.push_back({"mesh-rotation", Numbers{0, 180, 0}});
        }
        return scene_for_engine(std::move(scene), original, request.context);
    };
}

Scene EngineExport::scene_for_printing(Scene scene, bool is_terrain_mesh, const LayerRequest& request) {
    Printable print = printable(std::move(scene), is_terrain_mesh, target_.print_size, request);
    Numbers size = numbers_of(print.size_in_mm);
    std::ranges::transform(size, size.begin(), to_thousandths);
    if (mesh_settings_.empty())
        mesh_settings_ = {{"print-millimetres", size},
                          {"print-scale", to_thousandths(print.scale_denominator)}};
    return std::move(print.scene);
}

Scene EngineExport::scene_for_engine(Scene scene, const Layer& layer, const Context& context) {
    scene.is_instanced = engine_.reads_instancing;
    if (std::ranges::any_of(scene.nodes, [](const Node& node) { return !node.mesh->wind.empty(); }))
        has_plants_ = true;
    if (!engine_.shows_ground_detail) drop_splats(scene);
    if (engine_.collider_name.empty() || !layer.colliders) return scene;
    std::map<std::string, int> hulls_of_mesh;
    for (Node& hull : layer.colliders(scene, context)) {
        hull.name = fmt::format(fmt::runtime(engine_.collider_name), hull.name, hulls_of_mesh[hull.name]++);
        scene.nodes.push_back(std::move(hull));
    }
    return scene;
}

void EngineExport::adapt_instance_layer(Layer& layer, std::string_view layer_name) {
    if (target_.engine == Engine::print) return;
    has_placements_ = true;
    if (const auto* placements = std::get_if<LayerMaker<Placements>>(&layer.make)) {
        layer.make = [this, make = *placements](const LayerRequest& request) {
            return space_.placements(make(request));
        };
    } else {
        layer.make = [this, make = std::get<LayerMaker<Table>>(layer.make),
                      layer_name](const LayerRequest& request) {
            return space_.table(make(request), layer_name == "spins");
        };
    }
}

ImportGuide EngineExport::guide(const Context& context) const {
    ImportGuide guide = has_terrain_ ? terrain_guide(engine_, space_, heightmap_.value(), tiles_, context)
                                     : ImportGuide{std::string(engine_.name)};
    guide.facts.insert(guide.facts.end(), mesh_settings_.begin(), mesh_settings_.end());
    for (const auto& [name, sizes] : tile_sizes_.columns)
        guide.facts.push_back({"tile-" + name, std::get<Numbers>(sizes).front()});
    if (!tile_sizes_.columns.empty() && !engine_.materials_instruction.empty())
        guide.steps.emplace_back(engine_.materials_instruction);
    if (has_normals_ && !engine_.normal_map_instruction.empty())
        guide.steps.emplace_back(engine_.normal_map_instruction);
    if (has_meshes_) guide.steps.emplace_back(engine_.mesh_instruction);
    if (has_colliders_ && !engine_.collider_instruction.empty())
        guide.steps.emplace_back(engine_.collider_instruction);
    if (has_plants_)
        guide.steps.emplace_back(
            "Plants need their vertex colours multiplied into the albedo, and foliage a two-sided, cut-out "
            "material. The second UV set holds wind weights, so make no lightmap from it. A last level of a "
            "few planes is an impostor: let it receive no shadows.");
    if (has_terrain_ && has_meshes_)
        guide.steps.emplace_back(
            "The mesh has the same ground as the terrain, so keep only one. For a terrain's water, add "
            "lake-mesh and river-mesh. Unless a mesh-position is listed, all three belong at 0, 0, 0.");
    if (has_terrain_ && has_placements_)
        guide.steps.emplace_back(
            "Each row of the scatter is one instance of the mesh in prototypes/ that its shape names: at x, "
            "y, z, turned by the quaternion qx, qy, qz, qw, and scaled by scale.");
    if (has_placements_)
        guide.steps.push_back(fmt::format(
            "CSV files are in {}'s axes and units, and their rotations suit the shapes as it imports them.",
            engine_.name));
    if (has_placements_ && !engine_.csv_sidecar_text.empty())
        guide.steps.emplace_back(
            "Copy each CSV file's .import file with it, or the exported game will lack the CSV file.");
    if (guide.steps.empty())
        guide.steps.emplace_back(
            "These files need no settings, or are in no format that it takes. For its whole set, name a "
            "folder: -o out/.");
    return guide;
}

}  // namespace tafoni
