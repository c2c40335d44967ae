#include "io/dem_heights.h"

#include "asset/bands.h"
#include "io/fill_voids.h"
#include "io/undeclared_voids.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tafoni::io {
namespace {

constexpr Range default_shade_range = {0, 1000};  ///< Metres for black and white.

/// Returns metres per unit of height. The user's choice overrides the file's. Adds a note if the unit was
/// guessed or is not metres.
double choose_height_unit(Dem& dem, std::optional<HeightUnit> given) {
    // The array is in the order of `HeightUnit`.
    if (given) return std::array{1.0, gis::foot, gis::survey_foot}[static_cast<int>(*given)];
    const double unit = height_unit_of(dem);
    const bool is_non_metric_map =
        dem.map && dem.map->system && !dem.map->is_geographic() && dem.map->system->unit != 1;
    if (unit == 1 && is_non_metric_map && !dem.height_unit && !dem.map->system->height_unit)
        dem.notes.emplace_back(
            "The heights name no unit, and were taken as metres; set it with --height-unit.");
    if (unit == 1) return unit;
    dem.notes.push_back(
        dem.height_unit || dem.map->system->height_unit
            ? fmt::format("Heights in units of {:.7g} m were turned into metres.", unit)
            : "The heights name no unit; they were taken as feet, like the map, and turned into "
              "metres. If they are metres, give --height-unit m.");
    return unit;
}

/// DEMs of moons and planets often hold the distance from the centre. Subtracts the body's radius if every
/// value is close to it.
void subtract_radius(Dem& dem, ReadState& state) {
    constexpr double max_relief_fraction = 0.05;
    if (!dem.map || !dem.map->has_datum()) return;
    const double radius = dem.map->system->ellipsoid.radius;
    const auto is_far_from_radius = [&](float value) {
        return std::abs((value * dem.scale + dem.offset) / radius - 1) > max_relief_fraction;
    };
    if (find_sample(state.context, dem.values, is_far_from_radius)) return;
    dem.offset -= radius;
    dem.notes.push_back(
        fmt::format("Its values are radii, so the body's own of {:.0f} m was taken off.", radius));
    state.note_misreading_in_v0_1("it took distances from the centre for heights");
}

}  // namespace

double height_unit_of(const Dem& dem) {
    return dem.height_unit.value_or(dem.map && dem.map->system ? dem.map->system->likely_height_unit() : 1);
}

void convert_to_metres(Dem& dem, const std::optional<Range>& shade_range, std::optional<HeightUnit> unit,
                       ReadState& state) {
    dem.notes.insert(dem.notes.end(), dem.height_notes.begin(), dem.height_notes.end());
    // `dem.white` is the value of white in an image, and is empty for a file of heights. Terrain tools export
    // floats from 0 to 1, which are treated as an image if the user gave a range.
    const auto outside_unit_range = [](float value) { return value < 0 || value > 1; };
    if (!dem.white && !find_sample(state.context, dem.values, outside_unit_range)) {
        if (shade_range) {
            dem.white = 1;
        } else {
            dem.notes.emplace_back(
                "Its numbers lie from 0 to 1, and were taken as metres; scale them with --input-range.");
        }
    }
    if (dem.white) {
        const Range range = shade_range.value_or(default_shade_range);
        transform_samples(state.context, dem.values, [&](float value) {
            return static_cast<float>(range.low + (range.high - range.low) * value / *dem.white);
        });
        if (unit)
            dem.notes.emplace_back("The file holds shades, not heights, so --height-unit was not used.");
        if (shade_range) return;
        dem.notes.push_back(
            fmt::format("Black and white were taken as {} and {} m; set them with --input-range.", range.low,
                        range.high));
        return;
    }
    // The values are heights, stored as (height - offset) / scale.
    if (shade_range)
        dem.notes.emplace_back("The file holds heights, not shades, so --input-range was not used.");
    const double metres_per_unit = choose_height_unit(dem, unit);
    dem.scale *= metres_per_unit;
    dem.offset *= metres_per_unit;
    mark_undeclared_voids(dem, state);
    subtract_radius(dem, state);
    if (dem.scale == 1 && dem.offset == 0) return;
    transform_samples(state.context, dem.values,
                      [&](float value) { return static_cast<float>(value * dem.scale + dem.offset); });
}

std::size_t fill_voids(Dem& dem, const ReadState& state) {
    Grid<float>& heights = dem.values;
    const std::size_t voids =
        count_samples(state.context, heights, [](float height) { return !std::isfinite(height); });
    if (voids == 0) return 0;
    if (voids == heights.size())
        reject("Every sample is no-data or transparent. Export a place that has heights.");
    state.check_budget(void_fill_bytes_per_sample * static_cast<double>(heights.size()));
    transform_samples(state.context, heights,
                      [](float height) { return std::isinf(height) ? no_data : height; });
    fill_voids(heights, state.context);
    dem.notes.push_back(
        fmt::format("{} of {} samples had no data and were filled smoothly.", voids, heights.size()));
    return voids;
}

}  // namespace tafoni::io
