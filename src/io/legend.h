// A colour ramp given by the user, which turns the colours of a map back into heights.
#pragma once

#include <tafoni/asset/image.h>

#include <glm/vec3.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace tafoni::io {

/// A list of colours and the heights that they stand for.
class Legend {
public:
    /// Parses "COLOUR=HEIGHT,COLOUR=HEIGHT". Throws an Error of kind `bad_value` for any other text.
    explicit Legend(std::string_view text);

    /// Interpolates the height at the nearest point of the ramp. Empty if the colour is far from the ramp.
    [[nodiscard]] std::optional<double> height_of(Pixel pixel) const;

private:
    struct ColorStop {
        glm::dvec3 color;   ///< Red, green and blue, from 0 to 255.
        double height = 0;  ///< In metres.
    };

    static ColorStop parse_stop(std::string_view text);

    /// Sorted by rising height.
    std::vector<ColorStop> stops_;
};

}  // namespace tafoni::io
