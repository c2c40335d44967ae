// Hard-core sampling rejects candidates that overlap larger ones or each other, and small ones most often,
// which would flatten the power law. Each class predicts its losses and oversamples to make up for them.
//
// Terms used below:
//   - A measure is an area in 2D, or a volume in 3D.
//   - A point is free if a candidate centred there would touch no object of an earlier class.
//   - The rivals of a candidate are the candidates of its own class that overlap it.
//   - A round is a further class with the same sizes, which fills gaps that the previous one left.
#include "scatter/size_classes.h"

#include "core/math.h"

#include <cassert>
#include <cmath>

namespace tafoni::scatter {
namespace {

/// The limit on the mean number of rivals. A class that would need more is split in two by size, up to
/// `max_halvings` times. If that is not enough, it is sampled in up to `max_rounds` rounds.
constexpr double max_rivals = 1.6;
constexpr int max_halvings = 2;
constexpr int max_rounds = 2;
/// Above this target coverage, neither splitting nor further rounds would reach the target.
constexpr double saturated_coverage = 0.6;
/// A further round must add at least this fraction of the class's target.
constexpr double min_round_gain = 0.01;
/// Beyond these limits, more candidates cost much time and add few objects. The first limits the candidates
/// per wanted object. The second limits the total measure of the candidates per unit of the domain.
constexpr double max_oversampling = 80;
constexpr double max_candidate_coverage = 8;
/// No radius is oversampled by more than this factor, or less than its reciprocal, relative to the median.
constexpr double max_radius_bias = 8;
/// Lower densities, per square or cubic metre, count as zero.
constexpr double min_density = 1e-30;

/// Empirical constants, fitted to the counts that the sampler gives in 2D and 3D. `jamming` corrects for gaps
/// closing faster than they would between independent discs. If a fraction f of the whole domain is free, the
/// free fraction next to a free point is f^nearby_free_exponent.
constexpr double jamming = 0.15;
constexpr double nearby_free_exponent = 0.5;

/// 2^(`half_octave` / 2).
double class_min_diameter(int half_octave) {
    return std::ldexp(half_octave % 2 == 0 ? 1 : std::numbers::sqrt2, half_octave >> 1);
}

/// The side of the square or cube with this area or volume.
double side_of_measure(double measure, int dimensions) {
    return dimensions == 2 ? std::sqrt(measure) : math::cbrt(measure);
}

/// Returns `size_class` with its target density and radii set from the part of the law within `diameters`.
SizeClass narrowed_class(SizeClass size_class, const PowerLaw& law, const Range& diameters) {
    const double density_above_low = law.count_above(diameters.low);
    const double density_above_high = law.count_above(diameters.high);
    size_class.target_density = density_above_low - density_above_high;
    for (std::size_t i = 0; i < size_class.radii.size(); ++i) {
        const double density_above = math::mix(density_above_low, density_above_high,
                                               static_cast<double>(i) / (size_class.radii.size() - 1.0));
        size_class.radii[i] =
            law.reference_diameter / 2 * math::pow(density_above / law.density, -1 / law.exponent);
    }
    return size_class;
}

/// The fraction of the domain in which a disc or ball of `radius` would touch none of `larger`. The formula
/// has the form that scaled particle theory gives (Reiss, Frisch and Lebowitz, 1959).
double free_fraction(std::span<const SizeClass> larger, double radius, int dimensions) {
    double covered = 0;
    double excluded = 0;
    for (const SizeClass& other : larger) {
        covered += other.expected_density * other.mean_measure(dimensions);
        excluded += other.expected_density * other.mean_measure(dimensions, radius);
    }
    // The measure around the larger discs that is too close for a centre, relative to the uncovered measure.
    const double exclusion_ratio = (excluded - covered) / (1 - covered);
    return std::max((1 - covered) * math::exp(-exclusion_ratio * (1 + jamming * exclusion_ratio)), 1e-9);
}

/// The fraction of candidates that survive type II thinning, given their mean number of rivals (Matern,
/// 1960).
double matern_survival(double rivals) {
    return rivals < 1e-6 ? 1 : (1 - math::exp(-rivals)) / rivals;
}

/// Fills in the class's `cdf`, so that each radius is drawn in inverse proportion to its survival rate.
/// Returns the factor by which this multiplies the number of candidates.
double bias_radii(std::span<const SizeClass> earlier, double rivals, SizeClass& size_class, int dimensions) {
    const auto survival = [&](double radius) {
        const double rival_ratio = size_class.mean_measure(dimensions, radius) /
                                   size_class.mean_measure(dimensions, size_class.median_radius());
        return free_fraction(earlier, radius, dimensions) * matern_survival(rivals * rival_ratio);
    };
    const double median_survival = survival(size_class.median_radius());
    for (std::size_t i = 1; i < size_class.radii.size(); ++i)
        size_class.cdf[i] =
            size_class.cdf[i - 1] +
            std::clamp(median_survival / survival((size_class.radii[i - 1] + size_class.radii[i]) / 2),
                       1 / max_radius_bias, max_radius_bias);
    const double sum = size_class.cdf.back();
    for (double& fraction : size_class.cdf) fraction /= sum;
    return sum / static_cast<double>(size_class.radii.size() - 1);
}

/// Chooses how many candidates the class needs, and sets its expected density, oversampling and cell size.
/// Returns true if the class reaches its target density, and false if one of the limits above prevents that.
/// `total_density` is the target of all the class's rounds together.
bool choose_oversampling(std::span<const SizeClass> earlier, double total_density, SizeClass& size_class,
                         int dimensions) {
    const double free_space = free_fraction(earlier, size_class.median_radius(), dimensions);
    // `rival_measure` is the free measure around a candidate in which another would be its rival. Then
    //   rivals = candidate_density * rival_measure,
    //   accepted density = free_space * (1 - exp(-rivals)) / rival_measure.
    // `saturation` is the target density over the upper limit of the accepted density.
    const double rival_measure = math::pow(free_space, nearby_free_exponent) *
                                 size_class.mean_measure(dimensions, size_class.median_radius());
    const double saturation = size_class.target_density * rival_measure / free_space;
    // Solving for the target gives rivals = -ln(1 - saturation). For a sparse class that is about
    // `saturation`, which avoids the rounding error of the logarithm.
    const bool is_sparse = saturation < 1e-6;
    const double needed_rivals = is_sparse        ? saturation
                                 : saturation < 1 ? -math::log(1 - saturation)
                                                  : INFINITY;
    const double candidate_density =
        std::min({needed_rivals / rival_measure, max_rivals / rival_measure, max_oversampling * total_density,
                  max_candidate_coverage / size_class.mean_measure(dimensions)});
    size_class.expected_density =
        free_space * candidate_density * matern_survival(candidate_density * rival_measure);
    const double biased_candidate_density =
        candidate_density * bias_radii(earlier, candidate_density * rival_measure, size_class, dimensions);
    size_class.log_oversampling = math::log(biased_candidate_density / size_class.expected_density);
    size_class.cell_size = side_of_measure(candidates_per_cell / biased_candidate_density, dimensions);
    return candidate_density == needed_rivals / rival_measure;
}

/// Appends the class as several rounds, each of which fills the gaps that the earlier ones leave.
void add_rounds(SizeClass size_class, int dimensions, std::vector<SizeClass>& classes) {
    const double total_density = size_class.target_density;
    for (int round = 1; size_class.target_density > min_round_gain * total_density; ++round) {
        const bool reaches_target = choose_oversampling(classes, total_density, size_class, dimensions);
        classes.push_back(size_class);
        if (reaches_target || round == max_rounds ||
            size_class.expected_density < min_round_gain * total_density)
            return;
        classes.back().target_density = size_class.expected_density;
        size_class.target_density -= size_class.expected_density;
        size_class.random = size_class.random.fork("round");
    }
}

/// Appends one class for `diameters` if it reaches its target, or if the domain is too full for any method to
/// reach it. Otherwise halves the range of sizes and recurses, or finally adds several rounds.
void add_classes(const PowerLaw& law, const Range& diameters, SizeClass size_class, int halvings,
                 std::vector<SizeClass>& classes) {
    if (diameters.high <= law.diameters.low) return;
    size_class = narrowed_class(size_class, law, diameters);
    if (!(size_class.target_density > min_density)) return;
    const double coverage = coverage_of(classes, &SizeClass::target_density, law.dimensions, 0);
    const bool is_saturated =
        coverage > saturated_coverage ||
        size_class.target_density * size_class.mean_measure(law.dimensions) > saturated_coverage;
    if (choose_oversampling(classes, size_class.target_density, size_class, law.dimensions) || is_saturated)
        return classes.push_back(size_class);
    if (halvings == max_halvings) return add_rounds(size_class, law.dimensions, classes);
    const double middle = std::sqrt(diameters.low * diameters.high);
    const Random random = size_class.random;
    for (const int half : {1, 0}) {
        size_class.random = random.fork("half", half);
        add_classes(law, half == 1 ? Range{middle, diameters.high} : Range{diameters.low, middle}, size_class,
                    halvings + 1, classes);
    }
}

}  // namespace

double PowerLaw::count_above(double diameter) const {
    return density * math::pow(diameter / reference_diameter, -exponent);
}

double SizeClass::radius(double u) const {
    // Find the interval of `cdf` that holds `u`, without branching.
    std::size_t interval = 0;
    for (std::size_t i = 1; i + 1 < cdf.size(); ++i) interval += u >= cdf[i] ? 1 : 0;
    return math::mix(radii[interval], radii[interval + 1],
                     (u - cdf[interval]) / (cdf[interval + 1] - cdf[interval]));
}

double SizeClass::mean_measure(int dimensions, double growth) const {
    double sum = 0;
    for (std::size_t i = 1; i < radii.size(); ++i) {
        const double grown = (radii[i - 1] + radii[i]) / 2 + growth;
        sum += math::pi * grown * grown * (dimensions == 2 ? 1 : 4 * grown / 3);
    }
    return sum / static_cast<double>(radii.size() - 1);
}

std::vector<SizeClass> make_size_classes(const PowerLaw& law, int layer, const Random& random) {
    assert(law.dimensions == 2 || law.dimensions == 3);
    assert(law.diameters.low > 0 && law.diameters.low <= law.diameters.high);
    std::vector<SizeClass> classes;
    if (law.density <= 0) return classes;
    int half_octave = 2 * (std::ilogb(law.diameters.high) + 1);
    while (class_min_diameter(half_octave) >= law.diameters.high) --half_octave;
    for (; class_min_diameter(half_octave + 1) > law.diameters.low; --half_octave) {
        const Range diameters = {std::max(class_min_diameter(half_octave), law.min_candidate_diameter),
                                 std::min(class_min_diameter(half_octave + 1), law.diameters.high)};
        add_classes(law, diameters,
                    {.layer = layer, .half_octave = half_octave, .random = random.fork("class", half_octave)},
                    0, classes);
    }
    return classes;
}

void add_equal_discs(SizeClass blank, double radius, double density, std::vector<SizeClass>& classes) {
    blank.half_octave = std::ilogb(4 * radius * radius);
    blank.radii.fill(radius);
    blank.target_density = density;
    add_rounds(blank, 2, classes);
}

double fraction_above(const SizeClass& size_class, double radius) {
    double intervals = 0;
    for (std::size_t i = 1; i < size_class.radii.size(); ++i) {
        const auto [low, high] = std::pair(size_class.radii[i - 1], size_class.radii[i]);
        intervals += radius <= low ? 1 : radius >= high ? 0 : (high - radius) / (high - low);
    }
    return intervals / static_cast<double>(size_class.radii.size() - 1);
}

double coverage_of(std::span<const SizeClass> classes, double SizeClass::*density, int dimensions,
                   double radius) {
    double sum = 0;
    for (const SizeClass& size_class : classes)
        sum += size_class.*density * fraction_above(size_class, radius) * size_class.mean_measure(dimensions);
    return sum;
}

}  // namespace tafoni::scatter
