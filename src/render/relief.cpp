// Renders terrain as a hillshaded map, from above with north up. X is east (columns), Y up and Z south
// (rows).
#include <tafoni/render/relief.h>

#include "core/fail.h"
#include "core/work.h"
#include "geometry/grid_mesh.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace tafoni {
namespace {

/// Towards the sun: north-west and 40 degrees up, as is conventional for maps.
constexpr glm::vec3 hillshade_sun = {-0.542F, 0.643F, -0.542F};
/// Warm sun and cool sky, which together leave level ground a little brighter than its own colour.
constexpr glm::vec3 hillshade_sunlight = {1.5F, 1.43F, 1.3F};
constexpr glm::vec3 hillshade_skylight = {0.17F, 0.21F, 0.28F};

/// Gentle land is exaggerated towards this mean slope so that its landforms show, but by no more than
/// `max_exaggeration`.
constexpr double readable_slope = 0.3;
constexpr double max_exaggeration = 12;

/// The slope along X and along Z at a sample, by central differences, which are one-sided on the border.
glm::vec2 height_gradient(const Heightfield& field, int column, int row) {
    const Grid<float>& heights = field.heights;
    const int west = std::max(column - 1, 0);
    const int east = std::min(column + 1, heights.width() - 1);
    const int north = std::max(row - 1, 0);
    const int south = std::min(row + 1, heights.height() - 1);
    const auto run = [&](int cells) { return static_cast<float>(std::max(cells, 1) * field.place.spacing); };
    return {(heights(east, row) - heights(west, row)) / run(east - west),
            (heights(column, south) - heights(column, north)) / run(south - north)};
}

/// The vertical exaggeration, from the mean slope of a sparse grid of samples.
float auto_exaggeration(const Heightfield& field) {
    constexpr int stride = 5;
    double sum = 0;
    int sloping = 0;
    for (int row = 0; row < field.heights.height(); row += stride) {
        for (int column = 0; column < field.heights.width(); column += stride) {
            const float slope = glm::length(height_gradient(field, column, row));
            sum += slope;
            sloping += slope > 0 ? 1 : 0;  // Level water is left out of the mean.
        }
    }
    return sum > 0 ? static_cast<float>(std::clamp(readable_slope * sloping / sum, 1.0, max_exaggeration))
                   : 1;
}

Pixel lit_color(Pixel color, const glm::vec3& light) {
    // The square root is near enough to sRGB's curve for scaling a colour.
    const auto channel = [](std::uint8_t value, float factor) {
        return static_cast<std::uint8_t>(
            std::min(static_cast<float>(value) * std::sqrt(factor) + 0.5F, 255.0F));
    };
    return {channel(color.red, light.r), channel(color.green, light.g), channel(color.blue, light.b), 255};
}

}  // namespace

Image render_relief(const ReliefMap& map, const Context& context) {
    const Grid<float>& heights = map.surface.heights;
    if (heights.width() != map.color.width() || heights.height() != map.color.height())
        fail(ErrorKind::bad_value, "A relief map needs one colour for each height.");
    const float exaggeration = auto_exaggeration(map.surface);
    Image picture(map.color.width(), map.color.height());
    parallel_for(context, picture.height(), [&](std::size_t index) {
        const auto row = static_cast<int>(index);
        for (int column = 0; column < picture.width(); ++column) {
            const glm::vec2 slope = exaggeration * height_gradient(map.surface, column, row);
            const glm::vec3 normal = slope_normal(slope.x, slope.y);
            const glm::vec3 light = hillshade_sunlight * std::max(glm::dot(normal, hillshade_sun), 0.0F) +
                                    hillshade_skylight * normal.y;
            picture(column, row) = lit_color(map.color(column, row), light);
        }
    });
    return picture;
}

}  // namespace tafoni
