// From lines on a map to lines in the world.
#include "gis/ground_cell.h"
#include "io/figure_readers.h"
#include "io/map_frame.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace tafoni::io {
namespace {

using System = std::optional<gis::CoordinateSystem>;

bool could_be_degrees(const Loop& places) {
    return std::ranges::all_of(
        places, [](const glm::dvec2& place) { return std::abs(place.x) <= 360 && std::abs(place.y) <= 90; });
}

bool reaches(const Loop& places, const Heightfield& ground) {
    const auto [low, high] = bounds_of({&places, 1});
    const glm::dvec2 size =
        glm::dvec2(ground.heights.width(), ground.heights.height()) * ground.place.spacing;
    const glm::dvec2 gap = glm::max(ground.place.origin - high, low - (ground.place.origin + size));
    return gap.x <= 0 && gap.y <= 0;
}

/// Returns whether the places were moved onto the ground. Without both systems, they are if they reach it.
bool place_on_ground(Loop& places, const System& system, Intake& intake) {
    const Heightfield& ground = *intake.ground;
    const MapFrame& frame = *ground.place.map;
    bool is_reprojected = false;
    const auto moved = [&](const System& from) {
        Loop on_map = places;
        is_reprojected = from && !(from->epsg && from->epsg == frame.epsg());
        if (is_reprojected) gis::reproject(on_map, *from, *frame.system);
        for (glm::dvec2& place : on_map) place = frame.xz_of(place);
        return on_map;
    };
    const bool are_both_known = is_on_body(system) && frame.is_on_body();
    Loop placed = moved(are_both_known ? system : std::nullopt);
    if (!system && !reaches(placed, ground) && frame.is_on_body() && could_be_degrees(places))
        placed = moved(gis::wgs84());
    if (!are_both_known && !reaches(placed, ground)) return false;
    if (std::ranges::any_of(placed, [](const glm::dvec2& place) { return std::isnan(place.x); }))
        reject("It lies in {}, and has no place in the ground's {}. Give files of one place.",
               system.value_or(gis::wgs84()).name, frame.system.value_or(gis::CoordinateSystem()).name);
    places = std::move(placed);
    intake.notes.emplace_back("It was placed on the ground by its map coordinates.");
    intake.is_portable = intake.is_portable && !is_reprojected;
    return true;
}

/// Measures the map at the middle of the places, as a survey's is. Returns whether that changed their shape.
bool place_alone(Loop& places, const gis::CoordinateSystem& system, Intake& intake) {
    const auto [low, high] = bounds_of({&places, 1});
    const glm::dvec2 middle = (low + high) / 2.0;
    const bool in_degrees = system.kind == gis::CoordinateSystem::Kind::geographic;
    if (in_degrees && !(std::abs(middle.y * system.unit) < 90))
        reject("It is in degrees, but lies at latitude {}. Correct its coordinate system.", middle.y);
    const gis::GroundCell cell = gis::ground_cell(system, middle, {1, 0}, {0, -1});
    for (glm::dvec2& place : places) place.y = 0 - place.y;
    if (cell.size == Extent<double>{1} && cell.skew == 0 && !cell.is_mirrored) return false;

    // A recipe of revision 1 may have an --at that was chosen for the map's own numbers.
    const glm::dvec2 pivot = {middle.x, 0 - middle.y};
    const glm::dvec2 anchor = pivot * (in_degrees ? 0 : intake.is_revision_1 ? 1 : system.unit);
    const glm::dvec2 scale = {cell.is_mirrored ? -cell.size.width : cell.size.width, cell.size.height};
    for (glm::dvec2& place : places) {
        const glm::dvec2 offset = place - pivot;
        place = anchor + glm::dvec2(offset.x + cell.skew * offset.y, offset.y) * scale;
    }
    intake.notes.push_back(
        fmt::format("It was turned from {} into true metres, with its middle at {:.0f},{:.0f}.",
                    in_degrees ? "degrees" : system.name, anchor.x + 0.0, anchor.y + 0.0));
    intake.corrections.push_back(fmt::format("it took the coordinates of {} for true metres", system.name));
    intake.is_portable = false;
    return true;
}

}  // namespace

// GeoJSON with no system is in degrees by its standard, but people also type it in metres, which then start
// near the origin and have few decimals.
bool seems_in_degrees(const Loop& places, double widest_degrees) {
    const auto [low, high] = bounds_of({&places, 1});
    const double size = glm::distance(low, high);
    const auto is_precise = [](const glm::dvec2& place) {
        return std::abs(place.x * 1e3 - std::floor(place.x * 1e3 + 0.5)) > 1e-6;
    };
    return could_be_degrees(places) && size < widest_degrees &&
           glm::length(glm::clamp(glm::dvec2(0), low, high)) > std::max(size, 1.0) &&
           (size < widest_path_degrees || std::ranges::any_of(places, is_precise));
}

bool lies_on_ground(const glm::dvec2& on_map, const Intake& intake) {
    const MapFrame* frame = intake.ground && !intake.is_revision_1 ? intake.ground->place.map.get() : nullptr;
    return frame && frame->is_on_body() && reaches({frame->xz_of(on_map)}, *intake.ground);
}

bool place_lines(std::span<gis::MapLine> lines, System system, double widest_degrees, Intake& intake) {
    Loop places;
    for (const gis::MapLine& line : lines) places.insert(places.end(), line.begin(), line.end());
    // What Tafoni wrote on no map is in the world already.
    const bool has_ground =
        intake.ground && intake.ground->place.map && !(system && system->name == "Tafoni");
    // In revision 1, only --at put lines on a ground.
    bool is_moved = has_ground && !intake.is_revision_1 && place_on_ground(places, system, intake);
    if (has_ground && intake.is_revision_1) intake.is_portable = false;
    if (!is_moved) {
        if (!system && seems_in_degrees(places, widest_degrees)) {
            // Revision 1 took it for metres, and only a tiny figure is sure not to be.
            intake.is_portable = false;
            if (!intake.is_revision_1 || seems_in_degrees(places, widest_path_degrees)) system = gis::wgs84();
        }
        if (!system && could_be_degrees(places))
            intake.notes.emplace_back("Its coordinates were taken as metres, not degrees.");
        is_moved = place_alone(places, system.value_or(gis::CoordinateSystem()), intake);
    }
    const double height_unit = system ? system->likely_height_unit() : 1;
    auto place = places.begin();
    for (gis::MapLine& line : lines) {
        for (glm::dvec3& point : line) point = on_ground(*place++, point.z * height_unit);
    }
    return !is_moved;
}

}  // namespace tafoni::io
