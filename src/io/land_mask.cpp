#include "io/land_mask.h"

#include "asset/bands.h"

#include <algorithm>
#include <cmath>

namespace tafoni::io {
namespace {

/// Less than this share of a mask is a stray mark, and not its sea.
constexpr double least_sea = 0.02;

/// Of the values that there are. Low is above high if there are none.
Range range_of(const Grid<float>& values, const Context& context) {
    const auto range_in = [&](const Region& band) {
        Range range = {INFINITY, -INFINITY};
        for (const float value : samples_in(values, band)) {
            if (std::isfinite(value))
                range = {std::min<double>(range.low, value), std::max<double>(range.high, value)};
        }
        return range;
    };
    Range whole = {INFINITY, -INFINITY};
    for (const Range& part : map_bands(context, region_of(values), range_in))
        whole = {std::min(whole.low, part.low), std::max(whole.high, part.high)};
    return whole;
}

template <class T, class Predicate>
double share_of(const Grid<T>& grid, const Context& context, const Predicate& holds) {
    return static_cast<double>(count_samples(context, grid, holds)) / static_cast<double>(grid.size());
}

/// Each of these makes the sea -1 and the land 1, if the picture is of its kind.
bool mask_by_opacity(Grid<float>& values, const Context& context) {
    const double clear = share_of(values, context, [](float value) { return !std::isfinite(value); });
    if (clear < least_sea || clear == 1) return false;
    transform_samples(context, values, [](float value) { return std::isfinite(value) ? 1.0F : -1.0F; });
    return true;
}

/// The picture is the size of the values.
bool mask_by_hue(Grid<float>& values, const Image& picture, const Context& context) {
    constexpr int least_blueness = 16;
    const auto is_blue = [](Pixel pixel) {
        return pixel.blue >= pixel.green && pixel.blue > pixel.red + least_blueness;
    };
    const double sea = share_of(picture, context, is_blue);
    if (sea < least_sea || sea == 1) return false;
    parallel_for_samples(context, values, [&](int column, int row) {
        values(column, row) = is_blue(picture(column, row)) ? -1.0F : 1.0F;
    });
    return true;
}

void mask_by_brightness(Grid<float>& values, const Context& context) {
    const Range range = range_of(values, context);
    if (range.low >= range.high) reject("It is all one shade. Paint the land white and the sea black.");
    transform_samples(context, values, [range](float value) {
        return std::isfinite(value)
                   ? static_cast<float>(2 * (value - range.low) / (range.high - range.low) - 1)
                   : -1.0F;
    });
}

/// Returns which part of the picture became land.
std::string_view mask(Survey& survey, bool is_south_first, const Context& context) {
    if (mask_by_opacity(survey.values, context)) return "the opaque part";
    if (survey.colored && survey.colors.size() > 0 && mask_by_hue(survey.values, survey.colors, context)) {
        if (is_south_first) reverse_rows(survey.values);
        return "all that is not blue";
    }
    mask_by_brightness(survey.values, context);
    return "the brighter part";
}

}  // namespace

bool is_painted(const Survey& survey, const Context& context) {
    if (survey.white) return true;
    const auto [low, high] = range_of(survey.values, context);
    const auto is_between = [high = high](float value) { return value > 0 && value < high; };
    return low >= 0 && (high <= 1 || (low == 0 && !find_sample(context, survey.values, is_between)));
}

void convert_to_mask(Survey& survey, bool is_south_first, const Context& context) {
    // A mask has greys only along its coasts. Past this share of it, they may be heights.
    constexpr double most_grey = 0.25;
    const std::string_view land = mask(survey, is_south_first, context);
    const double grey = share_of(survey.values, context, [](float value) { return std::abs(value) < 0.8F; });
    const std::string_view advice =
        grey > most_grey ? " If its greys are heights, give --input-range, such as -8000..8000."
        : survey.colored ? " If its colours are heights, give --legend."
                         : " If that is the sea, invert it.";
    survey.notes.push_back(fmt::format("It was taken as a land mask, with {} as land.{}", land, advice));
}

}  // namespace tafoni::io
