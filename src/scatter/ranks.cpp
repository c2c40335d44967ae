// Candidates are lost to larger ones and to each other, the more so the smaller they are, which would
// flatten the law. Each class draws enough more to make up for it.
#include "scatter/ranks.h"

#include "core/math.h"

#include <cmath>

namespace tafoni::scatter {
namespace {

/// A class whose candidates would have more rivals than this is sown in rounds, each into the gaps of the
/// last, up to so many.
constexpr double most_rivals = 1.6;
constexpr int most_rounds = 4;
/// Where the law asks to cover more than this, rounds would not save it.
constexpr double hopeless_coverage = 0.65;
/// No round is worth a smaller share of the class.
constexpr double least_gain = 0.01;
/// Past these, more candidates cost far more time than they gain stones: so many for each that is asked for,
/// and so many deep.
constexpr double most_boost = 60;
constexpr double most_depth = 8;
/// Fewer than this in a square or cubic metre are none.
constexpr double least_density = 1e-30;

/// Fitted to the counts that sowing gives, in two and in three dimensions: how much faster than by chance
/// the gaps close, and the power of the free share that is free beside a free place.
constexpr double jamming = 0.15;
constexpr double nearby_freedom = 0.5;

double class_floor(int size_class) {
    return std::ldexp(size_class % 2 == 0 ? 1 : std::numbers::sqrt2, size_class >> 1);
}

double root(double measure, int dimensions) {
    return dimensions == 2 ? std::sqrt(measure) : math::cbrt(measure);
}

Rank rank_of(const SizeLaw& law, int layer, int size_class, const Random& random) {
    const double most = law.count_above(std::max(class_floor(size_class), law.floor));
    const double fewest = law.count_above(std::min(class_floor(size_class + 1), law.diameters.high));
    Rank rank = {.layer = layer,
                 .size_class = size_class,
                 .asked = most - fewest,
                 .random = random.fork("class", size_class)};
    for (std::size_t i = 0; i < rank.radii.size(); ++i) {
        const double count = math::mix(most, fewest, static_cast<double>(i) / (rank.radii.size() - 1.0));
        rank.radii[i] = law.reference / 2 * math::pow(count / law.density, -1 / law.slope);
    }
    return rank;
}

/// The share of space in which one of `rank` would touch none of `larger`. It has the form that scaled
/// particle theory gives (Reiss, Frisch and Lebowitz, 1959).
double free_share(std::span<const Rank> larger, const Rank& rank, int dimensions) {
    double covered = 0;
    double barred = 0;
    for (const Rank& other : larger) {
        covered += other.reachable * other.measure(dimensions);
        barred += other.reachable * other.measure(dimensions, rank.radius(0.5));
    }
    const double halo = (barred - covered) / (1 - covered);
    return (1 - covered) * math::exp(-halo * (1 + jamming * halo));
}

/// A candidate with x rivals on average is kept (1 - e^-x) / x of the time (Matern, 1960). True if that
/// makes up for all.
bool make_up_for_losses(std::span<const Rank> earlier, double class_count, Rank& rank, int dimensions) {
    const double free = std::max(free_share(earlier, rank, dimensions), 1e-9);
    const double rivalry = math::pow(free, nearby_freedom) * rank.measure(dimensions, rank.radius(0.5));
    const double fullness = rank.asked * rivalry / free;
    // There the logarithm is lost in rounding.
    const bool is_sparse = fullness < 1e-6;
    const double needed = is_sparse ? fullness : fullness < 1 ? -math::log(1 - fullness) : INFINITY;
    const double drawn = std::min({needed / rivalry, most_rivals / rivalry, most_boost * class_count,
                                   most_depth / rank.measure(dimensions)});
    rank.reachable = is_sparse ? free * drawn : free * (1 - math::exp(-drawn * rivalry)) / rivalry;
    rank.log_boost = math::log(drawn / rank.reachable);
    rank.cell = root(cell_candidates / drawn, dimensions);
    return drawn == needed / rivalry;
}

void add_rounds(Rank rank, int dimensions, std::vector<Rank>& ranks) {
    const double class_count = rank.asked;
    const bool is_hopeless =
        coverage_of(ranks, &Rank::asked, dimensions, 0) + class_count * rank.measure(dimensions) >
        hopeless_coverage;
    for (int round = 1;; ++round) {
        const bool is_whole = make_up_for_losses(ranks, class_count, rank, dimensions);
        ranks.push_back(rank);
        if (is_whole || is_hopeless || round == most_rounds || rank.reachable < least_gain * class_count)
            return;
        ranks.back().asked = rank.reachable;
        rank.asked -= rank.reachable;
        rank.random = rank.random.fork("round");
        if (rank.asked < least_gain * class_count) return;
    }
}

}  // namespace

double SizeLaw::count_above(double diameter) const {
    return density * math::pow(diameter / reference, -slope);
}

double Rank::radius(double chance) const {
    const double place = chance * static_cast<double>(radii.size() - 1);
    const auto part = static_cast<std::size_t>(place);
    return math::mix(radii[part], radii[part + 1], place - static_cast<double>(part));
}

double Rank::measure(int dimensions, double growth) const {
    double sum = 0;
    for (std::size_t i = 1; i < radii.size(); ++i) {
        const double grown = (radii[i - 1] + radii[i]) / 2 + growth;
        sum += math::pi * grown * grown * (dimensions == 2 ? 1 : 4 * grown / 3);
    }
    return sum / static_cast<double>(radii.size() - 1);
}

std::vector<Rank> ranks_of(const SizeLaw& law, int layer, const Random& random) {
    std::vector<Rank> ranks;
    if (law.density <= 0) return ranks;
    int size_class = 2 * (std::ilogb(law.diameters.high) + 1);
    while (class_floor(size_class) >= law.diameters.high) --size_class;
    for (; class_floor(size_class + 1) > law.diameters.low; --size_class) {
        const Rank rank = rank_of(law, layer, size_class, random);
        if (rank.asked > least_density) add_rounds(rank, law.dimensions, ranks);
    }
    return ranks;
}

double share_above(const Rank& rank, double radius) {
    double parts = 0;
    for (std::size_t i = 1; i < rank.radii.size(); ++i) {
        const auto [low, high] = std::pair(rank.radii[i - 1], rank.radii[i]);
        parts += radius <= low ? 1 : radius >= high ? 0 : (high - radius) / (high - low);
    }
    return parts / static_cast<double>(rank.radii.size() - 1);
}

double coverage_of(std::span<const Rank> ranks, double Rank::*count, int dimensions, double radius) {
    double sum = 0;
    for (const Rank& rank : ranks) sum += rank.*count * share_above(rank, radius) * rank.measure(dimensions);
    return sum;
}

}  // namespace tafoni::scatter
