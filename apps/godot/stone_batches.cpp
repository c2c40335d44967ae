#include "godot/stone_batches.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <utility>

namespace tafoni::godot {
namespace {

constexpr std::size_t instance_floats = 12;
/// One upload of so many is quick. Neighbours are listed together, so Godot can also cull a batch.
constexpr std::size_t most_instances = 4096;

struct Batch {
    std::vector<float> buffer;
    std::array<glm::dvec3, 2> bounds = {glm::dvec3(INFINITY), glm::dvec3(-INFINITY)};

    /// `turn` is a quaternion that ends with W.
    void add(const glm::dvec3& offset, const double* turn, double radius) {
        const glm::dmat3 basis = glm::mat3_cast(glm::dquat(turn[3], turn[0], turn[1], turn[2])) * radius;
        for (int row = 0; row < 3; ++row) {
            for (const double number : {basis[0][row], basis[1][row], basis[2][row], offset[row]})
                buffer.push_back(static_cast<float>(number));
        }
        bounds = {glm::min(bounds[0], offset - radius), glm::max(bounds[1], offset + radius)};
    }

    [[nodiscard]] Variant value(std::size_t level) const {
        return Variant::dictionary({{"level", level},
                                    {"buffer", Variant::bytes(buffer)},
                                    {"bounds", Variant::bytes(bounds.data(), bounds.size())}});
    }
};

}  // namespace

Variant stone_batches(const tafoni_placements& stones, StoneView view) {
    if (view.reaches.size() != stones.prototype_count)
        throw std::invalid_argument("Give the reaches of each model.");
    std::ranges::sort(view.removed);
    std::vector<Variant> models(view.reaches.size());
    std::ranges::generate(models, [] { return Variant::array(); });
    // By model and level.
    std::vector<std::vector<Batch>> filling(models.size());
    for (std::size_t model = 0; model < models.size(); ++model)
        filling[model].resize(view.reaches[model].size());
    const auto finish = [&](std::size_t model, std::size_t level) {
        if (const Batch batch = std::exchange(filling[model][level], {}); !batch.buffer.empty())
            models[model].append(batch.value(level));
    };
    for (std::size_t i = 0; i < stones.count; ++i) {
        const std::uint32_t model = stones.prototypes[i];
        const std::vector<double>& reaches = view.reaches[model];
        const glm::dvec3 offset = glm::make_vec3(stones.positions + 3 * i) - view.eye;
        const std::size_t level =
            std::ranges::lower_bound(reaches, glm::length(offset) / stones.scales[i]) - reaches.begin();
        if (level == reaches.size() || std::ranges::binary_search(view.removed, stones.ids[i])) continue;
        filling[model][level].add(offset, stones.rotations + 4 * i, stones.scales[i]);
        if (filling[model][level].buffer.size() == most_instances * instance_floats) finish(model, level);
    }
    for (std::size_t model = 0; model < models.size(); ++model) {
        for (std::size_t level = 0; level < filling[model].size(); ++level) finish(model, level);
    }
    return Variant::array(models.data(), models.size());
}

}  // namespace tafoni::godot
