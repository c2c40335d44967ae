// Stones as scenes and placements.
#include <tafoni/scatter/layers.h>

#include "core/float_mode.h"
#include "core/work.h"
#include "rock/detail.h"

#include <fmt/core.h>

namespace tafoni {
namespace {

/// Each level of detail but the last is drawn with about so many triangles in all.
constexpr std::size_t level_triangles = 3'000'000;

}  // namespace

Rectangle bounds_of(const Window& window) {
    return {window.origin, window.origin + glm::dvec2(window.width - 1, window.height - 1) * window.spacing};
}

std::vector<Model> painted_models(const Scatter& scatter, const Context& context) {
    std::vector<Model> models(scatter.models().size());
    int pixels = 0;
    for (const ScatterLayer& layer : scatter.params().layers) pixels = std::max(pixels, layer.look.pixels);
    make_each(context, "painting stones", models.size(), rock::bytes_to_paint(pixels),
              [&](std::size_t index, const Context& own) {
                  models[index] = scatter.painted_model(static_cast<int>(index), own);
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

void add_stones(Scene& scene, std::span<const Stone> stones, std::span<const Model> models) {
    const StandardFloatMode mode;
    std::vector<std::size_t> spent;
    for (const Stone& stone : stones) {
        const Model& model = models[stone.model];
        spent.resize(std::max(spent.size(), model.levels.size()));
        std::size_t level = 0;
        while (level + 1 < model.levels.size() && spent[level] >= level_triangles) ++level;
        const auto& [mesh, material] = model.levels[level];
        if (level + 1 < model.levels.size()) spent[level] += mesh->triangles.size();
        const auto& [position, turn, scale] = stone.transform;
        scene.nodes.push_back({fmt::format("{}_{}", model.name, stone.id),
                               mesh,
                               material,
                               {position - scene.origin, turn, scale}});
    }
}

}  // namespace tafoni
