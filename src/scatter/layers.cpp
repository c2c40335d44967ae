// Converts scattered stones (each a model index and a transform) to exportable forms: scene nodes, placements
// (a list of instances with their transforms), and models with baked textures.
#include <tafoni/scatter/layers.h>

#include "core/math.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "platform/float_mode.h"
#include "rock/bake.h"

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace tafoni {
namespace {

/// The triangle budget of each level of detail (LOD) in a scene. Stones arrive largest first, and each takes
/// the finest LOD whose budget is not yet spent. The coarsest LOD has no budget.
constexpr std::size_t triangles_per_lod = 3'000'000;
/// In a picture, a stone gets the coarsest level with at least this many triangles times its radius in pixels
/// squared.
constexpr double triangles_per_square_pixel = 2;

}  // namespace

/// A `Window` is a rectangular grid of terrain samples. Returns the X and Z extent of those samples.
std::vector<Model> painted_models(const Scatter& scatter, const Context& context) {
    std::vector<int> all(scatter.models().size());
    std::iota(all.begin(), all.end(), 0);
    return painted_models(scatter, all, context);
}

std::vector<Model> painted_models(const Scatter& scatter, std::span<const int> used, const Context& context) {
    std::vector<Model> models(scatter.models().begin(), scatter.models().end());
    const std::set<int> distinct(used.begin(), used.end());
    const std::vector<int> indices(distinct.begin(), distinct.end());
    int texture_size = 0;
    for (const ScatterLayer& layer : scatter.params().layers)
        texture_size = std::max(texture_size, layer.look.pixels);
    make_each(context, "painting stones", indices.size(), rock::bytes_to_paint(texture_size),
              [&](std::size_t index, const Context& task_context) {
                  Model model = scatter.painted_model(indices[index], task_context);
                  models[indices[index]] = std::move(model);
              });
    return models;
}

Placements placements_of(const Scatter& scatter, std::span<const Stone> stones) {
    Placements placements;
    placements.ids.emplace();
    for (const Model& model : scatter.models()) placements.prototype_names.push_back(model.name);
    for (const Stone& stone : stones) placements.add(stone.model, stone.transform, stone.id);
    return placements;
}

/// Adds one node for each stone.
void add_stones(Scene& scene, std::span<const Stone> stones, std::span<const Model> models) {
    const StandardFloatMode mode;
    // The triangles spent so far, by level of detail.
    std::vector<std::size_t> triangles_used;
    for (const Stone& stone : stones) {
        const Model& model = models[stone.model];
        triangles_used.resize(std::max(triangles_used.size(), model.levels.size()));
        std::size_t level = 0;
        while (level + 1 < model.levels.size() && triangles_used[level] >= triangles_per_lod) ++level;
        const auto& [mesh, material] = model.levels[level];
        if (level + 1 < model.levels.size()) triangles_used[level] += mesh->triangles.size();
        const auto& [position, rotation, scale] = stone.transform;
        scene.nodes.push_back({fmt::format("{}_{}", model.name, stone.id),
                               mesh,
                               material,
                               {position - scene.origin, rotation, scale}});
    }
}

void add_stones(Shot& shot, std::span<const Stone> stones, std::span<const Model> models) {
    const StandardFloatMode mode;
    const Camera camera = shot.camera.value_or(Camera{});
    const double focal_pixels = shot.pixels.height / (2 * math::tan(math::radians(camera.field_of_view) / 2));
    for (const Stone& stone : stones) {
        const Model& model = models[stone.model];
        Transform transform = stone.transform;
        transform.translation -= shot.scene.origin;
        const double pixels =
            focal_pixels * transform.scale / math::distance(transform.translation, glm::dvec3(camera.eye));
        // An impostor's planes would shade one another, and a ray tracer gains little from it.
        auto level = model.levels.end() - (model.has_impostor ? 2 : 1);
        while (level != model.levels.begin() && static_cast<double>(level->mesh->triangles.size()) <
                                                    triangles_per_square_pixel * pixels * pixels)
            --level;
        shot.scene.nodes.push_back({"", level->mesh, level->material, transform});
    }
}

}  // namespace tafoni
