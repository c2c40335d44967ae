#include "io/survey_heights.h"

#include "asset/bands.h"
#include "io/fill_voids.h"
#include "io/undeclared_voids.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tafoni::io {
namespace {

constexpr Range default_range = {0, 1000};

double chosen_unit(Survey& survey, std::optional<HeightUnit> given) {
    if (given) return std::array{1.0, gis::foot, gis::survey_foot}[static_cast<int>(*given)];
    const double unit = height_unit_of(survey);
    const bool is_odd_map =
        survey.map && survey.map->system && !survey.map->is_geographic() && survey.map->system->unit != 1;
    if (unit == 1 && is_odd_map && !survey.height_unit && !survey.map->system->height_unit)
        survey.notes.emplace_back(
            "The heights name no unit, and were taken as metres; set it with --height-unit.");
    if (unit == 1) return unit;
    survey.notes.push_back(
        survey.height_unit || survey.map->system->height_unit
            ? fmt::format("Heights in units of {:.7g} m were turned into metres.", unit)
            : "The heights name no unit; they were taken as feet, like the map, and turned into "
              "metres. If they are metres, give --height-unit m.");
    return unit;
}

/// Surveys of moons and planets often hold the distance from the centre.
void subtract_radius(Survey& survey, Intake& intake) {
    constexpr double greatest_relief = 0.05;
    if (!survey.map || !survey.map->is_on_body()) return;
    const double radius = survey.map->system->ellipsoid.radius;
    const auto is_height = [&](float value) {
        return std::abs((value * survey.scale + survey.offset) / radius - 1) > greatest_relief;
    };
    if (find_sample(intake.context, survey.values, is_height)) return;
    survey.offset -= radius;
    survey.notes.push_back(
        fmt::format("Its values are radii, so the body's own of {:.0f} m was taken off.", radius));
    intake.corrections.emplace_back("it took distances from the centre for heights");
}

}  // namespace

double height_unit_of(const Survey& survey) {
    return survey.height_unit.value_or(
        survey.map && survey.map->system ? survey.map->system->likely_height_unit() : 1);
}

void convert_to_metres(Survey& survey, const std::optional<Range>& given, std::optional<HeightUnit> unit,
                       Intake& intake) {
    survey.notes.insert(survey.notes.end(), survey.height_notes.begin(), survey.height_notes.end());
    // Terrain tools export floats from 0 to 1.
    const auto beyond_unit = [](float value) { return value < 0 || value > 1; };
    if (!survey.white && !find_sample(intake.context, survey.values, beyond_unit)) {
        if (given) {
            survey.white = 1;
        } else {
            survey.notes.emplace_back(
                "Its numbers lie from 0 to 1, and were taken as metres; scale them with --input-range.");
        }
    }
    if (survey.white) {
        const Range range = given.value_or(default_range);
        transform_samples(intake.context, survey.values, [&](float value) {
            return static_cast<float>(range.low + (range.high - range.low) * value / *survey.white);
        });
        if (unit)
            survey.notes.emplace_back("The file holds shades, not heights, so --height-unit was not used.");
        if (given) return;
        survey.notes.push_back(
            fmt::format("Black and white were taken as {} and {} m; set them with --input-range.", range.low,
                        range.high));
        return;
    }
    if (given)
        survey.notes.emplace_back("The file holds heights, not shades, so --input-range was not used.");
    const double metres = chosen_unit(survey, unit);
    survey.scale *= metres;
    survey.offset *= metres;
    void_undeclared_marks(survey, intake);
    subtract_radius(survey, intake);
    if (survey.scale == 1 && survey.offset == 0) return;
    transform_samples(intake.context, survey.values,
                      [&](float value) { return static_cast<float>(value * survey.scale + survey.offset); });
}

std::size_t fill_voids(Survey& survey, const Intake& intake) {
    Grid<float>& heights = survey.values;
    const std::size_t voids =
        count_samples(intake.context, heights, [](float height) { return !std::isfinite(height); });
    if (voids == 0) return 0;
    if (voids == heights.size())
        reject("Every sample is no-data or transparent. Export a place that has heights.");
    intake.require_room(filling_bytes_per_sample * static_cast<double>(heights.size()));
    transform_samples(intake.context, heights,
                      [](float height) { return std::isinf(height) ? no_data : height; });
    fill_voids(heights, intake.context);
    survey.notes.push_back(
        fmt::format("{} of {} samples had no data and were filled smoothly.", voids, heights.size()));
    return voids;
}

}  // namespace tafoni::io
