// The generator "pile", which fills a region with rocks that touch. This file turns a pile into layers (named
// outputs): meshes, LODs, contacts and a collider.
#include <tafoni/pile/pile.h>
#include <tafoni/recipe/pile_recipe.h>

#include "core/lazy.h"
#include "core/work.h"
#include "geometry/meshes.h"
#include "product/common_layers.h"
#include "product/entries.h"

#include <fmt/format.h>

#include <algorithm>

namespace tafoni {
namespace {

/// A typical ratio, once vertices are split along creases and seams.
constexpr double vertices_per_triangle = 1.15;
/// The memory of a merged mesh, with the copy that a writer makes.
constexpr double bytes_per_triangle = 120;
constexpr int min_shell_lod_pixels = 128;

void remark_on_dropped_rocks(const Pile& pile, Request request) {
    const std::size_t rocks = pile.placements().size();
    if (pile.left_out() > rocks) {
        request.remark(
            fmt::format("Most of the region is empty: nothing held up {} of its {} rocks. For thin or "
                        "separate parts, give a smaller --rock-size.",
                        pile.left_out(), pile.left_out() + rocks));
    } else if (pile.left_out() > rocks / 4) {
        request.remark(
            fmt::format("{} rocks were left out, as nothing held them up. A smaller --rock-size fills "
                        "the region better.",
                        pile.left_out()));
    }
}

/// The pile and its baked material, each computed on first use and shared by all layers.
struct LazyPile {
    explicit LazyPile(const PilePlan& plan)
        : params(plan.params()),
          pile([plan](Request request) {
              Pile made = Pile::from_plan(plan, request.context);
              remark_on_dropped_rocks(made, request);
              return made;
          }),
          material([plan](const Context& context) { return pile_material(plan.params(), context); }) {}

