#pragma once

#include <tafoni/asset/image.h>

#include <glm/vec3.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace tafoni::io {

/// The colours of a map and the heights that they stand for.
class Legend {
public:
    /// From "COLOUR=HEIGHT,COLOUR=HEIGHT". Throws an Error of kind `bad_value` for any other text.
    explicit Legend(std::string_view text);

    /// A blend of two colours gets the same blend of their heights. A colour far from all gets none.
    [[nodiscard]] std::optional<double> height_of(Pixel pixel) const;

private:
    struct Stop {
        glm::dvec3 color;
        double height = 0;
    };

    static Stop parse_stop(std::string_view text);

    /// Lowest first.
    std::vector<Stop> stops_;
};

}  // namespace tafoni::io
