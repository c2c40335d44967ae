#include "io/undeclared_voids.h"

#include "asset/bands.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace tafoni::io {
namespace {

/// So many distinct values show a measured surface. A table that was typed may have one peak on a plain.
constexpr std::size_t surveyed_variety = 32;
/// At each end of the heights.
constexpr std::size_t most_lone_values = 3;

void void_customary_marks(Survey& survey, const Context& context) {
    constexpr std::array<float, 4> customary_marks = {-9999, -99999, -32768, 32767};
    constexpr float beyond_any_height = 1e30F;
    // A seabed may pass through -9999 m, but it does not leap there by this much.
    constexpr float least_leap = 500;

    const auto is_suspect = [&](float value) {
        return std::abs(value) >= beyond_any_height ||
               std::find(customary_marks.begin(), customary_marks.end(), value) != customary_marks.end();
    };
    if (!find_sample(context, survey.values, is_suspect)) return;
    float low = std::numeric_limits<float>::max();
    float high = -low;
    for_each_sample(context, survey.values, [&](float value) {
        if (is_suspect(value)) return;
        low = std::min(low, value);
        high = std::max(high, value);
    });

    std::optional<float> mark;
    for_each_sample(context, survey.values, [&](float& value) {
        if (!is_suspect(value) || (value > low - least_leap && value < high + least_leap)) return;
        mark = value;
        value = no_data;
    });
    if (mark) survey.notes.push_back(fmt::format("Values of {} were taken as no-data.", *mark));
}

/// The first few distinct values in that order.
template <class Order>
std::vector<float> extremes_of(const Grid<float>& values, const Context& context) {
    std::set<float, Order> first;
    for_each_sample(context, values, [&](float value) {
        if (std::isnan(value) || (first.size() == surveyed_variety && !Order()(value, *first.rbegin())))
            return;
        first.insert(value);
        if (first.size() > surveyed_variety) first.erase(std::prev(first.end()));
    });
    return {first.begin(), first.end()};
}

/// Between neighbours that both lie from `low` to `high`.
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

std::vector<float> lone_values(const Survey& survey, const Context& context) {
    constexpr double gap_in_steps = 3;
    constexpr double highest_ground = 12000;
    constexpr double unearthly = 30000;
    const std::vector<float> lows = extremes_of<std::less<>>(survey.values, context);
    const std::vector<float> highs = extremes_of<std::greater<>>(survey.values, context);
    const auto metres = [&](float value) { return value * survey.scale + survey.offset; };
    const auto is_lone = [&](float value, float next) {
        const float gap = std::abs(next - value);
        if (std::abs(metres(value)) > unearthly && std::abs(metres(next)) < highest_ground) return true;
        // The sea below cliffs, a mesa and a roof are all of one height, and that is 0 or more.
        const bool is_land_height = metres(value) >= 0 && metres(value) < 9000;
        const double least_gap = is_land_height ? 500 : 200;
        if (lows.size() < surveyed_variety || gap * std::abs(survey.scale) < least_gap) return false;
        if (is_land_height && survey.declares_no_data) return false;
        // What covers most of the grid at a plausible height is a sea floor or a plain.
        const bool is_common =
            2 * count_samples(context, survey.values, [&](float each) { return each == value; }) >
            survey.values.size();
        return (!is_common || std::abs(metres(value)) > highest_ground) &&
               gap > gap_in_steps * largest_step(survey.values, lows[most_lone_values],
                                                 highs[most_lone_values], context);
    };
    std::vector<float> lone;
    for (const std::vector<float>* end : {&lows, &highs}) {
        std::size_t count = std::min(most_lone_values, std::max<std::size_t>(end->size(), 1) - 1);
        while (count > 0 && !is_lone((*end)[count - 1], (*end)[count])) --count;
        lone.insert(lone.end(), end->begin(), end->begin() + count);
    }
    return lone;
}

}  // namespace

void void_undeclared_marks(Survey& survey, Intake& intake) {
    void_customary_marks(survey, intake.context);
    // Tafoni declares its own voids, and a pad may stand far above all else.
    if (survey.origin) return;
    for (const float mark : lone_values(survey, intake.context)) {
        transform_samples(intake.context, survey.values,
                          [&](float value) { return value == mark ? no_data : value; });
        survey.notes.push_back(
            fmt::format("Values of {} lie far from all others, and were taken as no-data.", mark));
        intake.corrections.push_back(fmt::format("it took voids of {} for heights", mark));
    }
}

}  // namespace tafoni::io
