// A plant as a model to scatter: scaled to fit a radius of 1 about its foot.
#pragma once

#include <tafoni/asset/model.h>
#include <tafoni/plant/plant.h>

#include "core/lazy.h"
#include "scatter/resting_pose.h"

namespace tafoni::scatter {

class PlantModel {
public:
    /// `materials` paints those of `params`. The plants of a species share it.
    PlantModel(const PlantParams& params, std::int64_t index, Lazy<PlantMaterials> materials);

    /// The metres by which the model is scaled at the plant's own size.
    [[nodiscard]] double radius() const { return radius_; }
    /// Around its foot, at the level that meets the ground.
    [[nodiscard]] ContactPoints contact_points() const;
    /// With plain colours, and with textures.
    [[nodiscard]] const Model& plain() const { return plain_; }
    [[nodiscard]] Model painted(const Context& context) const;

private:
    Plant plant_;
    Lazy<PlantMaterials> materials_;
    double radius_ = 0;
    Model plain_;
};

/// Whether plants of these parameters have the same materials, given one seed.
bool share_materials(const PlantParams& a, const PlantParams& b);

}  // namespace tafoni::scatter
