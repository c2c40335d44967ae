#include "io/survey_heights.h"

#include "io/fill_voids.h"
#include "io/input_file.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tafoni::io {
namespace {

constexpr Range default_range = {0, 1000};

/// Voids what the file uses as no-data without saying so.
void void_undeclared_marks(Survey& survey) {
    constexpr std::array<float, 4> customary_marks = {-9999, -99999, -32768, 32767};
    constexpr float beyond_any_height = 1e30F;
    // A seabed may pass through -9999 m, but it does not leap there by this much.
    constexpr float least_leap = 500;

    const auto is_suspect = [&](float value) {
        return std::abs(value) >= beyond_any_height ||
               std::find(customary_marks.begin(), customary_marks.end(), value) != customary_marks.end();
    };
    float low = std::numeric_limits<float>::max();
    float high = -low;
    for (const float value : survey.values) {
        if (is_suspect(value)) continue;
        low = std::min(low, value);
        high = std::max(high, value);
    }

    std::optional<float> mark;
    for (float& value : survey.values) {
        if (!is_suspect(value) || (value > low - least_leap && value < high + least_leap)) continue;
        mark = value;
        value = no_data;
    }
    if (mark) survey.notes.push_back(fmt::format("Values of {} were taken as no-data.", *mark));
}

}  // namespace

void convert_to_metres(Survey& survey, const std::optional<Range>& given) {
    survey.notes.insert(survey.notes.end(), survey.height_notes.begin(), survey.height_notes.end());
    // Terrain tools export floats from 0 to 1.
    const auto beyond_unit = [](float value) { return value < 0 || value > 1; };
    if (!survey.white && std::ranges::none_of(survey.values, beyond_unit)) {
        if (given) {
            survey.white = 1;
        } else {
            survey.notes.emplace_back(
                "Its numbers lie from 0 to 1, and were taken as metres; scale them with --input-range.");
        }
    }
    if (survey.white) {
        const Range range = given.value_or(default_range);
        for (float& value : survey.values) {
            value = static_cast<float>(range.low + (range.high - range.low) * value / *survey.white);
        }
        if (given) return;
        survey.notes.push_back(
            fmt::format("Black and white were taken as {} and {} m; set them with --input-range.", range.low,
                        range.high));
        return;
    }
    if (given)
        survey.notes.emplace_back("The file holds heights, not shades, so --input-range was not used.");
    void_undeclared_marks(survey);
    if (survey.scale == 1 && survey.offset == 0) return;
    for (float& value : survey.values) value = static_cast<float>(value * survey.scale + survey.offset);
}

std::size_t fill_voids(Survey& survey) {
    Grid<float>& heights = survey.values;
    std::replace_if(
        heights.begin(), heights.end(), [](float height) { return std::isinf(height); }, no_data);
    const std::size_t voids =
        std::count_if(heights.begin(), heights.end(), [](float height) { return std::isnan(height); });
    if (voids == 0) return 0;
    if (voids == heights.size())
        reject("Every sample is no-data or transparent. Export a place that has heights.");
    fill_voids(heights);
    survey.notes.push_back(
        fmt::format("{} of {} samples had no data and were filled smoothly.", voids, heights.size()));
    return voids;
}

}  // namespace tafoni::io
