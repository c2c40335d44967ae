#include "fill/size_choice.h"

#include "core/fail.h"
#include "core/math.h"
#include "core/text.h"
#include "fill/crowding.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>

namespace tafoni::fill {
namespace {

/// Empirical constants for one number of dimensions, measured by running fillings until they halted.
struct PackingConstants {
    /// Above this exponent the gaps would have a lower fractal dimension than the shapes' own boundaries.
    /// Segments have no such bound, so their limit only keeps sizes within the range of doubles.
    double exponent_limit;
    /// The value of c - 1 at which a filling of balls (segments, circles or spheres) halts.
    double halting_excess;
    /// Other shapes, and shapes that keep a gap, halt sooner, at
    ///
    ///     c - 1 = halting_excess * fullness^fullness_power * solidity^solidity_power / (1 + gap_cost * gap).
    ///
    /// Fullness and solidity are the fractions of its bounding ball and convex hull that a shape fills.
    double fullness_power;
    double solidity_power;
    double gap_cost;
    /// The fraction of `halting_excess` that is used by default.
    double default_tightness;
    /// Limits the first shape's bounding radius, as a fraction of the half-side of a square or cube with the
    /// container's area or volume.
    double first_radius_fraction;
};

constexpr std::array<PackingConstants, 3> packing_by_dimension = {{
    {.exponent_limit = 4,
     .halting_excess = 1.8,
     .fullness_power = 0,
     .solidity_power = 0,
     .gap_cost = 3,
     .default_tightness = 0.28,
     .first_radius_fraction = 0.12},
    {.exponent_limit = 2,
     .halting_excess = 0.5,
     .fullness_power = 0.25,
     .solidity_power = 0.9,
     .gap_cost = 3.5,
     .default_tightness = 0.6,
     .first_radius_fraction = 0.31},
    {.exponent_limit = 1.5,
     .halting_excess = 0.22,
     .fullness_power = 0.2,
     .solidity_power = 0.6,
     .gap_cost = 5,
     .default_tightness = 0.6,
     .first_radius_fraction = 0.37},
}};

/// The first shape's bounding radius is also limited to this fraction of the container's inradius (the radius
/// of the largest ball that fits).
constexpr double first_inradius_fraction = 0.55;
/// Late in a filling, at most this fraction of the free space may be too narrow for the next shape.
constexpr double late_narrow_fraction = 0.2;
/// A part of the container is too narrow for a shape whose radius exceeds this fraction of the local
/// thickness (the radius of the largest ball that fits there).
constexpr double narrow_radius_fraction = 0.75;
constexpr double max_first_index = 1e10;
constexpr std::int64_t default_count = 10000;
constexpr double max_advised_count = 1e6;
/// The search for a count stops here.
constexpr double count_search_limit = 1e30;
/// The smallest size allowed, as a multiple of the rounding margin.
constexpr double min_size_in_margins = 16;
/// Peak memory use while placing, including the random trial positions that are held at once.
constexpr double placing_bytes_per_ball = 100;
constexpr double placing_bytes_per_shape = 150;

const PackingConstants& packing_of(const FillProblem& problem) {
    assert(problem.dimensions >= 1 && problem.dimensions <= 3);
    return packing_by_dimension[problem.dimensions - 1];
}

SizeLaw law_with(const FillProblem& problem, double exponent, double first_index) {
    return {problem.dimensions, problem.container.measure, exponent, first_index};
}

/// Rounds to three significant digits. Callers pick the direction that keeps an advised value acceptable.
double round_to_3_digits(double value, double (*round_whole)(double)) {
    const double unit = math::pow(10, std::floor(math::log(value) / math::log(10)) - 2);
    return round_whole(value / unit) * unit;
}

double floor_to_3_digits(double value) {
    return round_to_3_digits(value, [](double x) { return std::floor(x); });
}

double ceil_to_3_digits(double value) {
    return round_to_3_digits(value, [](double x) { return std::ceil(x); });
}

/// The exponent that lies the fraction `tightness` of the way from 1 to the halting exponent. It is rounded
/// to hundredths, and is at least 1.01.
double exponent_for_tightness(const FillProblem& problem, double tightness) {
    return (100 + std::max(std::floor(100 * (max_feasible_exponent(problem) - 1) * tightness + 0.5), 1.0)) /
           100;
}

/// Rounds c down so that c - 1 keeps two significant digits, with two to five decimals. The result stays
/// above 1.
double truncated_exponent(double exponent) {
    double decimal_scale = 100;
    while ((exponent - 1) * decimal_scale < 10 && decimal_scale < 1e5) decimal_scale *= 10;
    return std::max(std::floor(exponent * decimal_scale), decimal_scale + 1) / decimal_scale;
}

/// The fraction of the container that no ball of this radius can cover.
double narrow_fraction(const Container& container, double radius) {
    const std::vector<double>& thicknesses = container.thicknesses;
    if (thicknesses.empty()) return 0;
    return static_cast<double>(std::ranges::lower_bound(thicknesses, radius) - thicknesses.begin()) /
           static_cast<double>(thicknesses.size());
}

/// Whether shapes become small enough for the container's narrow parts before they have filled its wide ones.
/// At geometrically spaced indices i, this requires
///
///     fraction of the container too narrow for shape i <= allowed * fraction still free,
///
/// where `allowed` falls from 1 at the first shape towards `late_narrow_fraction`. `radius_per_side` converts
/// `SizeLaw::side` to a shape's bounding radius plus its gap.
bool fills_narrow_parts(const FillProblem& problem, const SizeLaw& law, double radius_per_side) {
    constexpr int steps = 60;
    constexpr double growth = 1.25;
    // (index + N) / N, which is sampled geometrically.
    double index_ratio = 1;
    for (int step = 0; step < steps; ++step, index_ratio *= growth) {
        const double index = law.first_index() * (index_ratio - 1);
        const double needed_thickness = law.side(index) * radius_per_side / narrow_radius_fraction;
        const double allowed = late_narrow_fraction + (1 - late_narrow_fraction) / index_ratio;
        if (narrow_fraction(problem.container, needed_thickness) > allowed * (1 - law.coverage(index)))
            return false;
    }
    return true;
}

double requested_exponent(const FillProblem& problem) {
    const FillParams& params = problem.params;
    if (params.fractal_dimension) return problem.dimensions / *params.fractal_dimension;
    if (params.exponent) return *params.exponent;
    return params.tightness ? exponent_for_tightness(problem, *params.tightness) : default_exponent(problem);
}

double choose_exponent(const FillProblem& problem) {
    const FillParams& params = problem.params;
    const double limit = packing_of(problem).exponent_limit;
    const double exponent = requested_exponent(problem);
    if (exponent > 1 && exponent < limit) return exponent;
    const double suggested = default_exponent(problem);
    if (params.fractal_dimension) {
        fail(ErrorKind::bad_value,
             "In {0}D the fractal dimension lies between {1:g} and {0}, and {2} does not. Try "
             "--fractal-dimension {3:.3g}.",
             problem.dimensions, problem.dimensions / limit, *params.fractal_dimension,
             problem.dimensions / suggested);
    }
    fail(ErrorKind::bad_value,
         "In {}D the exponent lies between 1 and {}, and {} does not. Try --exponent {}.", problem.dimensions,
         limit, exponent, suggested);
}

/// Whether every prototype's inscribed ball fits in the container at the size of the first shape.
bool first_may_fit(const FillProblem& problem, const SizeLaw& law) {
    return std::ranges::all_of(problem.prototypes, [&](const Prototype& prototype) {
        return prototype.inscribed.radius * prototype.radius_per_cube_edge * law.side(0) <
               problem.container.inradius;
    });
}

double first_shape_size(const FillProblem& problem, const SizeLaw& law) {
    return law.side(0) * problem.diameter_per_cube_edge().high;
}

/// The first index N that gives the first shape a size of `max_size`. Throws if there is none.
double first_index_for(const FillProblem& problem, double exponent, double max_size) {
    const auto size_at = [&](double first_index) {
        return first_shape_size(problem, law_with(problem, exponent, first_index));
    };
    const double lowest_fitting_index = bisect_first_true(1, max_first_index, [&](double first_index) {
        return first_may_fit(problem, law_with(problem, exponent, first_index));
    });
    if (max_size > size_at(lowest_fitting_index) || max_size < size_at(max_first_index)) {
        fail(ErrorKind::bad_value, "A --max-size of {} m is too {} for a container of this --size. Try {}.",
             max_size, max_size > size_at(lowest_fitting_index) ? "large" : "small",
             first_size_flags(problem, exponent, default_first_index(problem, exponent)));
    }
    return bisect_first_true(1, max_first_index,
                             [&](double first_index) { return size_at(first_index) <= max_size; });
}

/// An upper limit on the shape count, and its reason for the error message.
struct CountLimit {
    double count;
    std::string reason;
};

CountLimit count_limit(const FillProblem& problem, const SizeLaw& law, double margin,
                       const Context& context) {
    const auto budget = static_cast<double>(context.memory_budget);
    const std::array<CountLimit, 3> limits = {{
        {std::floor(budget / (problem.all_balls() ? placing_bytes_per_ball : placing_bytes_per_shape)),
         fmt::format("fit in a --memory of {}", bytes_text(budget))},
        {std::floor(law.index_at(min_size_in_margins * margin / problem.diameter_per_cube_edge().low)) + 1,
         "are large enough for their coordinates to keep apart"},
        {most_fill_shapes, "can be counted"},
    }};
    return std::ranges::min(limits, {}, &CountLimit::count);
}

/// The flag that stops at `count` shapes or sooner, in terms of the stop parameter that the user gave.
std::string stop_flag(const FillProblem& problem, const SizeLaw& law, double count) {
    if (problem.params.coverage) {
        const double coverage = law.coverage(count);
        return fmt::format("--coverage {:.9g}",
                           coverage < 0.5 ? floor_to_3_digits(coverage) : 1 - ceil_to_3_digits(1 - coverage));
    }
    if (problem.params.min_size)
        return fmt::format("--min-size {:.3g}",
                           ceil_to_3_digits(law.side(count - 1) * problem.diameter_per_cube_edge().low));
    return fmt::format("--count {:.0f}", count);
}

double requested_count(const FillProblem& problem, const SizeLaw& law) {
    const FillParams& params = problem.params;
    if (params.coverage) {
        if (*params.coverage <= 0 || *params.coverage >= 1) {
            fail(ErrorKind::bad_value, "The coverage lies between 0 and 1, and {} does not. Try {}.",
                 *params.coverage, stop_flag(problem, law, 10 * default_count));
        }
        return std::ceil(bisect_first_true(
            1, count_search_limit, [&](double count) { return law.coverage(count) >= *params.coverage; }));
    }
    if (!params.min_size) return static_cast<double>(params.count.value_or(default_count));
    const double last = std::floor(law.index_at(*params.min_size / problem.diameter_per_cube_edge().low));
    if (last >= 0) return std::min(last + 1, count_search_limit);
    fail(ErrorKind::bad_value,
         "A --min-size of {} m is more than the first shape's size. Give one under {:.3g}, or a larger "
         "--size.",
         *params.min_size, floor_to_3_digits(law.side(0) * problem.diameter_per_cube_edge().low));
}

}  // namespace

double max_feasible_exponent(const FillProblem& problem) {
    const PackingConstants& packing = packing_of(problem);
    // The hardest shape of a mixture runs out of room first.
    double shape_factor = 1;
    for (const Prototype& prototype : problem.prototypes) {
        shape_factor = std::min(shape_factor, math::pow(prototype.fullness, packing.fullness_power) *
                                                  math::pow(prototype.solidity, packing.solidity_power));
    }
    return 1 + packing.halting_excess * shape_factor / (1 + packing.gap_cost * problem.params.gap);
}

double default_exponent(const FillProblem& problem) {
    const double upper = exponent_for_tightness(problem, packing_of(problem).default_tightness);
    double exponent = upper;
    for (const Prototype& prototype : problem.prototypes)
        exponent = crowding_limited_exponent(problem, prototype, exponent);
    return exponent < upper ? truncated_exponent(exponent) : upper;
}

double default_first_index(const FillProblem& problem, double exponent) {
    double radius_per_side = 0;
    for (const Prototype& prototype : problem.prototypes)
        radius_per_side = std::max(radius_per_side, prototype.radius_per_cube_edge *
                                                        (prototype.bounding_radius + 2 * problem.params.gap));
    const double half_side = math::pow(problem.container.measure, 1.0 / problem.dimensions) / 2;
    const double max_radius = std::min(packing_of(problem).first_radius_fraction * half_side,
                                       first_inradius_fraction * problem.container.inradius);
    return std::ceil(bisect_first_true(1, max_first_index, [&](double first_index) {
        const SizeLaw law = law_with(problem, exponent, first_index);
        return law.side(0) * radius_per_side <= max_radius &&
               fills_narrow_parts(problem, law, radius_per_side);
    }));
}

std::string exponent_flag(const FillProblem& problem, double exponent) {
    if (problem.params.fractal_dimension)
        return fmt::format("--fractal-dimension {:.6g}", problem.dimensions / exponent);
    if (!problem.params.tightness) return fmt::format("--exponent {:.6g}", exponent);
    // A tightness can only select an exponent in whole hundredths, from 1.01 up. A lower exponent must be
    // given directly. The 1e-9 keeps rounding error from losing a hundredth.
    const double hundredths = std::floor(100 * exponent + 1e-9) - 100;
    if (hundredths < 1) return fmt::format("--tightness auto --exponent {:.6g}", exponent);
    return fmt::format("--tightness {:.2f}", hundredths / 100 / (max_feasible_exponent(problem) - 1));
}

std::string first_size_flags(const FillProblem& problem, double exponent, double first_index) {
    const FillParams& params = problem.params;
    const SizeLaw law = law_with(problem, exponent, first_index);
    const std::string start =
        params.max_size ? fmt::format("--max-size {:.3g}", floor_to_3_digits(first_shape_size(problem, law)))
                        : fmt::format("--first-index {:.0f}", std::ceil(first_index));
    // Under this law, the user's coverage or minimum size may mean far too many shapes, or none.
    bool stop_is_sensible = true;
    if (params.coverage) stop_is_sensible = law.coverage(max_advised_count) >= *params.coverage;
    if (params.min_size) {
        const double last = law.index_at(*params.min_size / problem.diameter_per_cube_edge().low);
        stop_is_sensible = last > first_index && last < max_advised_count;
    }
    return stop_is_sensible ? start : fmt::format("{} {}", start, stop_flag(problem, law, default_count));
}

SizeLaw choose_law(const FillProblem& problem) {
    const FillParams& params = problem.params;
    const double exponent = choose_exponent(problem);
    if (params.max_size)
        return law_with(problem, exponent, first_index_for(problem, exponent, *params.max_size));
    return law_with(problem, exponent,
                    params.first_index ? *params.first_index : default_first_index(problem, exponent));
}

std::size_t choose_count(const FillProblem& problem, const SizeLaw& law, double margin,
                         const Context& context) {
    const double count = requested_count(problem, law);
    const CountLimit limit = count_limit(problem, law, margin, context);
    if (count <= limit.count) return static_cast<std::size_t>(count);
    if (limit.count < 1) {
        fail(ErrorKind::bad_value, "No shapes {}. Start larger, or give more --memory.", limit.reason);
    }
    fail(ErrorKind::bad_value, "That takes {}{:.3g} shapes, and only {:.0f} {}. {} would do{}.",
         count < count_search_limit ? "" : "over ", count, limit.count, limit.reason,
         stop_flag(problem, law, limit.count),
         problem.params.coverage ? ", and a higher --exponent covers more" : "");
}

}  // namespace tafoni::fill
