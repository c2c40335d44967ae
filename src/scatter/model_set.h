// The models that a scatter (stones strewn over the ground) instances: generated rocks or the user's meshes.
// Each layer of the scatter, that is each kind of stone, has its own models.
#pragma once

#include <tafoni/scatter/params.h>

#include "scatter/resting_pose.h"

namespace tafoni::scatter {

/// The models of all layers in one array, layer after layer.
class ModelSet {
public:
    /// `names` holds a unique name for each layer, which seeds and names its models.
    ModelSet(const ScatterParams& params, std::span<const std::string> names, const Context& context);

    /// The models without textures.
    [[nodiscard]] std::span<const Model> models() const { return models_; }
    /// One model with its textures, which are baked anew on each call.
    [[nodiscard]] Model painted(int model, const Context& context) const;
    /// The points of a model's base, in model space, that must not lie above the ground.
    [[nodiscard]] const ContactPoints& contact_points(int model) const { return contact_points_[model]; }
    /// The index of one of the layer's models, chosen by a uniform random `u` in [0, 1).
    [[nodiscard]] int pick(int layer, double u) const {
        return first_models_[layer] + static_cast<int>(u * (first_models_[layer + 1] - first_models_[layer]));
    }

private:
    /// The index of each layer's first model, and finally the number of models.
    std::vector<int> first_models_ = {0};
    std::vector<Model> models_;
    /// The generator of each model, which bakes its textures. Unset for a user's mesh.
    std::vector<std::optional<RockModel>> rocks_;
    std::vector<Color> tints_;
    std::vector<ContactPoints> contact_points_;
};

}  // namespace tafoni::scatter
