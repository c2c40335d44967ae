// The models that a scatter (stones strewn over the ground) instances: generated rocks and plants, or the
// user's meshes. Each layer of the scatter, that is each kind of stone, has its own models.
#pragma once

#include <tafoni/scatter/params.h>

#include "scatter/resting_pose.h"

#include <functional>

namespace tafoni::scatter {

/// The models of all layers in one array, layer after layer, and within a layer of plants species after
/// species.
class ModelSet {
public:
    /// `names` holds a unique name for each layer, which seeds and names its models.
    ModelSet(const ScatterParams& params, std::span<const std::string> names, const Context& context);

    /// The models without textures.
    [[nodiscard]] std::span<const Model> models() const { return models_; }
    /// One model with its textures. A rock's are baked anew on each call.
    [[nodiscard]] Model painted(int model, const Context& context) const;
    /// The points of a model's base, in model space, that must not lie above the ground.
    [[nodiscard]] const ContactPoints& contact_points(int model) const {
        return details_[model].contact_points;
    }
    /// The scale at which a plant has its own size. It is 0 for any other model.
    [[nodiscard]] double plant_radius(int model) const { return details_[model].plant_radius; }
    /// The index of one of the models of a layer's species, chosen by a uniform random `u` in [0, 1).
    [[nodiscard]] int pick(int layer, int species, double u) const {
        const auto [first, shapes] = layers_[layer];
        return first + species * shapes + static_cast<int>(u * shapes);
    }

    struct Details {
        ContactPoints contact_points;
        /// Empty if the model has all its textures already.
        std::function<Model(const Context& context)> paint;
        double plant_radius = 0;
        Color tint;
    };

private:
    struct LayerModels {
        int first;
        int shapes;  ///< Of each species.
    };

    std::vector<LayerModels> layers_;
    std::vector<Model> models_;
    std::vector<Details> details_;
};

}  // namespace tafoni::scatter
