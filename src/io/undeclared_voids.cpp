#include "io/undeclared_voids.h"

#include "asset/bands.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace tafoni::io {
namespace {

/// A grid with fewer distinct values is probably typed by hand, so a lone peak in it is not an outlier.
constexpr std::size_t min_distinct_values = 32;
/// Only this many of the lowest distinct values, and of the highest, can be outliers.
constexpr std::size_t max_outliers_per_end = 3;

/// Sets -9999 and similar values to no-data, unless real heights come close to them.
void mark_customary_no_data(Dem& dem, const Context& context) {
    constexpr std::array<float, 4> customary_values = {-9999, -99999, -32768, 32767};
    constexpr float huge_value = 1e30F;
    // A sea floor may reach -9999 m, but it does not jump there by this much.
    constexpr float min_jump = 500;

    const auto is_suspect = [&](float value) {
        return std::abs(value) >= huge_value ||
               std::find(customary_values.begin(), customary_values.end(), value) != customary_values.end();
    };
    if (!find_sample(context, dem.values, is_suspect)) return;
    float low = std::numeric_limits<float>::max();
    float high = -low;
    for_each_sample(context, dem.values, [&](float value) {
        if (is_suspect(value)) return;
        low = std::min(low, value);
        high = std::max(high, value);
    });

    std::optional<float> no_data_value;
    for_each_sample(context, dem.values, [&](float& value) {
        if (!is_suspect(value) || (value > low - min_jump && value < high + min_jump)) return;
        no_data_value = value;
        value = no_data;
    });
    if (no_data_value)
        dem.notes.push_back(fmt::format("Values of {} were taken as no-data.", *no_data_value));
}

/// The lowest distinct values for std::less, or the highest for std::greater, most extreme first. Returns at
/// most `min_distinct_values`.
template <class Order>
std::vector<float> extreme_values(const Grid<float>& values, const Context& context) {
    std::set<float, Order> extremes;
    for_each_sample(context, values, [&](float value) {
        if (std::isnan(value) ||
            (extremes.size() == min_distinct_values && !Order()(value, *extremes.rbegin())))
            return;
        extremes.insert(value);
        if (extremes.size() > min_distinct_values) extremes.erase(std::prev(extremes.end()));
    });
    return {extremes.begin(), extremes.end()};
}

/// The largest difference between neighbours that both lie from `low` to `high`.
float largest_step(const Grid<float>& values, float low, float high, const Context& context) {
    float largest = 0;
    const auto compare = [&](float a, float b) {
        if (a >= low && a <= high && b >= low && b <= high) largest = std::max(largest, std::abs(a - b));
    };
    for (int row = 0; row < values.height(); ++row) {
        throw_if_stopped(context);
        for (int column = 0; column < values.width(); ++column) {
            compare(values(column, row), values(std::max(column - 1, 0), row));
            compare(values(column, row), values(column, std::max(row - 1, 0)));
        }
    }
    return largest;
}

/// Finds extreme values that probably mean no-data. Such a value is an impossible height, or is separated
/// from the other values by a gap much larger than any step between neighbouring samples of the terrain.
std::vector<float> find_outliers(const Dem& dem, const Context& context) {
    constexpr double gap_in_steps = 3;  // The least gap, in multiples of the terrain's `largest_step`.
    constexpr double max_plausible_height = 12000;  // In metres, like the other limits below.
    constexpr double impossible_height = 30000;
    constexpr int max_land_height = 9000;
    constexpr int min_gap_for_land_height = 500;
    constexpr int min_gap_otherwise = 200;
    const std::vector<float> lows = extreme_values<std::less<>>(dem.values, context);
    const std::vector<float> highs = extreme_values<std::greater<>>(dem.values, context);
    const auto metres = [&](float value) { return value * dem.scale + dem.offset; };
    // Whether `value` is no-data, given the `next` distinct value towards the middle of the range.
    const auto is_outlier = [&](float value, float next) {
        const float gap = std::abs(next - value);
        if (std::abs(metres(value)) > impossible_height && std::abs(metres(next)) < max_plausible_height)
            return true;
        // An isolated value in the range of land may be real, such as a mesa or the sea below cliffs, so it
        // needs stronger evidence.
        const bool is_land_height = metres(value) >= 0 && metres(value) < max_land_height;
        const double min_gap = is_land_height ? min_gap_for_land_height : min_gap_otherwise;
        if (lows.size() < min_distinct_values || gap * std::abs(dem.scale) < min_gap) return false;
        if (is_land_height && dem.declares_no_data) return false;
        // A plausible height that covers most of the grid is a sea floor or a plain.
        const bool is_common =
            2 * count_samples(context, dem.values, [&](float each) { return each == value; }) >
            dem.values.size();
        return (!is_common || std::abs(metres(value)) > max_plausible_height) &&
               gap > gap_in_steps * largest_step(dem.values, lows[max_outliers_per_end],
                                                 highs[max_outliers_per_end], context);
    };
    std::vector<float> outliers;
    // At each end, find the innermost outlier. Every value beyond it is one too.
    for (const std::vector<float>* extremes : {&lows, &highs}) {
        std::size_t count = std::min(max_outliers_per_end, std::max<std::size_t>(extremes->size(), 1) - 1);
        while (count > 0 && !is_outlier((*extremes)[count - 1], (*extremes)[count])) --count;
        outliers.insert(outliers.end(), extremes->begin(), extremes->begin() + count);
    }
    return outliers;
}

}  // namespace

void mark_undeclared_voids(Dem& dem, ReadState& state) {
    mark_customary_no_data(dem, state.context);
    // Trust a file that Tafoni wrote. It declares its no-data, and may have a real plateau far above the
    // rest.
    if (dem.is_own_export) return;
    for (const float no_data_value : find_outliers(dem, state.context)) {
        transform_samples(state.context, dem.values,
                          [&](float value) { return value == no_data_value ? no_data : value; });
        dem.notes.push_back(
            fmt::format("Values of {} lie far from all others, and were taken as no-data.", no_data_value));
        state.note_misreading_in_v0_1(fmt::format("it took voids of {} for heights", no_data_value));
    }
}

}  // namespace tafoni::io
