#include "core/fail.h"
#include "core/parameter_tools.h"
#include "core/work.h"
#include "geometry/meshes.h"
#include "recipe/common_layers.h"
#include "recipe/entries.h"
#include "recipe/rock_report.h"
#include "recipe/rock_sheet.h"

namespace tafoni {
namespace {

using Kit = std::shared_ptr<RockKit>;
using NodeMaker = std::function<std::vector<Node>(RockKit& kit, int member, const Context& context)>;

/// Rocks in one file stand this many times the largest size apart.
constexpr double row_spacing = 1.5;

double spacing_of(const RockRecipe& recipe) {
    if (!recipe.kit.mesh.value) return row_spacing * recipe.rock.shape.size.high;
    return row_spacing * bounds_of(std::get<Mesh>(*recipe.kit.mesh.value)).size().x;
}

/// Every member, side by side along X.
Scene row_of(RockKit& kit, const NodeMaker& make, const Context& context) {
    std::vector<std::vector<Node>> members(kit.recipe().kit.count);
    kit.for_each(kit.recipe().kit.count, context,
                 [&](int member, const Context& own) { members[member] = make(kit, member, own); });
    const double spacing = spacing_of(kit.recipe());
    Scene scene;
    for (std::size_t member = 0; member < members.size(); ++member) {
        for (Node& node : members[member]) {
            node.transform.translation.x = spacing * static_cast<double>(member);
            scene.nodes.push_back(std::move(node));
        }
    }
    return scene;
}

Layer part_of(const Kit& kit, int member, std::string name, const NodeMaker& make) {
    return {std::move(name), [=](Request request) { return Scene{make(*kit, member, request.context)}; }};
}

/// A kit's folder gets a subfolder, with a file for each member.
Layer side_layer(const Kit& kit, const std::string& name, const NodeMaker& make) {
    Layer layer = {name, [=](Request request) { return row_of(*kit, make, request.context); }};
    for (int member = 0; member < kit->recipe().kit.count && kit->is_numbered(); ++member)
        layer.parts.push_back(part_of(kit, member, fmt::format("{}s/{}", name, kit->name_of(member)), make));
    return layer;
}

std::vector<Node> pieces_of(RockKit& kit, int member, const Context& context) {
    return kit.painted(member, context);
}

std::vector<Node> skeleton_of(RockKit& kit, int member, const Context& context) {
    const auto made = kit.at(member, context);
    return {{made->name + "_skeleton", std::make_shared<const Mesh>(made->rock.value().skeleton())}};
}

Layer skeleton_layer(const Kit& kit) {
    Layer layer = side_layer(kit, "skeleton", skeleton_of);
    if (kit->recipe().kit.mesh.value)
        layer.refusal = "A mesh of your own has no skeleton. Leave out the mesh, or the layer.";
    return layer;
}

std::string why_no_map(const RockRecipe& recipe, std::string_view name) {
    if (recipe.kit.mesh.value) return "A mesh of your own gets no maps. Leave out the mesh, or the layer.";
    if (recipe.rock.detail.pixels == 0) return "There are no maps with --pixels 0. Give at least 64.";
    return recipe.rock.detail.flat && name == "normal" ? "A flat rock has no normal map. Add --no-flat." : "";
}

Scene all_in_one(RockKit& kit, Request request) {
    const RockRecipe& recipe = kit.recipe();
    const RockDetail& detail = recipe.rock.detail;
    const int pixels = request.wants_textures ? detail.pixels : 0;
    const double bytes =
        3.0 * sizeof(Pixel) * pixels * pixels + bytes_per_rock_triangle * detail.triangles.front();
    if (recipe.kit.count > 1)
        require_memory(request.context, bytes * recipe.kit.count,
                       fmt::format("One file of {} rocks, in place of a folder,", recipe.kit.count));
    if (kit.levels() > 1)
        request.remark("A file holds the first level of detail. For all of them, name a folder: -o rocks/.");
    const auto bare = [](RockKit& rocks, int member, const Context& context) {
        return rocks.painted(member, context, 0);
    };
    return row_of(kit, pixels > 0 ? NodeMaker(pieces_of) : bare, request.context);
}

/// A folder gets a file for each level of each member and, if they are broken, one for its fragments.
Layer mesh_layer(const Kit& kit) {
    Layer layer = {.name = "mesh",
                   .make = [kit](Request request) { return all_in_one(*kit, request); },
                   .colliders = hull_of_each};
    const bool is_broken = kit->recipe().mining.fragments > 1;
    for (int member = 0; member < kit->recipe().kit.count; ++member) {
        const std::string stem = kit->is_numbered() ? kit->name_of(member) : "mesh";
        if (is_broken)
            layer.parts.emplace_back(part_of(kit, member, stem, pieces_of)).colliders = hull_of_each;
        for (std::size_t level = 0; level < kit->levels(); ++level) {
            const std::string name =
                stem + (is_broken ? "_whole" : "") + (kit->levels() > 1 ? fmt::format("_LOD{}", level) : "");
            layer.parts.push_back(
                part_of(kit, member, name, [level](RockKit& rocks, int own, const Context& context) {
                    return std::vector{rocks.painted_level(own, level, context)};
                }));
            if (level == 0) layer.parts.back().colliders = hull_of_each;
        }
    }
    return layer;
}

Shot preview_of(RockKit& kit, Request request) {
    if (kit.recipe().kit.count > most_rocks_on_a_sheet)
        request.remark(fmt::format("The preview shows the first {} rocks. For others, set --first.",
                                   most_rocks_on_a_sheet));
    return contact_sheet(kit, request.context);
}

/// One map of the first level, as a loose file.
Layer map_layer(const Kit& kit, const std::string& name, std::shared_ptr<const Image> Material::*map) {
    const auto of_member = [=](int member) {
        return [=](Request request) {
            const auto image = (*kit->painted_level(member, 0, request.context).material).*map;
            if (!image) fail(ErrorKind::bad_value, "{}", why_no_map(kit->recipe(), name));
            return raster_of(*image);
        };
    };
    const auto of_first = [=](Request request) {
        if (kit->recipe().kit.count > 1)
            request.remark(fmt::format(
                "A file holds the first rock's map. For all of them, name a folder: -o {}=maps/.", name));
        return of_member(0)(request);
    };
    Layer layer = {.name = name, .make = of_first, .refusal = why_no_map(kit->recipe(), name)};
    for (int member = 0; member < kit->recipe().kit.count && kit->is_numbered(); ++member)
        layer.parts.push_back({fmt::format("{}_{}", kit->name_of(member), name), of_member(member)});
    return layer;
}

/// It goes into paths.
void check_name(const std::string& name) {
    const auto is_unsafe = [](unsigned char letter) {
        return letter < ' ' ||
               std::string_view("/\\:*?\"<>|").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (name.empty() || name.size() > 100 || std::ranges::any_of(name, is_unsafe))
        fail(ErrorKind::bad_value,
             "name: '{}' cannot begin a file's name. Give up to 100 letters, digits, hyphens and spaces.",
             name);
}

std::vector<std::string> remarks_on(const RockRecipe& recipe) {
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
    check_name(recipe.kit.name);
    if (recipe.kit.mesh.value && !std::holds_alternative<Mesh>(*recipe.kit.mesh.value))
        fail(ErrorKind::bad_input, "{} is a flat outline. Give a closed mesh: OBJ, STL, PLY or GLB.",
             recipe.kit.mesh.file.path);
    const auto kit = std::make_shared<RockKit>(recipe, context);
    return {{mesh_layer(kit),
             side_layer(kit, "collider", &RockKit::colliders),
             skeleton_layer(kit),
             {"preview", [kit](Request request) { return preview_of(*kit, request); }},
             map_layer(kit, "color", &Material::albedo),
             map_layer(kit, "normal", &Material::normal),
             map_layer(kit, "orm", &Material::orm)},
            [kit](const Context& making) { return outcome_of(*kit, making); },
            [parameters](const Context& /*context*/) { return parameters; },
            remarks_on(recipe)};
}

}  // namespace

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
