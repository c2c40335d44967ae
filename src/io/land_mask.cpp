#include "io/land_mask.h"

#include <algorithm>
#include <cmath>

namespace tafoni::io {
namespace {

/// Less than this share of a mask is a stray mark, and not its sea.
constexpr double least_sea = 0.02;

/// Of the values that there are. Low is above high if there are none.
Range range_of(const Grid<float>& values) {
    Range range = {INFINITY, -INFINITY};
    for (const float value : values) {
        if (std::isfinite(value))
            range = {std::min<double>(range.low, value), std::max<double>(range.high, value)};
    }
    return range;
}

double share_of(const Grid<float>& values, bool (*holds)(float)) {
    return static_cast<double>(std::ranges::count_if(values, holds)) / static_cast<double>(values.size());
}

/// Each of these makes the sea -1 and the land 1, if the picture is of its kind.
bool mask_by_opacity(Grid<float>& values) {
    const double clear = share_of(values, [](float value) { return !std::isfinite(value); });
    if (clear < least_sea || clear == 1) return false;
    for (float& value : values) value = std::isfinite(value) ? 1.0F : -1.0F;
    return true;
}

bool mask_by_hue(Grid<float>& values, const Image& picture) {
    constexpr int least_blueness = 16;
    Grid<float> mask(picture.width(), picture.height());
    std::ranges::transform(picture, mask.begin(), [](Pixel pixel) {
        return pixel.blue >= pixel.green && pixel.blue > pixel.red + least_blueness ? -1.0F : 1.0F;
    });
    const double sea = share_of(mask, [](float value) { return value < 0; });
    if (sea < least_sea || sea == 1) return false;
    values = std::move(mask);
    return true;
}

void mask_by_brightness(Grid<float>& values) {
    const auto [low, high] = range_of(values);
    if (low >= high) reject("It is all one shade. Paint the land white and the sea black.");
    for (float& value : values)
        value = std::isfinite(value) ? static_cast<float>(2 * (value - low) / (high - low) - 1) : -1.0F;
}

/// Returns which part of the picture became land.
std::string_view mask(Survey& survey, bool is_south_first) {
    if (mask_by_opacity(survey.values)) return "the opaque part";
    if (survey.colored && survey.colors.size() > 0 && mask_by_hue(survey.values, survey.colors)) {
        if (is_south_first) reverse_rows(survey.values);
        return "all that is not blue";
    }
    mask_by_brightness(survey.values);
    return "the brighter part";
}

}  // namespace

bool is_painted(const Survey& survey) {
    const auto [low, high] = range_of(survey.values);
    const auto is_between = [high = high](float value) { return value > 0 && value < high; };
    return survey.white ||
           (low >= 0 && (high <= 1 || (low == 0 && std::ranges::none_of(survey.values, is_between))));
}

void convert_to_mask(Survey& survey, bool is_south_first) {
    // A mask has greys only along its coasts. Past this share of it, they may be heights.
    constexpr double most_grey = 0.25;
    const std::string_view land = mask(survey, is_south_first);
    const double grey = share_of(survey.values, [](float value) { return std::abs(value) < 0.8F; });
    const std::string_view advice =
        grey > most_grey ? " If its greys are heights, give --input-range, such as -8000..8000."
        : survey.colored ? " If its colours are heights, give --legend."
                         : " If that is the sea, invert it.";
    survey.notes.push_back(fmt::format("It was taken as a land mask, with {} as land.{}", land, advice));
}

}  // namespace tafoni::io
