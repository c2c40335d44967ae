#include "fill/choices.h"

#include "core/fail.h"
#include "core/math.h"
#include "core/text.h"
#include "fill/crowding.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tafoni::fill {
namespace {

/// Measured by running fillings until they halted.
struct Room {
    /// Beyond this the gaps would have fewer dimensions than the shapes' own boundaries. Segments have no
    /// such bound, and this one keeps their sizes within what doubles can hold.
    double exponent_limit;
    /// c - 1 at which balls halt.
    double halting_excess;
    /// How fast that falls as shapes fill less of their bounding balls and of their hulls, and as they keep
    /// more of a gap.
    double fullness_power;
    double solidity_power;
    double gap_cost;
    /// The share of `halting_excess` that is used by default.
    double usual_tightness;
    /// The first shape's bounding radius, as a share of half the side of a square or cube as large as the
    /// container.
    double first_reach;
};

constexpr std::array<Room, 3> rooms = {{
    {.exponent_limit = 4,
     .halting_excess = 1.8,
     .fullness_power = 0,
     .solidity_power = 0,
     .gap_cost = 3,
     .usual_tightness = 0.28,
     .first_reach = 0.12},
    {.exponent_limit = 2,
     .halting_excess = 0.5,
     .fullness_power = 0.25,
     .solidity_power = 0.9,
     .gap_cost = 3.5,
     .usual_tightness = 0.6,
     .first_reach = 0.31},
    {.exponent_limit = 1.5,
     .halting_excess = 0.22,
     .fullness_power = 0.2,
     .solidity_power = 0.6,
     .gap_cost = 5,
     .usual_tightness = 0.6,
     .first_reach = 0.37},
}};

/// Nor may that radius pass this share of the container's depth.
constexpr double first_depth_share = 0.55;
/// Late in a filling, at most this share of the room that is left may be too narrow for the next shape.
constexpr double late_narrow_share = 0.2;
/// A part is too narrow for a shape whose radius passes this share of its own.
constexpr double narrow_depth_share = 0.75;
constexpr double most_first_index = 1e10;
constexpr std::int64_t usual_count = 10000;
constexpr double most_advised_count = 1e6;
/// Counts are not followed beyond this.
constexpr double countless = 1e30;
/// The smallest size, in margins.
constexpr double least_margins = 16;
/// At the peak, with the darts of the last batch.
constexpr double bytes_per_ball = 100;
constexpr double bytes_per_shape = 150;

const Room& room_of(const Stage& stage) {
    return rooms[stage.dimensions - 1];
}

SizeLaw law_with(const Stage& stage, double exponent, double first_index) {
    return {stage.dimensions, stage.container.measure, exponent, first_index};
}

/// To three figures, away from what was refused.
double rounded(double value, double (*towards)(double)) {
    const double unit = math::pow(10, std::floor(math::log(value) / math::log(10)) - 2);
    return towards(value / unit) * unit;
}

double rounded_down(double value) {
    return rounded(value, [](double x) { return std::floor(x); });
}

double rounded_up(double value) {
    return rounded(value, [](double x) { return std::ceil(x); });
}

/// In hundredths.
double exponent_at(const Stage& stage, double tightness) {
    return (100 + std::max(std::floor(100 * (halting_exponent(stage) - 1) * tightness + 0.5), 1.0)) / 100;
}

/// To two figures of c - 1, and to no more decimals than a message shows.
double shortened(double exponent) {
    double per_unit = 100;
    while ((exponent - 1) * per_unit < 10 && per_unit < 1e5) per_unit *= 10;
    return std::max(std::floor(exponent * per_unit), per_unit + 1) / per_unit;
}

/// The share of the container that no ball of this radius can reach.
double narrow_share(const Container& container, double radius) {
    const std::vector<double>& thicknesses = container.thicknesses;
    if (thicknesses.empty()) return 0;
    return static_cast<double>(std::ranges::lower_bound(thicknesses, radius) - thicknesses.begin()) /
           static_cast<double>(thicknesses.size());
}

/// Whether shapes become small enough for the container's narrow parts before they have filled its wide ones.
/// The first few, being of nearly one size, need the least room to spare.
bool reaches_narrows(const Stage& stage, const SizeLaw& law, double reach_per_side) {
    constexpr int steps = 60;
    constexpr double growth = 1.25;
    double age = 1;
    for (int step = 0; step < steps; ++step, age *= growth) {
        const double index = law.first_index() * (age - 1);
        const double depth = law.side(index) * reach_per_side / narrow_depth_share;
        const double allowed = late_narrow_share + (1 - late_narrow_share) / age;
        if (narrow_share(stage.container, depth) > allowed * (1 - law.coverage(index))) return false;
    }
    return true;
}

double wanted_exponent(const Stage& stage) {
    const FillParams& params = stage.params;
    if (params.fractal_dimension) return stage.dimensions / *params.fractal_dimension;
    if (params.exponent) return *params.exponent;
    return params.tightness ? exponent_at(stage, *params.tightness) : usual_exponent(stage);
}

double choose_exponent(const Stage& stage) {
    const FillParams& params = stage.params;
    const double limit = room_of(stage).exponent_limit;
    const double exponent = wanted_exponent(stage);
    if (exponent > 1 && exponent < limit) return exponent;
    const double usual = usual_exponent(stage);
    if (params.fractal_dimension) {
        fail(ErrorKind::bad_value,
             "In {0}D the fractal dimension lies between {1:g} and {0}, and {2} does not. Try "
             "--fractal-dimension {3:.3g}.",
             stage.dimensions, stage.dimensions / limit, *params.fractal_dimension, stage.dimensions / usual);
    }
    fail(ErrorKind::bad_value,
         "In {}D the exponent lies between 1 and {}, and {} does not. Try --exponent {}.", stage.dimensions,
         limit, exponent, usual);
}

/// Whether every prototype's core could lie in the container, at the size of the first shape.
bool first_may_fit(const Stage& stage, const SizeLaw& law) {
    return std::ranges::all_of(stage.prototypes, [&](const Prototype& prototype) {
        return prototype.core.radius * prototype.scale_per_side * law.side(0) < stage.container.depth;
    });
}

double largest_size(const Stage& stage, const SizeLaw& law) {
    return law.side(0) * stage.size_per_side().high;
}

double first_index_for(const Stage& stage, double exponent, double max_size) {
    const auto size_at = [&](double first_index) {
        return largest_size(stage, law_with(stage, exponent, first_index));
    };
    const double least_index = least_where(1, most_first_index, [&](double first_index) {
        return first_may_fit(stage, law_with(stage, exponent, first_index));
    });
    if (max_size > size_at(least_index) || max_size < size_at(most_first_index)) {
        fail(ErrorKind::bad_value, "A --max-size of {} m is too {} for a container of this --size. Try {}.",
             max_size, max_size > size_at(least_index) ? "large" : "small",
             start_flags(stage, exponent, usual_first_index(stage, exponent)));
    }
    return least_where(1, most_first_index,
                       [&](double first_index) { return size_at(first_index) <= max_size; });
}

/// The most shapes that can be had, and why.
struct Limit {
    double count;
    std::string reason;
};

Limit count_limit(const Stage& stage, const SizeLaw& law, double margin, const Context& context) {
    const auto budget = static_cast<double>(context.memory_budget);
    const std::array<Limit, 3> limits = {{
        {std::floor(budget / (stage.is_round() ? bytes_per_ball : bytes_per_shape)),
         fmt::format("fit in a --memory of {}", bytes_text(budget))},
        {std::floor(law.index_at(least_margins * margin / stage.size_per_side().low)) + 1,
         "are large enough for their coordinates to keep apart"},
        {most_fill_shapes, "can be counted"},
    }};
    return std::ranges::min(limits, {}, &Limit::count);
}

/// The flag that stops at `count` shapes or sooner, in the user's own terms.
std::string stop_flag(const Stage& stage, const SizeLaw& law, double count) {
    if (stage.params.coverage) {
        const double coverage = law.coverage(count);
        return fmt::format("--coverage {:.9g}",
                           coverage < 0.5 ? rounded_down(coverage) : 1 - rounded_up(1 - coverage));
    }
    if (stage.params.min_size)
        return fmt::format("--min-size {:.3g}", rounded_up(law.side(count - 1) * stage.size_per_side().low));
    return fmt::format("--count {:.0f}", count);
}

double wanted_count(const Stage& stage, const SizeLaw& law) {
    const FillParams& params = stage.params;
    if (params.coverage) {
        if (*params.coverage <= 0 || *params.coverage >= 1) {
            fail(ErrorKind::bad_value, "The coverage lies between 0 and 1, and {} does not. Try {}.",
                 *params.coverage, stop_flag(stage, law, 10 * usual_count));
        }
        return std::ceil(
            least_where(1, countless, [&](double count) { return law.coverage(count) >= *params.coverage; }));
    }
    if (!params.min_size) return static_cast<double>(params.count.value_or(usual_count));
    const double last = std::floor(law.index_at(*params.min_size / stage.size_per_side().low));
    if (last >= 0) return std::min(last + 1, countless);
    fail(ErrorKind::bad_value,
         "A --min-size of {} m is more than the first shape's size. Give one under {:.3g}, or a larger "
         "--size.",
         *params.min_size, rounded_down(law.side(0) * stage.size_per_side().low));
}

}  // namespace

