// The generator "belt": its layers (named outputs) for one sector, a box within an endless asteroid field.
#include <tafoni/recipe/belt_recipe.h>
#include <tafoni/scatter/layers.h>

#include "core/describe.h"
#include "core/lazy.h"
#include "core/math.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "product/asteroid_lists.h"
#include "product/common_layers.h"
#include "product/entries.h"
#include "product/rock_presets.h"
#include "rock/bake.h"

#include <fmt/format.h>

#include <map>
#include <numeric>

namespace tafoni {
namespace {

/// The most asteroids that are meshed when each has a shape of its own.
constexpr std::size_t max_unique_shapes = 200;

/// The preview camera's distance from a large asteroid, in its radii.
constexpr double camera_distance = 4.2;
/// The camera's sideways offset, in the same radii, which puts that asteroid off centre.
constexpr double camera_side_offset = 1.3;
/// The preview omits any asteroid that is within this many of its own radii of the camera.
constexpr double camera_clearance = 4;
/// The memory of a shape's textures, for each texel.
constexpr double asteroid_bytes_per_texel = 16.0;
constexpr float belt_field_of_view = 50;

glm::dvec3 sides_of(const SectorParams& sector) {
    return {sector.size.x, sector.size.y, sector.size.z};
}

/// Caches a sector's asteroids and their textured models, so that all layers share them.
class SectorAsteroids {
public:
    explicit SectorAsteroids(const BeltRecipe& recipe)
        : belt_(recipe.belt),
          sector_(recipe.sector),
          asteroids_([belt = belt_, sector = sector_](const Context& context) {
              return belt.asteroids_in(sector.origin, sector.origin + sides_of(sector), {0, INFINITY},
                                       context);
          }) {}

    [[nodiscard]] const Belt& belt() const { return belt_; }

    [[nodiscard]] const std::vector<Asteroid>& asteroids(const Context& context) const {
        return asteroids_(context);
    }

    /// The layer "mesh": the largest asteroids as instances, or only the one that was asked for by id.
    [[nodiscard]] Scene scene(Request request) {
        if (sector_.asteroid) return model_row(prototype_models(request));
        const std::vector<Asteroid>& all = asteroids_(request.context);
        const std::size_t node_limit = belt_.params().shapes == 0 ? max_unique_shapes
                                       : request.vertex_cap       ? max_default_nodes
                                                                  : max_named_nodes;
        if (all.size() > node_limit) {
            request.remark(
                fmt::format("The mesh holds the largest {} of {} asteroids. {}", node_limit, all.size(),
                            node_limit == max_default_nodes ? "For more, name it: -o sector.glb."
                                                            : "Any other is made by --asteroid ID."));
        }
        // Present the asteroids as scattered stones, to reuse the instancing and LOD choice of `add_stones`.
        std::vector<Stone> stones;
        for (const Asteroid& asteroid : std::span(all).first(std::min(all.size(), node_limit)))
            stones.push_back({.id = asteroid.id, .transform = asteroid.transform});
        Scene made = {.origin = sector_.origin};
        const std::vector<Model> shapes = assign_models(stones, request);
        add_stones(made, stones, shapes);
        return made;
    }

    /// The numbers of all shared shapes or, if one asteroid was asked for by id, only of its shape.
    [[nodiscard]] std::vector<std::int64_t> prototype_shapes() const {
        if (sector_.asteroid) return {belt_.shape_of(*sector_.asteroid)};
        std::vector<std::int64_t> shapes(belt_.params().shapes);
        std::iota(shapes.begin(), shapes.end(), 0);
        return shapes;
    }

    [[nodiscard]] std::vector<Model> prototype_models(Request request) {
        return models_of(prototype_shapes(), request);
    }

