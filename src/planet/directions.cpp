#include "planet/directions.h"

#include "core/fail.h"
#include "core/float_mode.h"
#include "core/math.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace tafoni {
namespace planet {
namespace {

using Corners = std::array<glm::dvec3, 4>;

/// The ten vertices between the poles, which go north and south by turns.
glm::dvec3 ring_vertex(int index) {
    const double longitude = math::radians(36.0 * (index % 10));
    return glm::dvec3(2 * math::sin(longitude), index % 2 == 0 ? 1 : -1, 2 * math::cos(longitude)) /
           std::sqrt(5.0);
}

Corners find_corners(int sheet) {
    const int first = 2 * (sheet % ring_sheets);
    if (sheet < ring_sheets)
        return {ring_vertex(first), ring_vertex(first + 1), {0, 1, 0}, ring_vertex(first + 2)};
    return {ring_vertex(first + 1), {0, -1, 0}, ring_vertex(first + 2), ring_vertex(first + 3)};
}

template <class Make>
auto for_every_sheet(const Make& make) {
    std::array<decltype(make(0)), planet_sheets> table{};
    for (int sheet = 0; sheet < planet_sheets; ++sheet) table[sheet] = make(sheet);
    return table;
}

}  // namespace

const Corners& corners_of(int sheet) {
    static const auto table = for_every_sheet(find_corners);
    return table[sheet];
}

const glm::dmat3& turn_of(int sheet) {
    static const auto table = for_every_sheet([](int other) {
        const auto basis = [](const Corners& corners) {
            return glm::dmat3(corners[0], corners[1], corners[2]);
        };
        return other == 0 ? glm::dmat3(1) : basis(corners_of(other)) * glm::inverse(basis(corners_of(0)));
    });
    return table[sheet];
}

Grid<glm::dvec3> model_directions(int level, const Region& region) {
    Grid<glm::dvec3> grid(region.width, region.height);
    glm::dvec3* out = grid.data();
    if (level == 0) {
        for_each_node(region, [&](std::int64_t x, std::int64_t z) { *out++ = corners_of(0)[2 * z + x]; });
        return grid;
    }
    const Region above = Region{region.x, region.z, region.width + 1, region.height + 1}.halved();
    const Grid<glm::dvec3> parents = model_directions(level - 1, above);
    for_each_node(region, [&](std::int64_t x, std::int64_t z) {
        const glm::dvec3& from = parents.data()[above.index(x >> 1, z >> 1)];
        const glm::dvec3& to = parents.data()[above.index((x + 1) >> 1, (z + 1) >> 1)];
        *out++ = &from == &to ? from : glm::normalize(from + to);
    });
    return grid;
}

Grid<glm::dvec3> directions(int level, int sheet, const Region& region) {
    const Boxes owners = owners_of(level, boxes_of(sheet, region));
    std::array<Grid<glm::dvec3>, planet_sheets> models;
    for_each_box(owners, [&](int owner, const Region& box) { models[owner] = model_directions(level, box); });
    Grid<glm::dvec3> grid(region.width, region.height);
    const auto place = [&](std::int64_t x, std::int64_t z, const Vertex& owner) {
        grid.data()[region.index(x, z)] =
            turn_of(owner.sheet) * models[owner.sheet].data()[owners[owner.sheet].index(owner.i, owner.j)];
    };
    for_each_node(clipped(region, side_of(level)), [&](std::int64_t x, std::int64_t z) {
        place(x, z, {sheet, x, z});
    });
    for_each_ghost(level, sheet, region, place);
    return grid;
}

double pitch_of(int level) {
    // The side of 20 equilateral triangles with the area of the unit sphere.
    constexpr double coarsest = 1.2046;
    return std::ldexp(coarsest, -level);
}

glm::dmat3 frame_at(const glm::dvec3& direction) {
    const glm::dvec3 up = glm::normalize(direction);
    const glm::dvec3 east =
        up.x == 0 && up.z == 0 ? glm::dvec3(1, 0, 0) : glm::normalize(glm::dvec3(up.z, 0, -up.x));
    return {east, glm::cross(up, east), up};
}

}  // namespace planet

glm::dvec3 direction_of(const LatLon& place) {
    const StandardFloatMode mode;
    if (!(std::abs(place.latitude) <= 90 && std::abs(place.longitude) <= 360)) {
        fail(ErrorKind::bad_value,
             "{},{} is not a place. Give a latitude from -90 to 90, and then a longitude from -360 to 360.",
             place.latitude, place.longitude);
    }
    const double latitude = math::radians(place.latitude);
    const double longitude = math::radians(place.longitude);
    return {math::cos(latitude) * math::sin(longitude), math::sin(latitude),
            math::cos(latitude) * math::cos(longitude)};
}

LatLon lat_lon_of(const glm::dvec3& direction) {
    const StandardFloatMode mode;
    const double from_axis = std::sqrt(direction.x * direction.x + direction.z * direction.z);
    return {math::atan2(direction.y, from_axis) / math::radians(1),
            math::atan2(direction.x, direction.z) / math::radians(1)};
}

}  // namespace tafoni
