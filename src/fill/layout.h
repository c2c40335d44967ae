#pragma once

#include <tafoni/fill/fill.h>

#include "core/lottery.h"
#include "fill/container.h"
#include "fill/prototype.h"
#include "fill/size_law.h"

namespace tafoni::fill {

/// What is filled, and with what.
struct Stage {
    FillParams params;
    int dimensions = 2;
    Container container;
    std::vector<Prototype> prototypes;

    [[nodiscard]] bool is_round() const;
    /// The least and the greatest size of a shape whose measure is 1.
    [[nodiscard]] Range size_per_side() const;
    /// What meshes are relative to: the world's origin, unless the container is far from it.
    [[nodiscard]] glm::dvec3 mesh_origin() const;
    /// The most that two shapes can close in when a mesh file rounds them to 32-bit floats.
    [[nodiscard]] double float_error() const;
};

/// All that is settled before any shape is placed.
struct Layout : Stage {
    SizeLaw law;
    std::size_t count = 0;
    /// Kept between all shapes, so that rounding makes no overlap.
    double margin = 0;
    Lottery lottery;
    Random lots;
    std::vector<std::string> remarks;

    [[nodiscard]] std::size_t prototype_of(std::size_t index) const {
        return prototypes.size() == 1 ? 0 : lottery.pick(lots.uniform(static_cast<std::int64_t>(index)));
    }
    [[nodiscard]] double scale_of(std::size_t index, std::size_t prototype) const {
        return law.side(static_cast<double>(index)) * prototypes[prototype].scale_per_side;
    }
    /// The room that a shape of this scale keeps round it.
    [[nodiscard]] double clearance(double scale) const { return 2 * params.gap * scale + margin; }

    [[nodiscard]] FillSummary summary(std::size_t placed) const;
};

Layout make_layout(const FillParams& params, const Context& context);

}  // namespace tafoni::fill
