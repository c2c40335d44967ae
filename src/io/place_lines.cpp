// Converts paths and outlines from a GIS file's map coordinates (x east, y north, in any unit) to world
// coordinates (X east, Y up, Z south, in metres). There are two methods:
//  1. If the lines belong on a georeferenced terrain (`state.ground`), they are reprojected into its
//     coordinate system and passed through the inverse of its georeference, so that the two line up.
//  2. Otherwise they are scaled about their centre, by the true size of one map unit there.
//
// A recipe is the saved settings of a run. Recipes saved by Tafoni 0.1 (`state.is_revision_1`) never use
// method 1. `state.is_portable` is cleared when another version of Tafoni or PROJ could give another result.
// In messages, "it" is the file.
#include "core/vector_math.h"
#include "gis/ground_cell.h"
#include "io/figure_readers.h"
#include "io/map_frame.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tafoni::io {
namespace {

using OptionalSystem = std::optional<gis::CoordinateSystem>;
using Points2d = std::vector<glm::dvec2>;

bool could_be_degrees(const Points2d& positions) {
    return std::ranges::all_of(positions, [](const glm::dvec2& position) {
        return std::abs(position.x) <= 360 && std::abs(position.y) <= 90;
    });
}

/// Whether the bounding box of the positions, given as world X and Z, overlaps the terrain.
bool overlaps_terrain(const Points2d& positions, const Heightfield& terrain) {
    const auto [low, high] = bounds_of({&positions, 1});
    const glm::dvec2 size =
        glm::dvec2(terrain.heights.width(), terrain.heights.height()) * terrain.place.spacing;
    const glm::dvec2& corner = terrain.place.origin;
    const glm::dvec2 gap = glm::max(corner - high, low - (corner + size));
    return gap.x <= 0 && gap.y <= 0;
}

/// Method 1. If the lines or the terrain have no known coordinate system, this is a guess that both use the
/// same one. The guess is dropped if the lines then miss the terrain: the positions are left unchanged, and
/// the result is false.
bool align_with_terrain(Points2d& positions, const OptionalSystem& system, ReadState& state) {
    assert(state.ground && state.ground->place.map);
    const Heightfield& terrain = *state.ground;
    const MapFrame& frame = *terrain.place.map;
    bool is_reprojected = false;
    // The positions in world X and Z, reprojected from the system `from` first if it is given.
    const auto to_world = [&](const OptionalSystem& from) {
        Points2d on_map = positions;
        is_reprojected = from && !(from->epsg && from->epsg == frame.epsg());
        if (is_reprojected) gis::reproject(on_map, *from, *frame.system);
        for (glm::dvec2& position : on_map) position = frame.from_map(position);
        return on_map;
    };
    const bool are_both_systems_known = has_datum(system) && frame.has_datum();
    Points2d in_world = to_world(are_both_systems_known ? system : std::nullopt);
    // Positions with no system that miss the terrain get a second try, as longitude and latitude.
    if (!system && !overlaps_terrain(in_world, terrain) && frame.has_datum() && could_be_degrees(positions))
        in_world = to_world(gis::wgs84());
    if (!are_both_systems_known && !overlaps_terrain(in_world, terrain)) return false;
    if (std::ranges::any_of(in_world, [](const glm::dvec2& position) { return std::isnan(position.x); }))
        reject("It lies in {}, and has no place in the ground's {}. Give files of one place.",
               system.value_or(gis::wgs84()).name, frame.system.value_or(gis::CoordinateSystem()).name);
    positions = std::move(in_world);
    state.notes.emplace_back("It was placed on the ground by its map coordinates.");
    state.is_portable = state.is_portable && !is_reprojected;
    return true;
}

/// Method 2. Returns false if the map was in true metres already, so that only y had to be negated.
bool scale_to_metres(Points2d& positions, const gis::CoordinateSystem& system, ReadState& state) {
    const auto [low, high] = bounds_of({&positions, 1});
    const glm::dvec2 middle = (low + high) / 2.0;
    const bool in_degrees = system.kind == gis::CoordinateSystem::Kind::geographic;
    if (in_degrees && !(std::abs(middle.y * system.unit) < 90))
        reject("It is in degrees, but lies at latitude {}. Correct its coordinate system.", middle.y);
    // The true size and shape of a square of one map unit.
    const gis::GroundCell unit_square = gis::ground_cell(system, middle, {1, 0}, {0, -1});
    for (glm::dvec2& position : positions) position.y = 0 - position.y;  // Unlike -y, this never gives -0.
    if (unit_square.size == Extent<double>{1} && unit_square.skew == 0 && !unit_square.is_mirrored)
        return false;

    // position = new_centre + scale * shear(position - old_centre). Lines in degrees are centred on the
    // origin. For other lines the centre is converted to metres, except in a Tafoni 0.1 recipe, whose saved
    // position may rely on the unconverted value.
    const glm::dvec2 old_centre = {middle.x, 0 - middle.y};
    const glm::dvec2 new_centre = old_centre * (in_degrees ? 0 : state.is_revision_1 ? 1 : system.unit);
    const glm::dvec2 scale = {unit_square.is_mirrored ? -unit_square.size.width : unit_square.size.width,
                              unit_square.size.height};
    for (glm::dvec2& position : positions) {
        const glm::dvec2 offset = position - old_centre;
        position = new_centre + glm::dvec2(offset.x + unit_square.skew * offset.y, offset.y) * scale;
    }
    // Adding 0.0 turns -0 into 0 for printing.
    state.notes.push_back(
        fmt::format("It was turned from {} into true metres, with its middle at {:.0f},{:.0f}.",
                    in_degrees ? "degrees" : system.name, new_centre.x + 0.0, new_centre.y + 0.0));
    state.note_misreading_in_v0_1(fmt::format("it took the coordinates of {} for true metres", system.name));
    state.is_portable = false;
    return true;
}

}  // namespace

