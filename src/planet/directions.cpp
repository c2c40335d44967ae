#include "planet/directions.h"

#include "core/fail.h"
#include "core/math.h"
#include "core/simd_for.h"
#include "core/vector_math.h"
#include "platform/float_mode.h"

#include <cassert>
#include <cmath>

namespace tafoni {
namespace planet {
namespace {

using SheetCorners = std::array<glm::dvec3, 4>;

/// The icosahedron's ten vertices between the poles, which are alternately north and south of the equator.
glm::dvec3 ring_vertex(int index) {
    const double longitude = math::radians(36.0 * (index % 10));
    return glm::dvec3(2 * math::sin(longitude), index % 2 == 0 ? 1 : -1, 2 * math::cos(longitude)) /
           std::sqrt(5.0);
}

/// The first `ring_sheets` sheets touch the north pole, and the rest the south pole.
SheetCorners compute_sheet_corners(int sheet) {
    // Neighbouring sheets of a hemisphere start two ring vertices apart.
    const int first = 2 * (sheet % ring_sheets);
    if (sheet < ring_sheets)
        return {ring_vertex(first), ring_vertex(first + 1), {0, 1, 0}, ring_vertex(first + 2)};
    return {ring_vertex(first + 1), {0, -1, 0}, ring_vertex(first + 2), ring_vertex(first + 3)};
}

template <class Make>
auto table_by_sheet(const Make& make) {
    std::array<decltype(make(0)), planet_sheets> table{};
    for (int sheet = 0; sheet < planet_sheets; ++sheet) table[sheet] = make(sheet);
    return table;
}

}  // namespace

const SheetCorners& sheet_corners(int sheet) {
    static const auto table = table_by_sheet(compute_sheet_corners);
    return table[sheet];
}

const glm::dmat3& sheet_rotation(int sheet) {
    static const auto table = table_by_sheet([](int other) {
        const auto basis = [](const SheetCorners& corners) {
            return glm::dmat3(corners[0], corners[1], corners[2]);
        };
        return other == 0 ? glm::dmat3(1)
                          : basis(sheet_corners(other)) * math::inverse(basis(sheet_corners(0)));
    });
    return table[sheet];
}

Grid<glm::dvec3> sheet0_directions(int level, const Region& region) {
    assert(level >= 0 && is_within_sheet(level, region));
    Grid<glm::dvec3> grid(region.width, region.height);
    glm::dvec3* out = grid.data();
    if (level == 0) {
        for_each_node(region, [&](std::int64_t x, std::int64_t z) { *out++ = sheet_corners(0)[2 * z + x]; });
        return grid;
    }
    const Region parent_region = Region{region.x, region.z, region.width + 1, region.height + 1}.halved();
    const Grid<glm::dvec3> parents = sheet0_directions(level - 1, parent_region);
    const auto parent_at = [&](std::int64_t x, std::int64_t z) -> const glm::dvec3& {
        return parents.data()[parent_region.index(x >> 1, z >> 1)];
    };
    for (std::int64_t z = region.z; z < region.z + region.height; ++z, out += region.width) {
        // Each vertex is the midpoint of an edge of the coarser level.
        for (int i = 0; i < region.width; ++i)
            out[i] = parent_at(region.x + i, z) + parent_at(region.x + i + 1, z + 1);
        simd_for(region.width, [out](int i) { out[i] = math::normalize(out[i]); });
        if ((z & 1) != 0) continue;
        // Where x and z are both even, the two ends are the same vertex, which is inherited unchanged.
        for (auto i = static_cast<int>(region.x & 1); i < region.width; i += 2)
            out[i] = parent_at(region.x + i, z);
    }
    return grid;
}

Grid<glm::dvec3> vertex_directions(int level, int sheet, const Region& region) {
    assert(sheet >= 0 && sheet < planet_sheets);
    // A vertex beyond the sheet's edge (a *ghost*) belongs to a neighbouring sheet, its *owner*. Compute the
    // rectangle needed from each owner as if it were sheet 0, and then apply that owner's rotation.
    const SheetBoxes owners = split_by_owning_sheet(level, boxes_of(sheet, region));
    std::array<Grid<glm::dvec3>, planet_sheets> in_sheet0;
    for_each_box(owners,
                 [&](int owner, const Region& box) { in_sheet0[owner] = sheet0_directions(level, box); });
    Grid<glm::dvec3> grid(region.width, region.height);
    const auto rotate_from_owner = [&](std::int64_t x, std::int64_t z, const SheetVertex& owner) {
        grid.data()[region.index(x, z)] =
            sheet_rotation(owner.sheet) *
            in_sheet0[owner.sheet].data()[owners[owner.sheet].index(owner.i, owner.j)];
    };
    for_each_node(clipped(region, sheet_side(level)), [&](std::int64_t x, std::int64_t z) {
        rotate_from_owner(x, z, {sheet, x, z});
    });
    for_each_ghost(level, sheet, region, rotate_from_owner);
    return grid;
}

double mean_edge_angle(int level) {
    // The side of 20 equilateral triangles with the area of the unit sphere.
    constexpr double level0_edge_angle = 1.2046;
    return std::ldexp(level0_edge_angle, -level);
}

glm::dmat3 east_north_up(const glm::dvec3& direction) {
    const glm::dvec3 up = math::normalize(direction);
    const glm::dvec3 east =
        up.x == 0 && up.z == 0 ? glm::dvec3(1, 0, 0) : math::normalize(glm::dvec3(up.z, 0, -up.x));
    return {east, math::cross(up, east), up};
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
