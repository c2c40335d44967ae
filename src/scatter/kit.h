#pragma once

#include <tafoni/scatter/params.h>

#include "scatter/bedding.h"

namespace tafoni::scatter {

/// The models of every layer, in turn.
class Kit {
public:
    /// `names` tell layers apart.
    Kit(const ScatterParams& params, std::span<const std::string> names, const Context& context);

    [[nodiscard]] std::span<const Model> models() const { return models_; }
    [[nodiscard]] Model painted(int model, const Context& context) const;
    [[nodiscard]] const Feet& feet(int model) const { return feet_[model]; }
    /// For `chance` from 0 to under 1.
    [[nodiscard]] int pick(int layer, double chance) const {
        return firsts_[layer] + static_cast<int>(chance * (firsts_[layer + 1] - firsts_[layer]));
    }

private:
    /// Each layer's first model, and then their count.
    std::vector<int> firsts_ = {0};
    std::vector<Model> models_;
    /// Unset for a user's mesh.
    std::vector<std::optional<RockModel>> rocks_;
    std::vector<Color> tints_;
    std::vector<Feet> feet_;
};

}  // namespace tafoni::scatter