// GeoJSON with no coordinate system should be in degrees, but people also type it by hand in metres. Typed
// coordinates lie near the origin and have few decimals, so degrees are assumed only if neither is the case.
// The decimals are not tested for a small shape.
bool seems_in_degrees(const Points2d& positions, double max_degrees) {
    const auto [low, high] = bounds_of({&positions, 1});
    const double size = math::distance(low, high);
    const auto has_over_3_decimals = [](const glm::dvec2& position) {
        return std::abs(position.x * 1e3 - std::floor(position.x * 1e3 + 0.5)) > 1e-6;
    };
    const double distance_from_origin = math::length(glm::clamp(glm::dvec2(0), low, high));
    return could_be_degrees(positions) && size < max_degrees && distance_from_origin > std::max(size, 1.0) &&
           (size < max_path_degrees || std::ranges::any_of(positions, has_over_3_decimals));
}

bool lies_on_terrain(const glm::dvec2& on_map, const ReadState& state) {
    const MapFrame* frame = state.ground && !state.is_revision_1 ? state.ground->place.map.get() : nullptr;
    return frame && frame->has_datum() && overlaps_terrain({frame->from_map(on_map)}, *state.ground);
}

bool convert_lines_to_world(std::span<gis::MapLine> lines, OptionalSystem system, double max_degrees,
                            ReadState& state) {
    Points2d positions;
    for (const gis::MapLine& line : lines) positions.insert(positions.end(), line.begin(), line.end());
    // Tafoni names the coordinate system after itself when it exports lines in world coordinates.
    const bool can_align = state.ground && state.ground->place.map && !(system && system->name == "Tafoni");
    bool is_transformed = can_align && !state.is_revision_1 && align_with_terrain(positions, system, state);
    if (can_align && state.is_revision_1) state.is_portable = false;
    if (!is_transformed) {
        if (!system && seems_in_degrees(positions, max_degrees)) {
            // Tafoni 0.1 assumed metres. Its recipes still do, unless the shape would then be under a metre
            // across.
            state.is_portable = false;
            if (!state.is_revision_1 || seems_in_degrees(positions, max_path_degrees)) system = gis::wgs84();
        }
        if (!system && could_be_degrees(positions))
            state.notes.emplace_back("Its coordinates were taken as metres, not degrees.");
        is_transformed = scale_to_metres(positions, system.value_or(gis::CoordinateSystem()), state);
    }
    const double height_unit = system ? system->likely_height_unit() : 1;
    // Write the results back as (X, height, Z).
    auto position = positions.begin();
    for (gis::MapLine& line : lines) {
        for (glm::dvec3& point : line) point = on_ground(*position++, point.z * height_unit);
    }
    assert(position == positions.end());
    return !is_transformed;
}

}  // namespace tafoni::io
