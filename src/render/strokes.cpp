// Strokes are drawn from their distance field. Only exactly rounded operations are used, so every system
// draws the same bytes.
#include "render/strokes.h"

#include "core/math.h"
#include "core/vector_math.h"

#include <glm/common.hpp>

#include <cmath>

namespace tafoni::render {
namespace {

constexpr double halo_opacity = 0.72;

double distance_to_stroke(const Stroke& stroke, const glm::dvec2& point) {
    const glm::dvec2 along = stroke.to - stroke.from;
    const double squared = math::dot(along, along);
    const double nearest =
        squared > 0 ? std::clamp(math::dot(point - stroke.from, along) / squared, 0.0, 1.0) : 0;
    return math::length(point - stroke.from - nearest * along);
}

void paint_over(Pixel& pixel, Pixel color, double opacity) {
    const auto mixed = [opacity](std::uint8_t below, std::uint8_t above) {
        return static_cast<std::uint8_t>(std::lround(below + (above - below) * opacity));
    };
    pixel = {mixed(pixel.red, color.red), mixed(pixel.green, color.green), mixed(pixel.blue, color.blue),
             pixel.alpha};
}

void paint_at_distance(Pixel& pixel, double distance, const Pen& pen) {
    const double outside = distance - pen.width / 2;
    if (pen.halo > 0)
        paint_over(pixel, pen.halo_color, halo_opacity * (1 - math::smoothstep(0.0, 2 * pen.halo, outside)));
    paint_over(pixel, pen.color, std::clamp(0.5 - outside, 0.0, 1.0));
}

}  // namespace

void draw_strokes(Image& picture, std::span<const Stroke> strokes, const Pen& pen) {
    if (strokes.empty()) return;
    const double reach = pen.width / 2 + 2 * pen.halo + 1;
    glm::dvec2 low = strokes.front().from;
    glm::dvec2 high = low;
    for (const auto& [from, to] : strokes) {
        low = glm::min(low, glm::min(from, to));
        high = glm::max(high, glm::max(from, to));
    }
    const glm::ivec2 first = glm::max(low - reach, 0.0);
    const glm::ivec2 last = glm::min(high + reach, glm::dvec2(picture.width(), picture.height()) - 1.0);
    for (int row = first.y; row <= last.y; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
            double distance = reach;
            for (const Stroke& stroke : strokes)
                distance = std::min(distance, distance_to_stroke(stroke, {column, row}));
            paint_at_distance(picture(column, row), distance, pen);
        }
    }
}

}  // namespace tafoni::render
