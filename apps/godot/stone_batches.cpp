#include "godot/stone_batches.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace tafoni::godot {

Variant stone_batches(const tafoni_placements& stones, StoneView view) {
    if (view.reaches.size() != stones.prototype_count)
        throw std::invalid_argument("Give the reaches of each model.");
    std::ranges::sort(view.removed);
    std::vector<std::vector<std::vector<float>>> buffers(view.reaches.size());
    for (std::size_t model = 0; model < buffers.size(); ++model)
        buffers[model].resize(view.reaches[model].size());
    for (std::size_t i = 0; i < stones.count; ++i) {
        const std::vector<double>& reaches = view.reaches[stones.prototypes[i]];
        const glm::dvec3 offset = glm::make_vec3(stones.positions + 3 * i) - view.eye;
        const auto level = std::ranges::lower_bound(reaches, glm::length(offset) / stones.scales[i]);
        if (level == reaches.end() || std::ranges::binary_search(view.removed, stones.ids[i])) continue;
        const double* turn = stones.rotations + 4 * i;
        const glm::dmat3 basis =
            glm::mat3_cast(glm::dquat(turn[3], turn[0], turn[1], turn[2])) * stones.scales[i];
        std::vector<float>& buffer = buffers[stones.prototypes[i]][level - reaches.begin()];
        for (int row = 0; row < 3; ++row) {
            for (const double number : {basis[0][row], basis[1][row], basis[2][row], offset[row]})
                buffer.push_back(static_cast<float>(number));
        }
    }
    Variant models = Variant::array();
    for (const auto& model : buffers) {
        Variant levels = Variant::array();
        for (const std::vector<float>& buffer : model) levels.append(Variant::bytes(buffer));
        models.append(levels);
    }
    return models;
}

}  // namespace tafoni::godot
