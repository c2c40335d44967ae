// The generator "rock". It makes a kit: a set of numbered rocks, its members, each perhaps broken into
// fragments. This file turns a kit into layers (named outputs): meshes, LODs, colliders and maps.
#include "core/describe.h"
#include "core/fail.h"
#include "core/parameter_tools.h"
#include "product/contact_sheet.h"
#include "product/entries.h"
#include "product/rock_report.h"

namespace tafoni {
namespace {

using SharedKit = std::shared_ptr<RockKit>;

/// Each member's pieces with their material, whose textures are at most `max_pixels` wide.
NodeMaker textured_pieces(const SharedKit& kit, std::optional<int> max_pixels = {}) {
    return [=](int member, const Context& context) { return kit->textured(member, context, max_pixels); };
}

/// The voxels that each member's shape was grown from.
Layer skeleton_layer(const SharedKit& kit) {
    Layer layer = kit->per_member_layer("skeleton", [kit](int member, const Context& context) {
        const auto made = kit->at(member, context);
        return std::vector<Node>{
            {made->name + "_skeleton", std::make_shared<const Mesh>(made->rock.value().skeleton())}};
    });
    if (kit->recipe().kit.mesh.value)
        layer.refusal = "A mesh of your own has no skeleton. Leave out the mesh, or the layer.";
    return layer;
}

/// Why the texture `name` does not exist, or "" if it does.
std::string why_no_texture(const RockRecipe& recipe, std::string_view name) {
    if (recipe.kit.mesh.value) return "A mesh of your own gets no maps. Leave out the mesh, or the layer.";
    if (recipe.rock.detail.pixels == 0) return "There are no maps with --pixels 0. Give at least 64.";
    return recipe.rock.detail.flat && name == "normal" ? "A flat rock has no normal map. Add --no-flat." : "";
}

/// The finest level of every member in one scene, for a single file.
Scene single_file_scene(const SharedKit& kit, Request request) {
    const RockDetail& detail = kit->recipe().rock.detail;
    const int pixels = request.wants_textures ? detail.pixels : 0;
    // One rock's memory: three square textures (albedo, normal and ORM) and the finest mesh.
    const double bytes =
        3.0 * sizeof(Pixel) * pixels * pixels + bytes_per_rock_triangle * detail.triangles.front();
    return kit->in_one_file(textured_pieces(kit, pixels), kit->levels(), bytes, request);
}

/// The layer "mesh". Saved to a folder, each member gets a file for each level of detail, such as
/// rock_003_LOD1. If the rocks are broken, rock_003 holds the fragments, and the intact rock is
/// rock_003_whole.
Layer mesh_layer(const SharedKit& kit) {
    Layer layer = {.name = "mesh",
                   .make = [kit](Request request) { return single_file_scene(kit, request); },
                   .colliders = convex_hull_of_each};
    const bool is_broken = kit->recipe().mining.fragments > 1;
    for (int member = 0; member < kit->recipe().kit.count; ++member) {
        const std::string stem = kit->is_numbered() ? kit->name_of(member) : "mesh";
        if (is_broken)
            layer.parts.emplace_back(member_file(member, stem, textured_pieces(kit))).colliders =
                convex_hull_of_each;
        for (std::size_t level = 0; level < kit->levels(); ++level) {
            const std::string name = level_name(stem + (is_broken ? "_whole" : ""), level, kit->levels());
            layer.parts.push_back(member_file(member, name, [kit, level](int index, const Context& context) {
                return std::vector{kit->textured_level(index, level, context)};
            }));
            if (level == 0) layer.parts.back().colliders = convex_hull_of_each;
        }
    }
    return layer;
}

Shot preview_of(const SharedKit& kit, Request request) {
    const int count = members_on_a_sheet(kit->count, "rocks", request);
    const int cell_pixels = sheet_cell_pixels(count, request.thumbnail_side);
    return contact_sheet(kit->nodes_of(count, textured_pieces(kit, 2 * cell_pixels), request.context),
                         {.is_in_space = kit->recipe().rock.shape.pose == RockPose::floating});
}

/// A layer for one texture of the finest level, as an image file of its own.
Layer texture_layer(const SharedKit& kit, const std::string& name,
                    std::shared_ptr<const Image> Material::*map) {
    const auto of_member = [=](int member) {
        return [=](Request request) {
            const auto image = (*kit->textured_level(member, 0, request.context).material).*map;
            if (!image) fail(ErrorKind::bad_value, "{}", why_no_texture(kit->recipe(), name));
            return raster_of(*image);
        };
    };
    const auto of_first = [=](Request request) {
        if (kit->recipe().kit.count > 1)
            request.remark(fmt::format(
                "A file holds the first rock's map. For all of them, name a folder: -o {}=maps/.", name));
        return of_member(0)(request);
    };
    Layer layer = {.name = name, .make = of_first, .refusal = why_no_texture(kit->recipe(), name)};
    for (int member = 0; member < kit->recipe().kit.count && kit->is_numbered(); ++member)
        layer.parts.push_back({fmt::format("{}_{}", kit->name_of(member), name), of_member(member)});
    return layer;
}

std::vector<std::string> collect_warnings(const RockRecipe& recipe) {
    std::vector<std::string> remarks;
    const RockShape& shape = recipe.rock.shape;
    if (recipe.mining.impact && recipe.mining.fragments == 1)
        remarks.emplace_back("--impact does nothing without --fragments.");
    if (shape.axes && shape.axes->b > std::max(shape.axes->a, shape.axes->c) && shape.pose == RockPose::lying)
        remarks.emplace_back(
            "A rock lies on its broadest side, in whatever order --axes are given. For a tall one, add "
            "--pose standing.");
    if (!shape.axes && shape.breadth.low * shape.thickness.low < thinnest_rock * (1 - 1e-9))
        remarks.push_back(
            fmt::format("No rock is thinner than {} of its length, whatever --breadth and --thickness ask.",
                        thinnest_rock));
    if (recipe.kit.mesh.value &&
        !(is_default(shape) && is_default(recipe.rock.relief) && is_default(recipe.rock.detail)))
        remarks.emplace_back(
            "A mesh of your own keeps its size, place and triangles. Of a rock's parameters, only --color "
            "and --density apply.");
    return remarks;
}

Product make_rock(const Parameters& parameters, const Context& context) {
    const auto& recipe = parameters.as<RockRecipe>();
    validate(recipe);
    check_rock(recipe.rock);
    check_kit_name(recipe.kit.name);
    if (recipe.kit.mesh.value && !std::holds_alternative<Mesh>(*recipe.kit.mesh.value))
        fail(ErrorKind::bad_input, "{} is a flat outline. Give a closed mesh: OBJ, STL, PLY or GLB.",
             recipe.kit.mesh.file.path);
    const auto kit = std::make_shared<RockKit>(recipe, context);
    // In order: the layers, the report, the parameters to save, and the warnings.
    return {{mesh_layer(kit),
             kit->per_member_layer(
                 "collider", [kit](int member, const Context& own) { return kit->colliders(member, own); }),
             skeleton_layer(kit),
             {"preview", [kit](Request request) { return preview_of(kit, request); }},
             texture_layer(kit, "color", &Material::albedo),
             texture_layer(kit, "normal", &Material::normal),
             texture_layer(kit, "orm", &Material::orm)},
            [kit](const Context& report_context) { return outcome_of(*kit, report_context); },
            [parameters](const Context& /*context*/) { return parameters; },
            collect_warnings(recipe)};
}

}  // namespace

const Schema& KitParams::schema() {
    using Self = KitParams;
    static const Schema table = {{
        describe(&Self::count, {.name = "count", .help = "Rocks to make", .limits = {1, 10000}}),
        describe(&Self::first,
                 {.name = "first", .help = "Number of the first rock; by default 0", .limits = {0, 1e9}}),
        describe(&Self::name, {.name = "name", .help = "What the names of files and meshes begin with"}),
        describe(&Self::mesh,
                 {.name = "mesh", .help = "Closed mesh of your own to break, in place of a rock"}),
    }};
    return table;
}

const Schema& RockRecipe::schema() {
    static const Schema table = join({section(&RockRecipe::kit, "Kit"), section(&RockRecipe::rock, "Kit"),
                                      section(&RockRecipe::mining, "Mining")});
    return table;
}

Generator rock_entry() {
    return {
        .name = "rock",
        .summary = "Rocks, asteroids and their fragments, ready for a game",
        .examples = {{"--preset granite -o rock.glb", "one textured rock"},
                     {"--preset sandstone --count 24 --size 0.5..3 --triangles 4000,1000,250 -o kit/",
                      "a kit, with levels of detail and colliders"},
                     {"--preset asteroid --size 200 --fragments 16 --impact 100,0,0 -o mined/",
                      "an asteroid, broken from one end"},
                     {"--preset asteroid --triangles 200000 --target print --print-size 8cm -o asteroid.stl",
                      "one to print"},
                     {"statue.obj --fragments 40 -o shards.glb", "your own closed mesh, broken"}},
        .main_input = "mesh",
        .layers = {{"mesh", "The rocks or their fragments; in a folder, a file for each rock and level",
                    "mesh.glb"},
                   {"collider", "A convex hull of at most 64 vertices for each rock or fragment",
                    "collider.glb"},
                   {"skeleton", "The voxels that each rock grew from"},
                   {"preview", "A contact sheet", "preview.png"},
                   {"color", "The first level's albedo map"},
                   {"normal", "Its normal map, with green up"},
                   {"orm", "Its map of occlusion, roughness and metal"}},
        .defaults = Parameters(RockRecipe{}),
        .make = with_common_remarks<make_rock>,
    };
}

}  // namespace tafoni
