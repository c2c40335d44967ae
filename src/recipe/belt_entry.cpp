#include <tafoni/recipe/belt_recipe.h>
#include <tafoni/scatter/layers.h>

#include "core/math.h"
#include "core/work.h"
#include "recipe/asteroid_lists.h"
#include "recipe/common_layers.h"
#include "recipe/entries.h"
#include "recipe/lazy.h"
#include "recipe/rock_presets.h"
#include "rock/detail.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <map>
#include <numeric>

namespace tafoni {
namespace {

/// Where each has its own shape, so many are meshed.
constexpr std::size_t most_own_shapes = 200;

/// The preview is taken from so many radii of a large asteroid.
constexpr double camera_distance = 4.2;
constexpr float field_of_view = 50;

glm::dvec3 sides_of(const SectorParams& sector) {
    return {sector.size.x, sector.size.y, sector.size.z};
}

/// Finds a sector's asteroids once, and paints each shape once, for however many layers ask.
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

    [[nodiscard]] Scene scene(Request request) {
        if (sector_.asteroid) return model_row(listed_models(request));
        const std::vector<Asteroid>& all = asteroids_(request.context);
        const std::size_t most = belt_.params().shapes == 0 ? most_own_shapes
                                 : request.vertex_cap       ? most_usual_nodes
                                                            : most_nodes;
        if (all.size() > most) {
            request.remark(fmt::format("The mesh holds the largest {} of {} asteroids. {}", most, all.size(),
                                       most == most_usual_nodes ? "For more, name it: -o sector.glb."
                                                                : "Any other is made by --asteroid ID."));
        }
        std::vector<Stone> stones;
        for (const Asteroid& asteroid : std::span(all).first(std::min(all.size(), most)))
            stones.push_back({.id = asteroid.id, .transform = asteroid.transform});
        Scene made = {.origin = sector_.origin};
        const std::vector<Model> shapes = models(stones, request);
        add_stones(made, stones, shapes);
        return made;
    }

    /// Those that the asteroids share, or that of the one asked for.
    [[nodiscard]] std::vector<std::int64_t> listed_shapes() const {
        if (sector_.asteroid) return {belt_.shape_of(*sector_.asteroid)};
        std::vector<std::int64_t> shapes(belt_.params().shapes);
        std::iota(shapes.begin(), shapes.end(), 0);
        return shapes;
    }

    [[nodiscard]] std::vector<Model> listed_models(Request request) {
        return models_of(listed_shapes(), request);
    }

    /// Past a large asteroid, and through the sector.
    [[nodiscard]] Shot shot(const Context& context) {
        Shot made = {.scene = scene({context}), .sky = Sky::space};
        std::vector<Node>& nodes = made.scene.nodes;
        if (sector_.asteroid || nodes.empty()) return made;
        const Transform hero = nodes.front().transform;
        glm::dvec3 ahead = sides_of(sector_) / 2.0 - hero.translation + glm::dvec3(0, 0, 1e-3 * hero.scale);
        ahead = glm::normalize(ahead * glm::dvec3(1, 0.5, 1));
        const glm::dvec3 right = glm::normalize(glm::cross(ahead, {1e-6, 1, 0}));
        const glm::dvec3 eye = hero.translation - (camera_distance * ahead + 1.3 * right) * hero.scale;
        made.camera = {eye, eye + ahead * hero.scale, field_of_view};
        std::erase_if(nodes, [&](const Node& node) {
            return glm::distance(node.transform.translation, eye) < 4 * node.transform.scale;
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
    /// Those that the stones use, which are given their numbers.
    std::vector<Model> models(std::span<Stone> stones, Request request) {
        std::map<std::int64_t, int> numbers;
        std::vector<std::int64_t> shapes;
        for (Stone& stone : stones) {
            const auto [entry, is_new] = numbers.try_emplace(belt_.shape_of(stone.id), shapes.size());
            if (is_new) shapes.push_back(entry->first);
            stone.model = entry->second;
        }
        return models_of(shapes, request);
    }

    std::vector<Model> models_of(std::span<const std::int64_t> shapes, Request request) {
        const int pixels = request.wants_textures ? sector_.pixels : 0;
        require_memory(request.context, 16.0 * pixels * pixels * static_cast<double>(shapes.size()),
                       fmt::format("Painting {} shapes with --pixels {}", shapes.size(), pixels));
        const std::lock_guard lock(mutex_);
        std::vector<Model> made;
        for (const std::int64_t shape : shapes) made.push_back(models_[{shape, pixels}]);
        make_each(request.context, "making asteroids", shapes.size(), rock::bytes_to_paint(pixels),
                  [&](std::size_t i, const Context& own) {
                      if (!made[i].levels.empty()) return;
                      made[i] = {shape_name(belt_, shapes[i]),
                                 belt_.model(shapes[i], sector_.triangles, pixels).painted(own).levels};
                  });
        for (std::size_t i = 0; i < shapes.size(); ++i) models_[{shapes[i], pixels}] = made[i];
        return made;
    }

    Belt belt_;
    SectorParams sector_;
    Lazy<std::vector<Asteroid>> asteroids_;
    std::mutex mutex_;
    /// By shape and pixels.
    std::map<std::pair<std::int64_t, int>, Model> models_;
};

Layer prototypes_of(const std::shared_ptr<SectorAsteroids>& asteroids, const SectorParams& sector) {
    std::vector<Prototype> shapes;
    for (const std::int64_t shape : asteroids->listed_shapes())
        shapes.push_back({shape_name(asteroids->belt(), shape), sector.triangles.size()});
    if (shapes.empty())
        return refused<Scene>("prototypes",
                              "needs shapes to share. Give --shapes above 0, or --asteroid ID.");
    return prototypes_layer(shapes,
                            [asteroids](Request request) { return asteroids->listed_models(request); });
}

std::vector<std::string> remarks_on(const Belt& belt, const SectorParams& sector) {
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
    Product product = {
        {{"placements",
          [shared](Request request) {
              return placements_of(shared->belt(), shared->asteroids(request.context));
          }},
         {"spins", [shared](Request request) { return spins_of(shared->asteroids(request.context)); }},
         {"mesh", [shared](Request request) { return shared->scene(request); }},
         prototypes_of(shared, sector),
         {"preview", [shared](Request request) { return shared->shot(request.context); }}},
        [shared](const Context& counting) { return shared->outcome(counting); },
        [parameters](const Context& /*context*/) { return parameters; },
        remarks_on(shared->belt(), sector)};
    if (!sector.asteroid)
        product.sector = {shared->belt(), sector.origin + sides_of(sector) / 2.0, sector.triangles,
                          sector.pixels};
    return product;
}

}  // namespace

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
            .defaults = Parameters(BeltRecipe{{.rock = kind_of(rocks, "asteroid")}}),
            .make = with_common_remarks<make_belt>};
}

}  // namespace tafoni