    PileParams params;
    Lazy<Pile, LayerRequest> pile;
    Lazy<std::shared_ptr<const Material>> material;
};

using SharedPile = std::shared_ptr<const LazyPile>;

/// The triangle budget for each rock that keeps the mesh within the request's vertex cap. Dropping rocks is
/// not an option, because the contact and placement tables refer to them by index.
int capped_triangles(const Pile& pile, int triangles, Request request) {
    if (!request.vertex_cap) return triangles;
    const double affordable =
        static_cast<double>(*request.vertex_cap) / vertices_per_triangle / static_cast<double>(pile.shapes());
    const int capped =
        static_cast<int>(std::min<double>(std::max<double>(affordable, least_pile_triangles), triangles));
    if (capped < triangles)
        request.remark(
            fmt::format("The mesh's rocks have {} triangles in place of {}, to keep it small. For all of "
                        "them, give -o mesh=DIR/.",
                        capped, triangles));
    return capped;
}

/// One level of detail. `rocks` is `Pile::scene` for all rocks, or `Pile::outer_scene` for the visible ones.
Scene lod_scene(const LazyPile& lazy, std::size_t level, Request request, decltype(&Pile::scene) rocks) {
    const Pile& pile = lazy.pile(request);
    Scene scene =
        (pile.*rocks)(capped_triangles(pile, lazy.params.detail.triangles[level], request),
                      request.wants_textures ? lazy.material(request.context) : nullptr, request.context);
    if (level == 0) remark_on_origin(scene, request);
    return scene;
}

Scene instanced_lod_scene(const LazyPile& lazy, std::size_t level, Request request) {
    return lod_scene(lazy, level, request, &Pile::scene);
}

Scene merged_lod_scene(const LazyPile& lazy, std::size_t level, Request request) {
    Scene scene = lod_scene(lazy, level, request, &Pile::outer_scene);
    require_memory(
        request.context,
        bytes_per_triangle * lazy.params.detail.triangles[level] * static_cast<double>(scene.nodes.size()),
        fmt::format("One mesh of {} rocks", scene.nodes.size()));
    // Without materials the rocks merge into one mesh, and not into one for each plain colour.
    if (!request.wants_textures) {
        for (Node& node : scene.nodes) node.material = nullptr;
    }
    return merged(scene, "pile");
}

/// Each later level of detail has maps half as wide as the one before.
Scene shell_lod_scene(const LazyPile& lazy, std::size_t level, Request request) {
    const PileDetail& detail = lazy.params.detail;
    const int pixels = std::max(detail.pixels >> level, std::min(detail.pixels, min_shell_lod_pixels));
    Scene scene = lazy.pile(request).shell(detail.shell[level],
                                           request.wants_textures ? lazy.material(request.context) : nullptr,
                                           pixels, request.context);
    if (level == 0) remark_on_origin(scene, request);
    return scene;
}

/// A layer of meshes from `make(lazy, level, request)`. A folder gets a file for each level of detail.
Layer mesh_layer(const SharedPile& lazy, const std::string& name, std::size_t levels,
                 Scene (*make)(const LazyPile&, std::size_t, Request)) {
    Layer layer = {
        name, [=](Request request) {
            if (levels > 1)
                request.remark("A file holds the first level of detail. For all of them, name a folder.");
            return make(*lazy, 0, request);
        }};
    for (std::size_t level = 0; level < levels && levels > 1; ++level)
        layer.parts.push_back({fmt::format("{}_LOD{}", name, level),
                               [=](Request request) { return make(*lazy, level, request); }});
    return layer;
}

/// Gives a layer that holds the pile as one mesh the pile's convex hulls as its colliders.
Layer with_pile_colliders(Layer layer, const SharedPile& lazy) {
    layer.colliders = [lazy](const Scene& made, const Context& context) {
        Scene hulls = lazy->pile({context}).collider(context);
        for (Node& hull : hulls.nodes) {
            hull.name = made.nodes.front().name;
            hull.transform.translation += hulls.origin - made.origin;
        }
        return hulls.nodes;
    };
    if (!layer.parts.empty()) layer.parts.front().colliders = layer.colliders;
    return layer;
}

bool has_shell(const LazyPile& lazy) {
    return lazy.params.detail.shell.front() > 0;
}

Layer shell_layer(const SharedPile& lazy) {
    Layer layer = mesh_layer(lazy, "shell", lazy->params.detail.shell.size(), shell_lod_scene);
    if (has_shell(*lazy)) return with_pile_colliders(std::move(layer), lazy);
    layer.refusal = "The pile has no shell. Give its triangles, as in --shell 5000.";
    return layer;
}

Table contact_table(const Pile& pile) {
    std::vector<std::int64_t> a;
    std::vector<std::int64_t> b;
    std::array<std::vector<double>, 3> points;
    for (const PileContact& contact : pile.contacts()) {
        a.push_back(contact.a);
        b.push_back(contact.b);
        for (int axis = 0; axis < 3; ++axis) points[axis].push_back(contact.point[axis]);
    }
    return {{{"a", a}, {"b", b}, {"x", points[0]}, {"y", points[1]}, {"z", points[2]}}};
}

/// A layer for one texture of the rocks' shared material.
Layer texture_layer(const SharedPile& lazy, const std::string& name,
                    std::shared_ptr<const Image> Material::*map) {
    Layer layer = {name,
                   [=](Request request) { return raster_of(*((*lazy->material(request.context)).*map)); }};
    if (lazy->params.rock.flat && map == &Material::normal)
        layer.refusal = "Flat rocks have no normal map. Add --set rock.flat=false.";
    if (lazy->params.detail.pixels == 0)
        layer.refusal = "There are no maps with --pixels 0. Give at least 64.";
    return layer;
}

std::vector<Layer> layers_of(const SharedPile& lazy) {
    const std::size_t levels = lazy->params.detail.triangles.size();
    std::vector<Layer> layers = {
        mesh_layer(lazy, "mesh", levels, instanced_lod_scene),
        with_pile_colliders(mesh_layer(lazy, "merged", levels, merged_lod_scene), lazy),
        {"placements", [lazy](Request request) { return lazy->pile(request).placements(); }},
        {"contacts", [lazy](Request request) { return contact_table(lazy->pile(request)); }},
        {"collider", [lazy](Request request) { return lazy->pile(request).collider(request.context); }},
        {"preview",
         [lazy](Request request) {
             const Pile& pile = lazy->pile(request);
             return pile.shot(lazy->material(request.context), request.context);
         }},
        texture_layer(lazy, "color", &Material::albedo),
        texture_layer(lazy, "normal", &Material::normal),
        texture_layer(lazy, "orm", &Material::orm),
    };
    // A file that names no layer gets the first that it can hold, and whoever gives --shell wants the shell.
    layers.insert(has_shell(*lazy) ? layers.begin() : layers.end(), shell_layer(lazy));
    return layers;
}

Outcome outcome_of(const Pile& pile) {
    const std::size_t rocks = pile.placements().size();
    const auto grounded = std::ranges::count(pile.contacts(), PileContact::ground, &PileContact::b);
    // A contact between rocks counts for both, and one with the ground for one.
    const auto contact_ends = static_cast<double>(2 * std::ssize(pile.contacts()) - grounded);
    return {{{"count", static_cast<std::int64_t>(rocks)},
             {"shapes", static_cast<std::int64_t>(pile.shapes())},
             {"inner-shapes", static_cast<std::int64_t>(pile.inner_shapes())},
             {"contacts", std::ssize(pile.contacts())},
             {"contacts-per-rock", contact_ends / static_cast<double>(rocks)}}};
}

/// The recipe to save. `settled` has every automatic value chosen. The position, roundness and erosion are
/// restored to what the user gave, often "auto", so that they adapt if the saved recipe's ground or rock is
/// edited. The rules that choose them must therefore stay the same within a recipe revision.
PileRecipe recipe_to_save(PileParams settled, const PileParams& given) {
    settled.site.at = given.site.at;
    settled.stones.roundness = given.stones.roundness;
    settled.stones.erosion = given.stones.erosion;
    return {std::move(settled)};
}

Product make_pile(const Parameters& parameters, const Context& planning) {
    const PileParams& given = parameters.as<PileRecipe>().pile;
    const PilePlan plan(given, planning);
    const auto lazy = std::make_shared<const LazyPile>(plan);
    // In order: the layers, the report, the parameters to save, and the warnings.
    return {layers_of(lazy), [lazy](const Context& context) { return outcome_of(lazy->pile({context})); },
            [saved = recipe_to_save(lazy->params, given)](const Context& /*context*/) {
                return Parameters(saved);
            },
            plan.remarks()};
}

}  // namespace

Generator pile_entry() {
    return {
        .name = "pile",
        .summary = "Rocks in contact, filling a heap, a wall or any region",
        .examples = {{"--preset rubble -o rubble/", "a heap, with its contacts and a collider"},
                     {"--preset dry-stone-wall --path field.csv --height 1.2 -o wall.glb",
                      "a wall along a line"},
                     {"--preset scree --ground slope.tif --at 120,80 -o scree/",
                      "a cone of talus on a hillside"},
                     {"--preset dry-stone-wall --size 30x1.4x0.8 --shell 5000 -o wall.glb",
                      "a wall light enough for a game"},
                     {"--region sphere --size 300 --rock-size 20 --rock asteroid -o asteroid.glb",
                      "a rubble-pile asteroid"}},
        .layers = {{"mesh", "The rocks, as instances of their shapes; in a folder, a file for each level",
                    "mesh.glb"},
                   {"merged", "The rocks that can be seen, as one mesh"},
                   {"placements", "Each rock's shape, position and radius", "placements.csv"},
                   {"contacts", "Two rocks and where they touch; -1 is the ground", "contacts.csv"},
                   {"collider", "A few convex hulls that stand for the whole", "collider.glb"},
                   {"preview", "A ray-traced picture", "preview.png"},
                   {"color", "The albedo map that all rocks share"},
                   {"normal", "Their normal map, with green up"},
                   {"orm", "Their map of occlusion, roughness and metal"},
                   {"shell", "With --shell: the outside as one light mesh, with baked maps", "shell.glb"}},
        .defaults = Parameters(PileRecipe{}),
        .make = with_common_remarks<make_pile>,
    };
}

}  // namespace tafoni