double halting_exponent(const Stage& stage) {
    const Room& room = room_of(stage);
    // The hardest shape of a mixture runs out first.
    double ease = 1;
    for (const Prototype& prototype : stage.prototypes) {
        ease = std::min(ease, math::pow(prototype.fullness, room.fullness_power) *
                                  math::pow(prototype.solidity, room.solidity_power));
    }
    return 1 + room.halting_excess * ease / (1 + room.gap_cost * stage.params.gap);
}

double usual_exponent(const Stage& stage) {
    const double most = exponent_at(stage, room_of(stage).usual_tightness);
    double exponent = most;
    for (const Prototype& prototype : stage.prototypes)
        exponent = uncrowded_exponent(stage, prototype, exponent);
    return exponent < most ? shortened(exponent) : most;
}

double usual_first_index(const Stage& stage, double exponent) {
    double reach_per_side = 0;
    for (const Prototype& prototype : stage.prototypes)
        reach_per_side =
            std::max(reach_per_side, prototype.scale_per_side * (prototype.reach + 2 * stage.params.gap));
    const double half_side = math::pow(stage.container.measure, 1.0 / stage.dimensions) / 2;
    const double most_reach =
        std::min(room_of(stage).first_reach * half_side, first_depth_share * stage.container.depth);
    return std::ceil(least_where(1, most_first_index, [&](double first_index) {
        const SizeLaw law = law_with(stage, exponent, first_index);
        return law.side(0) * reach_per_side <= most_reach && reaches_narrows(stage, law, reach_per_side);
    }));
}

