// The size at which an SVG is rasterised, whichever library draws it.
#pragma once

#include <tafoni/asset/image.h>

#include "io/input_file.h"

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include <algorithm>

namespace tafoni::io {

inline constexpr float css_pixels_per_inch = 96;

[[noreturn]] inline void reject_sizeless_svg() {
    reject("It has no size. Give its <svg> a viewBox, or a width and a height.");
}

/// A clear image with the aspect ratio of the page, which may be in any unit.
inline Image blank_svg_page(glm::dvec2 page) {
    constexpr double longer_side = 2048;
    if (!(page.x > 0 && page.y > 0 && page.x + page.y < INFINITY)) reject_sizeless_svg();
    const glm::ivec2 size(glm::max(glm::floor(page * (longer_side / std::max(page.x, page.y)) + 0.5), 1.0));
    return {size.x, size.y, Pixel{}};
}

[[noreturn]] inline void reject_invalid_svg(std::string_view cause) {
    reject("It is not a valid SVG ({}). Save it again as plain SVG.", cause);
}

}  // namespace tafoni::io
