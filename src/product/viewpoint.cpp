#include "product/viewpoint.h"

#include <tafoni/terrain/layers.h>

#include "core/math.h"
#include "core/vector_math.h"
#include "geometry/outlines.h"

#include <algorithm>

namespace tafoni {
namespace {

/// An aerial camera sees the window's middle this far below level, and points less far down, so that the
/// horizon shows.
constexpr double aerial_depression = 19;
constexpr double aerial_pitch = -13;
constexpr double aerial_field_of_view = 40;
/// The share of the picture's width and height that the window may fill.
constexpr double framing_margin = 0.96;

double surface_height(const Terrain& terrain, const glm::dvec2& place, double spacing) {
    return std::max<double>(terrain.sample(on_ground(place), spacing).height, terrain.params().sea_level);
}

/// North, unless the ground as a whole tilts so steeply that it must be seen from its low side.
double uphill_heading(std::span<const glm::dvec3> offsets) {
    constexpr double northward_bias = 0.06;
    glm::dvec2 moments(0);
    glm::dvec2 squares(1e-12);
    for (const glm::dvec3& offset : offsets) {
        moments += from_above(offset) * offset.y;
        squares += from_above(offset) * from_above(offset);
    }
    // The quotient is the gradient of the least-squares plane through the heights.
    const glm::dvec2 uphill = moments / squares - glm::dvec2(0, northward_bias);
    if (std::abs(uphill.x) > std::abs(uphill.y)) return uphill.x > 0 ? 90 : 270;
    return uphill.y < 0 ? 0 : 180;
}

/// Whether a camera at `eye` has every point in its picture.
bool frames(const Viewpoint& viewpoint, double aspect, const glm::dvec3& eye,
            std::span<const glm::dvec3> points) {
    const glm::dmat3 axes = {aim_of(viewpoint.heading + 90, 0),
                             aim_of(viewpoint.heading, viewpoint.pitch + 90),
                             aim_of(viewpoint.heading, viewpoint.pitch)};
    const double reach = framing_margin * math::tan(math::radians(viewpoint.field_of_view / 2));
    return std::ranges::all_of(points, [&](const glm::dvec3& point) {
        const glm::dvec3 seen = (point - eye) * axes;
        return std::abs(seen.x) <= aspect * reach * seen.z && std::abs(seen.y) <= reach * seen.z;
    });
}

}  // namespace

glm::dvec2 heading_vector(double heading) {
    return {math::sin(math::radians(heading)), -math::cos(math::radians(heading))};
}

Viewpoint overridden(Viewpoint viewpoint, const PictureParams& params) {
    viewpoint.place = camera_place(params).value_or(viewpoint.place);
    viewpoint.clearance = camera_height(params).value_or(viewpoint.clearance);
    if (params.look) std::tie(viewpoint.heading, viewpoint.pitch) = std::pair(params.look->x, params.look->y);
    return viewpoint;
}

glm::dvec3 aim_of(double heading, double pitch) {
    return on_ground(heading_vector(heading) * math::cos(math::radians(pitch)),
                     math::sin(math::radians(pitch)));
}

Viewpoint aerial_viewpoint(const Terrain& terrain, const Window& window, const PictureParams& params,
                           const Context& context) {
    const Window coarse = coarsened(window, std::size_t{65} * 65);
    const Grid<float> heights = terrain.heights(coarse, context).heights;
    std::vector<glm::dvec3> points;
    glm::dvec3 middle(0);
    for (int row = 0; row < coarse.height; ++row) {
        for (int column = 0; column < coarse.width; ++column) {
            points.push_back(on_ground(glm::dvec2(column, row) * coarse.spacing,
                                       std::max<double>(heights(column, row), terrain.params().sea_level)));
            middle += points.back() / static_cast<double>(heights.size());
        }
    }
    for (glm::dvec3& point : points) point -= middle;
    middle += on_ground(window.origin);

    Viewpoint viewpoint = {.heading = params.look ? params.look->x : uphill_heading(points),
                           .pitch = aerial_pitch,
                           .field_of_view = aerial_field_of_view};
    const glm::dvec3 backwards = -aim_of(viewpoint.heading, -aerial_depression);
    double distance = math::length(points.front()) / 2;
    while (!frames(viewpoint, 1.0 * params.pixels.width / params.pixels.height, backwards * distance, points))
        distance *= 1.03;
    viewpoint.place = from_above(middle + backwards * distance);
    viewpoint = overridden(viewpoint, params);
    // Land beyond the window may be higher than the camera would be.
    const double ground = surface_height(terrain, viewpoint.place, coarse.spacing);
    if (!camera_height(params))
        viewpoint.clearance = std::max(middle.y + backwards.y * distance - ground,
                                       std::min(distance / 3, 0.05 * distance + 2 * wood_height));
    if (params.look) return viewpoint;
    const glm::dvec3 to_middle = middle - on_ground(viewpoint.place, ground + viewpoint.clearance);
    if (params.camera) viewpoint.heading = math::atan2(to_middle.x, -to_middle.z) / math::radians(1);
    viewpoint.subject = middle;
    viewpoint.pitch = aerial_depression + aerial_pitch;
    return viewpoint;
}

}  // namespace tafoni