std::string steepness_flag(const Stage& stage, double exponent) {
    if (stage.params.fractal_dimension)
        return fmt::format("--fractal-dimension {:.6g}", stage.dimensions / exponent);
    if (!stage.params.tightness) return fmt::format("--exponent {:.6g}", exponent);
    // A tightness gives whole hundredths, and rounding up to one could crowd lace.
    const double hundredths = std::floor(100 * exponent + 1e-9) - 100;
    if (hundredths < 1) return fmt::format("--tightness auto --exponent {:.6g}", exponent);
    return fmt::format("--tightness {:.2f}", hundredths / 100 / (halting_exponent(stage) - 1));
}

std::string start_flags(const Stage& stage, double exponent, double first_index) {
    const FillParams& params = stage.params;
    const SizeLaw law = law_with(stage, exponent, first_index);
    const std::string start = params.max_size
                                  ? fmt::format("--max-size {:.3g}", rounded_down(largest_size(stage, law)))
                                  : fmt::format("--first-index {:.0f}", std::ceil(first_index));
    // A stop in metres or coverage may mean far too many shapes under this law, or none.
    bool stops_well = true;
    if (params.coverage) stops_well = law.coverage(most_advised_count) >= *params.coverage;
    if (params.min_size) {
        const double last = law.index_at(*params.min_size / stage.size_per_side().low);
        stops_well = last > first_index && last < most_advised_count;
    }
    return stops_well ? start : fmt::format("{} {}", start, stop_flag(stage, law, usual_count));
}

SizeLaw choose_law(const Stage& stage) {
    const FillParams& params = stage.params;
    const double exponent = choose_exponent(stage);
    if (params.max_size) return law_with(stage, exponent, first_index_for(stage, exponent, *params.max_size));
    return law_with(stage, exponent,
                    params.first_index ? *params.first_index : usual_first_index(stage, exponent));
}

std::size_t choose_count(const Stage& stage, const SizeLaw& law, double margin, const Context& context) {
    const double count = wanted_count(stage, law);
    const Limit limit = count_limit(stage, law, margin, context);
    if (count <= limit.count) return static_cast<std::size_t>(count);
    if (limit.count < 1) {
        fail(ErrorKind::bad_value, "No shapes {}. Start larger, or give more --memory.", limit.reason);
    }
    fail(ErrorKind::bad_value, "That takes {}{:.3g} shapes, and only {:.0f} {}. {} would do{}.",
         count < countless ? "" : "over ", count, limit.count, limit.reason,
         stop_flag(stage, law, limit.count),
         stage.params.coverage ? ", and a higher --exponent covers more" : "");
}

}  // namespace tafoni::fill
