#pragma once

#include <tafoni/asset/model.h>

#include "fill/paint/painter.h"

#include <optional>

namespace tafoni::fill {

/// What stands above Y = 0 of a model that is within 1 of the Y axis, seen from above.
class Portrait {
public:
    explicit Portrait(const Model::Level& model);

    /// At an X and Z, for a scale of 1. Unset beside the model.
    [[nodiscard]] std::optional<Texel> at(const glm::dvec2& local) const;

private:
    /// Their heights are NaN beside the model.
    Grid<Texel> texels_;
};

}  // namespace tafoni::fill