    /// The preview looks past the largest asteroid, towards the middle of the sector.
    [[nodiscard]] Shot preview(const Context& context) {
        Shot made = {.scene = scene({context}), .sky = Sky::space};
        std::vector<Node>& nodes = made.scene.nodes;
        if (sector_.asteroid || nodes.empty()) return made;
        const Transform largest = nodes.front().transform;
        // Aim at the sector's middle, with the vertical offset halved. The tiny terms avoid zero vectors.
        glm::dvec3 ahead =
            sides_of(sector_) / 2.0 - largest.translation + glm::dvec3(0, 0, 1e-3 * largest.scale);
        ahead = math::normalize(ahead * glm::dvec3(1, 0.5, 1));
        const glm::dvec3 right = math::normalize(math::cross(ahead, {1e-6, 1, 0}));
        const glm::dvec3 eye =
            largest.translation - (camera_distance * ahead + camera_side_offset * right) * largest.scale;
        made.camera = {eye, eye + ahead * largest.scale, belt_field_of_view};
        // Drop asteroids so near that they would block the view.
        std::erase_if(nodes, [&](const Node& node) {
            return math::distance(node.transform.translation, eye) < camera_clearance * node.transform.scale;
        });
        return made;
    }

    [[nodiscard]] Outcome outcome(const Context& context) const {
        if (sector_.asteroid) return {{{"shape", shape_name(belt_, *sector_.asteroid)}}};
        const std::vector<Asteroid>& all = asteroids_(context);
        double volume = 0;
        for (const Asteroid& asteroid : all)
            volume += 4 * math::pi / 3 * math::pow(asteroid.transform.scale, 3);
        Outcome made = {{{"count", std::ssize(all)},
                         {"coverage", volume / (sector_.size.x * sector_.size.y * sector_.size.z)}}};
        if (!all.empty())
            made.facts.push_back(
                {"sizes", std::vector{2 * all.back().transform.scale, 2 * all.front().transform.scale}});
        return made;
    }

private:
    /// The models that the stones use. Sets each stone's `model` to its index among them.
    std::vector<Model> assign_models(std::span<Stone> stones, Request request) {
        std::map<std::int64_t, int> model_of_shape;
        std::vector<std::int64_t> shapes;
        for (Stone& stone : stones) {
            const auto [entry, is_new] = model_of_shape.try_emplace(belt_.shape_of(stone.id), shapes.size());
            if (is_new) shapes.push_back(entry->first);
            stone.model = entry->second;
        }
        return models_of(shapes, request);
    }

    /// The model of each shape, built in parallel unless `model_cache_` already has it.
    std::vector<Model> models_of(std::span<const std::int64_t> shapes, Request request) {
        const int pixels = request.wants_textures ? sector_.pixels : 0;
        require_memory(request.context,
                       asteroid_bytes_per_texel * pixels * pixels * static_cast<double>(shapes.size()),
                       fmt::format("Painting {} shapes with --pixels {}", shapes.size(), pixels));
        const std::lock_guard lock(mutex_);
        std::vector<Model> made;
        for (const std::int64_t shape : shapes) made.push_back(model_cache_[{shape, pixels}]);
        make_each(request.context, "making asteroids", shapes.size(), rock::bytes_to_paint(pixels),
                  [&](std::size_t i, const Context& own) {
                      if (!made[i].levels.empty()) return;
                      made[i] = {shape_name(belt_, shapes[i]),
                                 belt_.model(shapes[i], sector_.triangles, pixels).painted(own).levels};
                  });
        for (std::size_t i = 0; i < shapes.size(); ++i) model_cache_[{shapes[i], pixels}] = made[i];
        return made;
    }

