#include <tafoni/pile/pile.h>
#include <tafoni/recipe/pile_recipe.h>

#include "core/work.h"
#include "geometry/meshes.h"
#include "recipe/common_layers.h"
#include "recipe/entries.h"
#include "recipe/lazy.h"

#include <fmt/core.h>

#include <algorithm>

namespace tafoni {
namespace {

/// About, once vertices are split along creases and seams.
constexpr double vertices_per_triangle = 1.15;
/// Of a merged mesh, with the copy that a writer makes.
constexpr double bytes_per_triangle = 120;

void remark_on_gaps(const Pile& pile, Request request) {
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

/// Lays and paints once, for however many layers ask.
struct LazyPile {
    explicit LazyPile(const PileParams& settled)
        : params(settled),
          pile([settled](Request request) {
              Pile made(settled, request.context);
              remark_on_gaps(made, request);
              return made;
          }),
          material([settled](const Context& context) { return pile_material(settled, context); }) {}

    PileParams params;
    Lazy<Pile, LayerRequest> pile;
    Lazy<std::shared_ptr<const Material>> material;
};

using Shared = std::shared_ptr<const LazyPile>;

/// No rock is left out, since contacts and placements go by their order.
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

Scene level_of(const LazyPile& lazy, std::size_t level, Request request, decltype(&Pile::scene) rocks) {
    const Pile& pile = lazy.pile(request);
    Scene scene =
        (pile.*rocks)(capped_triangles(pile, lazy.params.detail.triangles[level], request),
                      request.wants_textures ? lazy.material(request.context) : nullptr, request.context);
    if (level == 0) remark_on_origin(scene, request);
    return scene;
}

Scene whole_level_of(const LazyPile& lazy, std::size_t level, Request request) {
    return level_of(lazy, level, request, &Pile::scene);
}

Scene merged_level_of(const LazyPile& lazy, std::size_t level, Request request) {
    Scene scene = level_of(lazy, level, request, &Pile::outer_scene);
    require_memory(
        request.context,
        bytes_per_triangle * lazy.params.detail.triangles[level] * static_cast<double>(scene.nodes.size()),
        fmt::format("One mesh of {} rocks", scene.nodes.size()));
    // Else there would be a mesh for each plain colour, in a file that can hold none.
    if (!request.wants_textures) {
        for (Node& node : scene.nodes) node.material = nullptr;
    }
    return merged(scene, "pile");
}

/// A folder gets a file for each level.
Layer mesh_layer(const Shared& lazy, const std::string& name,
                 Scene (*make)(const LazyPile&, std::size_t, Request)) {
    const std::size_t levels = lazy->params.detail.triangles.size();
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

/// Its one mesh can carry the hulls that stand for the whole.
Layer merged_layer(const Shared& lazy) {
    Layer layer = mesh_layer(lazy, "merged", merged_level_of);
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

Layer map_layer(const Shared& lazy, const std::string& name, std::shared_ptr<const Image> Material::*map) {
    Layer layer = {name,
                   [=](Request request) { return raster_of(*((*lazy->material(request.context)).*map)); }};
    if (lazy->params.rock.flat && map == &Material::normal)
        layer.refusal = "Flat rocks have no normal map. Add --set rock.flat=false.";
    if (lazy->params.detail.pixels == 0)
        layer.refusal = "There are no maps with --pixels 0. Give at least 64.";
    return layer;
}

std::vector<Layer> layers_of(const Shared& lazy) {
    return {
        mesh_layer(lazy, "mesh", whole_level_of),
        merged_layer(lazy),
        {"placements", [lazy](Request request) { return lazy->pile(request).placements(); }},
        {"contacts", [lazy](Request request) { return contact_table(lazy->pile(request)); }},
        {"collider", [lazy](Request request) { return lazy->pile(request).collider(request.context); }},
        {"preview",
         [lazy](Request request) {
             const Pile& pile = lazy->pile(request);
             return pile.shot(lazy->material(request.context), request.context);
         }},
        map_layer(lazy, "color", &Material::albedo),
        map_layer(lazy, "normal", &Material::normal),
        map_layer(lazy, "orm", &Material::orm),
    };
}

Outcome outcome_of(const Pile& pile) {
    const std::size_t rocks = pile.placements().size();
    const auto grounded = std::ranges::count(pile.contacts(), PileContact::ground, &PileContact::b);
    const auto ends = static_cast<double>(2 * std::ssize(pile.contacts()) - grounded);
    return {{{"count", static_cast<std::int64_t>(rocks)},
             {"shapes", static_cast<std::int64_t>(pile.shapes())},
             {"inner-shapes", static_cast<std::int64_t>(pile.inner_shapes())},
             {"contacts", std::ssize(pile.contacts())},
             {"contacts-per-rock", ends / static_cast<double>(rocks)}}};
}

/// These three stay open, so that they follow a new ground or rock. The rules that settle them are part of
/// the recipe format.
PileRecipe as_saved(PileParams settled, const PileParams& given) {
    settled.site.at = given.site.at;
    settled.stones.roundness = given.stones.roundness;
    settled.stones.erosion = given.stones.erosion;
    return {std::move(settled)};
}

Product make_pile(const Parameters& parameters, const Context& planning) {
    const PileParams& given = parameters.as<PileRecipe>().pile;
    const auto lazy = std::make_shared<const LazyPile>(settled_pile(given, planning));
    return {layers_of(lazy), [lazy](const Context& context) { return outcome_of(lazy->pile({context})); },
            [saved = as_saved(lazy->params, given)](const Context& /*context*/) { return Parameters(saved); },
            pile_remarks(given, planning)};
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
                   {"orm", "Their map of occlusion, roughness and metal"}},
        .defaults = Parameters(PileRecipe{}),
        .make = with_common_remarks<make_pile>,
    };
}

}  // namespace tafoni
