#include "product/window_stones.h"

#include "core/math.h"
#include "core/work.h"
#include "geometry/meshes.h"
#include "geometry/outlines.h"
#include "product/common_layers.h"
#include "scatter/world.h"

#include <fmt/format.h>

#include <cmath>

namespace tafoni {
namespace {

/// Unless the user sets it, the smallest exported size d is chosen so that
///   d >= min_stone_in_spacings * spacing, and
///   the expected number of stones larger than d <= max_automatic_stones.
constexpr double min_stone_in_spacings = 1.0 / 8;
constexpr double max_automatic_stones = 500000;
/// How far a simplified ground may rise or sink under a stone, in radii of that stone.
constexpr double max_gap_in_radii = 1.0 / 3;
constexpr std::size_t merged_stone_triangles = 2'000'000;
/// A merged plant is its impostor, whose triangles weigh this many of a stone's, since they share few
/// vertices.
constexpr std::size_t plant_triangle_weight = 8;
constexpr double merged_stone_bytes_per_triangle = 150;

double area_of(const Window& window) {
    return (window.width - 1.0) * (window.height - 1.0) * window.spacing * window.spacing;
}

/// The least round size (1, 1.5, 2, 3, 4, 5 or 7 mm, times a power of ten) that meets both limits above.
/// Returns 0 if even the smallest stones meet them.
double automatic_min_stone(const Scatter& scatter, const Window& window) {
    const auto is_large_enough = [&](double size) {
        return size >= min_stone_in_spacings * window.spacing &&
               scatter.density_above(size) * area_of(window) <= max_automatic_stones;
    };
    if (is_large_enough(scatter.sizes().low)) return 0;
    for (double decade = 1;; decade *= 10) {
        for (const double millimetres : {1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 7.0}) {
            if (is_large_enough(millimetres * decade / 1000)) return millimetres * decade / 1000;
        }
    }
}

bool thins_trees(const Scatter& scatter, double min_stone) {
    return std::ranges::any_of(scatter.world().classes, [&](const scatter::SizeClass& each) {
        return each.cohort && each.cohort->prominence < min_stone && scatter.world().storey_of(each).is_trees;
    });
}

/// The first stones, which are the largest, as one node for each material. They share
/// `merged_stone_triangles`: all have the finest level of detail that it allows, and those that even the
/// coarsest cannot pay for are left out.
Scene merged_stones(std::span<const Stone> stones, std::span<const Model> models, const glm::dvec3& origin,
                    const LayerRequest& request) {
    const std::size_t triangles_each = merged_stone_triangles / stones.size();
    Scene scene = {.origin = origin};
    std::size_t triangles = 0;
    for (const Stone& stone : stones) {
        const std::vector<Model::Level>& levels = models[stone.model].levels;
        const bool is_plant = models[stone.model].is_plant();
        const auto& [mesh, material] =
            *std::find_if(levels.begin(), levels.end() - 1, [&](const Model::Level& level) {
                return !is_plant && level.mesh->triangles.size() <= triangles_each;
            });
        triangles += mesh->triangles.size() * (is_plant ? plant_triangle_weight : 1);
        if (triangles > merged_stone_triangles) break;
        const auto& [position, rotation, scale] = stone.transform;
        scene.nodes.push_back({"", mesh, material, {position - origin, rotation, scale}});
    }
    if (scene.nodes.size() < stones.size()) {
        request.remark(
            fmt::format("The mesh leaves out the smallest {} stones, so that it opens quickly. For "
                        "more, raise --max-nodes. All are in -o scatter.csv.",
                        stones.size() - scene.nodes.size()));
    }
    require_memory(request.context, merged_stone_bytes_per_triangle * static_cast<double>(triangles),
                   "Merging the small stones");
    return merged(scene, "small_stones");
}

}  // namespace

std::optional<Scatter> scatter_of(const ScatterRecipe& recipe, const Seed& seed,
                                  std::shared_ptr<const Surface> surface, const Context& context,
                                  std::vector<std::string>& remarks) {
    const ScatterParams params = recipe.params(seed);
    if (params.layers.empty()) {
        if (recipe.min_stone && recipe.layers.empty())
            remarks.emplace_back("There is no --scatter, so --min-stone changes nothing.");
        return std::nullopt;
    }
    // Its cache gets a sixteenth of the memory budget.
    Scatter scatter(params, std::move(surface), context.memory_budget / 16, context);
    for (int layer = 0; layer < std::ssize(params.layers); ++layer) {
        const ScatterLook& look = params.layers[layer].look;
        if (!params.layers[layer].plants.empty() &&
            (look.pixels != ScatterLook{}.pixels || look.triangles != ScatterLook{}.triangles)) {
            remarks.push_back(
                fmt::format("The pixels and triangles of the layer '{}' are for rocks. Set a species' own, "
                            "as in plants.0.plant.pixels.",
                            params.layers[layer].name));
        }
        const auto [asked, reachable] = scatter.coverage(layer);
        if (reachable > 0.9 * asked || asked == 0 || !params.layers[layer].plants.empty()) continue;
        remarks.push_back(
            fmt::format("The layer '{}' would cover {:.3g}% of the ground, and has room for about {:.0f}%. "
                        "Lower its density.",
                        params.layers[layer].name, 100 * asked, 100 * reachable));
    }
    return scatter;
}

WindowStones::WindowStones(const Scatter& scatter, const Finder& find, const Terrain& terrain,
                           const Window& window, const ScatterRecipe& recipe)
    : scatter_(scatter),
      terrain_(terrain),
      window_(window),
      min_stone_(recipe.min_stone ? *recipe.min_stone : automatic_min_stone(scatter, window)),
      is_min_stone_automatic_(!recipe.min_stone),
      max_nodes_(recipe.max_nodes),
      stones_([=, smallest = min_stone_](const Context& context) {
          std::vector<Stone> stones = find(bounds_of(window), {smallest, INFINITY}, context);
          seat_on_window(scatter, stones, terrain, window, context);
          return stones;
      }),
      textured_models_([scatter](const Context& context) { return painted_models(scatter, context); }) {}

Placements WindowStones::placements(const LayerRequest& request) const {
    if (min_stone_ >= scatter_.sizes().high) {
        request.remark(fmt::format(
            "No stone is {:g} m across, so none is written. Give a smaller window, or a smaller --min-stone.",
            min_stone_));
    } else if (is_min_stone_automatic_ && thins_trees(scatter_, min_stone_)) {
        request.remark(
            "The window has so many trees that only the tallest are written. For all, give a smaller window "
            "or --min-stone 2.");
    } else if (is_min_stone_automatic_ && min_stone_ > 0) {
        request.remark(
            fmt::format("Stones under {:g} m are left out. For those, give a smaller window or --min-stone.",
                        min_stone_));
    } else if (scatter_.density_above(min_stone_) * area_of(window_) < 1) {
        request.remark("The window is likely to have no stone. Give a larger one, or a higher density.");
    } else if (stones_(request.context).empty()) {
        request.remark(
            "No ground in the window suits the scatter. Move the window, or widen the layers' rules.");
    }
    return placements_of(scatter_, stones_(request.context));
}

std::span<const Model> WindowStones::models(const LayerRequest& request) const {
    return request.wants_textures ? textured_models_(request.context) : scatter_.models();
}

Layer WindowStones::prototypes() const {
    std::vector<PrototypeInfo> shapes;
    for (const Model& model : scatter_.models())
        shapes.push_back({model.name, model.levels.size(), model.collider});
    return prototypes_layer(shapes, [self = std::make_shared<const WindowStones>(*this)](Request request) {
        const std::span<const Model> all = self->models(request);
        return std::vector(all.begin(), all.end());
    });
}

std::vector<Stone> WindowStones::largest(std::size_t count, const Context& context) const {
    const std::vector<Stone>& all = stones_(context);
    return {all.data(), all.data() + std::min(all.size(), count)};
}

std::vector<Stone> WindowStones::seated_on(const Window& mesh_grid, std::vector<Stone> stones,
                                           const Context& context) const {
    if (mesh_grid.spacing != window_.spacing) seat_on_window(scatter_, stones, terrain_, mesh_grid, context);
    return stones;
}

std::vector<Stone> WindowStones::stones_for_mesh(const Window& mesh_grid, const LayerRequest& request) const {
    const std::vector<Stone> stones =
        largest(request.vertex_cap ? max_default_nodes : max_named_nodes, request.context);
    const std::vector<Stone> seated = seated_on(mesh_grid, stones, request.context);
    std::vector<Stone> shown;
    for (std::size_t i = 0; i < stones.size(); ++i) {
        const double gap = stones[i].transform.translation.y - seated[i].transform.translation.y;
        if (std::abs(gap) <= max_gap_in_radii * scatter_.world().footprint_radius(stones[i]))
            shown.push_back(stones[i]);
    }
    const std::size_t all = stones_(request.context).size();
    if (shown.size() == all) return shown;
    request.remark(
        fmt::format("The mesh holds the largest {} of {} stones{}. {}", shown.size(), all,
                    shown.size() < stones.size() ? " that rest on its reduced ground" : "",
                    request.vertex_cap ? "For more, name it: -o ground.glb." : "All are in -o scatter.csv."));
    return shown;
}

std::vector<terrain::Footing> WindowStones::footings_of(std::span<const Stone> stones) const {
    std::vector<terrain::Footing> footings;
    footings.reserve(stones.size());
    for (const Stone& stone : stones) {
        const double radius = scatter_.world().footprint_radius(stone);
        footings.push_back({from_above(stone.transform.translation), radius, max_gap_in_radii * radius});
    }
    return footings;
}

void WindowStones::add_to(Scene& scene, std::span<const Stone> stones, const LayerRequest& request) const {
    if (stones.empty()) return;
    const std::size_t separate = request.is_instanced ? stones.size() : std::min(stones.size(), max_nodes_);
    add_stones(scene, stones.first(separate), models(request));
    if (separate == stones.size()) return;
    const Scene small = merged_stones(stones.subspan(separate), models(request), scene.origin, request);
    scene.nodes.insert(scene.nodes.end(), small.nodes.begin(), small.nodes.end());
}

void WindowStones::add_to(ReliefMap& map, const Context& context) const {
    add_stones(map, stones_(context), scatter_.models());
}

void WindowStones::add_to(Outcome& outcome, const Context& context) const {
    const std::vector<ScatterLayer>& layers = scatter_.params().layers;
    std::vector<std::int64_t> counts(layers.size());
    std::vector<double> coverages(layers.size());
    for (const Stone& stone : stones_(context)) {
        const double radius = scatter_.world().footprint_radius(stone);
        ++counts[stone.layer];
        coverages[stone.layer] += math::pi * radius * radius / area_of(window_);
    }
    double coverage = 0;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        coverage += coverages[i];
        outcome.items.push_back(
            {{"name", scatter_.world().names[i]}, {"count", counts[i]}, {"coverage", coverages[i]}});
    }
    outcome.facts.insert(
        outcome.facts.end(),
        {{"stones", std::ssize(stones_(context))}, {"min-stone", min_stone_}, {"coverage", coverage}});
}

}  // namespace tafoni
