// Candidates are lost to larger ones and to each other, the more so the smaller they are, which would
// flatten the law. Each class draws enough more to make up for it.
#include "scatter/ranks.h"

#include "core/math.h"

#include <cmath>

namespace tafoni::scatter {
namespace {

/// A class whose candidates would have more rivals than this is halved by size, up to so many times, and then
/// sown in up to so many rounds.
constexpr double most_rivals = 1.6;
constexpr int most_halvings = 2;
constexpr int most_rounds = 2;
/// Once the law has asked to cover more than this, neither would save it.
constexpr double hopeless_coverage = 0.6;
/// No round is worth a smaller share of the class.
constexpr double least_gain = 0.01;
/// Past these, more candidates cost far more time than they gain stones: so many for each that is asked for,
/// and so many deep.
constexpr double most_boost = 80;
constexpr double most_depth = 8;
/// No part of a class is drawn more than so many times as often as its median, or as seldom.
constexpr double most_tilt = 8;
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

/// `rank`, for the part of the law between those diameters.
Rank narrowed(Rank rank, const SizeLaw& law, const Range& diameters) {
    const double most = law.count_above(diameters.low);
    const double fewest = law.count_above(diameters.high);
    rank.asked = most - fewest;
    for (std::size_t i = 0; i < rank.radii.size(); ++i) {
        const double count = math::mix(most, fewest, static_cast<double>(i) / (rank.radii.size() - 1.0));
        rank.radii[i] = law.reference / 2 * math::pow(count / law.density, -1 / law.slope);
    }
    return rank;
}

/// The share of space in which one of that radius would touch none of `larger`. It has the form that scaled
/// particle theory gives (Reiss, Frisch and Lebowitz, 1959).
double free_share(std::span<const Rank> larger, double radius, int dimensions) {
    double covered = 0;
    double barred = 0;
    for (const Rank& other : larger) {
        covered += other.reachable * other.measure(dimensions);
        barred += other.reachable * other.measure(dimensions, radius);
    }
    const double halo = (barred - covered) / (1 - covered);
    return std::max((1 - covered) * math::exp(-halo * (1 + jamming * halo)), 1e-9);
}

/// The share of candidates that are kept, among those that have so many rivals on average (Matern, 1960).
double winning_share(double rivals) {
    return rivals < 1e-6 ? 1 : (1 - math::exp(-rivals)) / rivals;
}

/// Draws each part of the class as much more often as it is lost more often than the median. Gives how many
/// times as many that makes.
double even_out(std::span<const Rank> earlier, double rivals, Rank& rank, int dimensions) {
    const auto kept_share = [&](double radius) {
        const double more = rank.measure(dimensions, radius) / rank.measure(dimensions, rank.median());
        return free_share(earlier, radius, dimensions) * winning_share(rivals * more);
    };
    const double usual = kept_share(rank.median());
    for (std::size_t i = 1; i < rank.radii.size(); ++i)
        rank.chances[i] =
            rank.chances[i - 1] +
            std::clamp(usual / kept_share((rank.radii[i - 1] + rank.radii[i]) / 2), 1 / most_tilt, most_tilt);
    const double sum = rank.chances.back();
    for (double& chance : rank.chances) chance /= sum;
    return sum / static_cast<double>(rank.radii.size() - 1);
}

/// Settles how many to draw. True if that makes up for all that are lost.
bool make_up_for_losses(std::span<const Rank> earlier, double count, Rank& rank, int dimensions) {
    const double free = free_share(earlier, rank.median(), dimensions);
    const double rivalry = math::pow(free, nearby_freedom) * rank.measure(dimensions, rank.median());
    const double fullness = rank.asked * rivalry / free;
    // There the logarithm is lost in rounding.
    const bool is_sparse = fullness < 1e-6;
    const double needed = is_sparse ? fullness : fullness < 1 ? -math::log(1 - fullness) : INFINITY;
    const double drawn = std::min(
        {needed / rivalry, most_rivals / rivalry, most_boost * count, most_depth / rank.measure(dimensions)});
    rank.reachable = free * drawn * winning_share(drawn * rivalry);
    const double evened = drawn * even_out(earlier, drawn * rivalry, rank, dimensions);
    rank.log_boost = math::log(evened / rank.reachable);
    rank.cell = root(cell_candidates / evened, dimensions);
    return drawn == needed / rivalry;
}

/// Each round is sown into the gaps of the last.
void add_rounds(Rank rank, int dimensions, std::vector<Rank>& ranks) {
    const double count = rank.asked;
    for (int round = 1; rank.asked > least_gain * count; ++round) {
        const bool is_whole = make_up_for_losses(ranks, count, rank, dimensions);
        ranks.push_back(rank);
        if (is_whole || round == most_rounds || rank.reachable < least_gain * count) return;
        ranks.back().asked = rank.reachable;
        rank.asked -= rank.reachable;
        rank.random = rank.random.fork("round");
    }
}

void add_ranks(const SizeLaw& law, const Range& diameters, Rank rank, int halvings,
               std::vector<Rank>& ranks) {
    if (diameters.high <= law.diameters.low) return;
    rank = narrowed(rank, law, diameters);
    if (!(rank.asked > least_density)) return;
    const double coverage = coverage_of(ranks, &Rank::asked, law.dimensions, 0);
    const bool is_hopeless =
        coverage > hopeless_coverage || rank.asked * rank.measure(law.dimensions) > hopeless_coverage;
    if (make_up_for_losses(ranks, rank.asked, rank, law.dimensions) || is_hopeless)
        return ranks.push_back(rank);
    if (halvings == most_halvings) return add_rounds(rank, law.dimensions, ranks);
    const double middle = std::sqrt(diameters.low * diameters.high);
    const Random random = rank.random;
    for (const int half : {1, 0}) {
        rank.random = random.fork("half", half);
        add_ranks(law, half == 1 ? Range{middle, diameters.high} : Range{diameters.low, middle}, rank,
                  halvings + 1, ranks);
    }
}

}  // namespace

double SizeLaw::count_above(double diameter) const {
    return density * math::pow(diameter / reference, -slope);
}

double Rank::radius(double chance) const {
    std::size_t part = 0;
    for (std::size_t i = 1; i + 1 < chances.size(); ++i) part += chance >= chances[i] ? 1 : 0;
    return math::mix(radii[part], radii[part + 1],
                     (chance - chances[part]) / (chances[part + 1] - chances[part]));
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
        const Range diameters = {std::max(class_floor(size_class), law.floor),
                                 std::min(class_floor(size_class + 1), law.diameters.high)};
        add_ranks(law, diameters,
                  {.layer = layer, .size_class = size_class, .random = random.fork("class", size_class)}, 0,
                  ranks);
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