    Belt belt_;
    SectorParams sector_;
    Lazy<std::vector<Asteroid>> asteroids_;
    std::mutex mutex_;
    /// Built models, by shape number and texture width.
    std::map<std::pair<std::int64_t, int>, Model> model_cache_;
};

/// The layer "prototypes": the shared shapes by themselves.
Layer prototypes_of(const std::shared_ptr<SectorAsteroids>& asteroids, const SectorParams& sector) {
    std::vector<PrototypeInfo> shapes;
    for (const std::int64_t shape : asteroids->prototype_shapes())
        shapes.push_back({shape_name(asteroids->belt(), shape), sector.triangles.size()});
    if (shapes.empty())
        return unavailable_layer<Scene>("prototypes",
                                        "needs shapes to share. Give --shapes above 0, or --asteroid ID.");
    return prototypes_layer(shapes,
                            [asteroids](Request request) { return asteroids->prototype_models(request); });
}

std::vector<std::string> collect_warnings(const Belt& belt, const SectorParams& sector) {
    std::vector<std::string> remarks;
    if (const auto [asked, reachable] = belt.coverage(); reachable < 0.9 * asked) {
        remarks.push_back(fmt::format(
            "These asteroids would fill {:.3g}% of space, and have room for about {:.0f}%. Lower --density.",
            100 * asked, 100 * reachable));
    }
    if (belt.density_above(0) * sector.size.x * sector.size.y * sector.size.z < 1 && !sector.asteroid)
        remarks.emplace_back(
            "The sector is likely to be empty. Give a larger --size or --density, or a lower --rock-size.");
    return remarks;
}

Product make_belt(const Parameters& parameters, const Context& /*context*/) {
    const auto& recipe = parameters.as<BeltRecipe>();
    const SectorParams& sector = recipe.sector;
    validate(sector);
    RockModel::check(recipe.belt.rock, sector.triangles, sector.pixels);
    const auto shared = std::make_shared<SectorAsteroids>(recipe);
    // In order: the layers, the report, the parameters to save, and the warnings.
    Product product = {
        {{"placements",
          [shared](Request request) {
              return placements_of(shared->belt(), shared->asteroids(request.context));
          }},
         {"spins", [shared](Request request) { return spins_of(shared->asteroids(request.context)); }},
         {"mesh", [shared](Request request) { return shared->scene(request); }},
         prototypes_of(shared, sector),
         {"preview", [shared](Request request) { return shared->preview(request.context); }}},
        [shared](const Context& report_context) { return shared->outcome(report_context); },
        [parameters](const Context& /*context*/) { return parameters; },
        collect_warnings(shared->belt(), sector)};
    if (!sector.asteroid)
        product.sector = {shared->belt(), sector.origin + sides_of(sector) / 2.0, sector.triangles,
                          sector.pixels};
    return product;
}

}  // namespace

const Schema& SectorParams::schema() {
    using Self = SectorParams;
    static const Schema table = {{
        describe(&Self::origin, {.name = "origin",
                                 .help = "The sector's lowest corner",
                                 .unit = Unit::metres,
                                 .limits = {-farthest_asteroid, farthest_asteroid}}),
        describe(&Self::size,
                 {.name = "size", .help = "Of the sector", .unit = Unit::metres, .limits = {0.001, 1e10}}),
        describe(&Self::asteroid,
                 {.name = "asteroid",
                  .help = "An id: the mesh and preview then show that one alone, with a radius of 1",
                  .limits = {0, Description{}.limits.high}}),
        describe(&Self::triangles, {.name = "triangles",
                                    .help = "Most triangles in each level of detail, finest first",
                                    .limits = {20, 200000}}),
        describe(&Self::pixels, {.name = "pixels",
                                 .help = "Width of the textures: 0 for none, or at least 64",
                                 .limits = {0, 8192}}),
    }};
    return table;
}

const Schema& BeltRecipe::schema() {
    static const Schema table = with_rock_presets(
        join({section(&BeltRecipe::belt, "Field"), section(&BeltRecipe::sector, "Sector")}));
    return table;
}

Generator belt_entry(const Generator& rocks) {
    return {.name = "belt",
            .summary = "A sector of an endless asteroid field",
            .examples = {{"-o out/", "a sector 5 km across, from the seed alone"},
                         {"--origin 1e9,0,-40km --size 1km --rock-size 2..1500 -o sector.csv",
                          "any sector, down to any size"},
                         {"--asteroid 4417 --triangles 100000 --pixels 2048 -o hero.glb",
                          "one asteroid, by its id"}},
            .layers = {{"placements", "Each asteroid's shape, place and id", "placements.csv"},
                       {"spins", "Each id's spin about X, Y and Z, in radians a second", "spins.csv"},
                       {"mesh", "The asteroids as instances of a few meshes", "mesh.glb"},
                       {"prototypes", "The shapes that they share, in a row; in a folder, a file for each"},
                       {"preview", "A ray-traced picture from within", "preview.png"}},
            .defaults = Parameters(BeltRecipe{{.rock = rock_kind_from(rocks, "asteroid")}}),
            .make = with_common_remarks<make_belt>};
}

}  // namespace tafoni
