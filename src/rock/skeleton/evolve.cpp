// SpeedRock's evolution: a population of 200, selection by rank, one-point crossover and mutation, until the
// best stagnates. The fitness is ours, since nearly every genome has the same bounding box.
#include "rock/skeleton/evolve.h"

#include "core/math.h"
#include "rock/skeleton/measure.h"

#include <glm/geometric.hpp>

#include <vector>

namespace tafoni::rock {
namespace {

constexpr std::size_t population = 200;
/// The worst are replaced in each generation.
constexpr std::size_t brood = 100;
constexpr int most_generations = 120;
/// It stops after this many generations that gain less than `least_gain` between them, once the axes are
/// near.
constexpr int patience = 3;
constexpr double least_gain = 0.1;
constexpr double near_enough = 0.07;
/// A child has cells redrawn until it differs from both parents, and then each further one with this chance.
constexpr double mutation = 0.3;

/// Volume over that of the ellipsoid with the same inertia, at chunkiness 0 and 1. A box has 0.92.
constexpr Range compactness = {0.62, 0.95};
/// Extent over standard deviation, for a cube and for a sphere. It fixes a superellipsoid's exponent.
constexpr Range slenderness = {3.46, 4.47};
/// Against the axes, for the two above.
constexpr double compactness_weight = 0.5;
constexpr double slenderness_weight = 0.25;
/// A skeleton of fewer cells is too coarse to have a form.
constexpr double least_cells = 1500;

struct Score {
    double misfit = 1e9;
    /// The larger relative error of the two ratios.
    double axes_error = 1e9;
};

Score score_of(const Genome& genome, const Goal& goal) {
    const auto [moments, bounds] = measure(genome, goal.implode);
    if (moments.volume == 0) return {};
    const glm::dmat3 covariance = moments.covariance();
    const glm::dvec3 spreads = principal_axes(covariance).spreads;
    const glm::dvec3 ratios = spreads / spreads.x;
    const glm::dvec3 errors = 2.0 * glm::abs(ratios - goal.axes) / (ratios + goal.axes);

    constexpr double ellipsoid_volume = 4.0 / 3 * math::pi * 11.18;
    const double compact = moments.volume / (ellipsoid_volume * spreads.x * spreads.y * spreads.z);
    const glm::dvec3 slender =
        bounds.size() / glm::sqrt(glm::dvec3(covariance[0][0], covariance[1][1], covariance[2][2]));
    const glm::dvec3 others = {
        compactness_weight * (compact - math::mix(compactness.low, compactness.high, goal.chunkiness)),
        slenderness_weight * ((slender.x + slender.y + slender.z) / 3 -
                              math::mix(slenderness.low, slenderness.high, goal.roundness)),
        std::max(1 - moments.volume / least_cells, 0.0)};
    return {glm::length(errors) + glm::dot(others, others), std::max(errors.y, errors.z)};
}

struct Member {
    Genome genome;
    Score score;
};

std::uint8_t random_cell(Dice& dice, double emptiness) {
    return dice.chance(emptiness) ? 0 : 1 + dice.below(rule_count);
}

/// The best of four places in a sorted population.
const Genome& parent_from(const std::vector<Member>& members, Dice& dice) {
    std::uint64_t least = 0xffff;
    for (std::uint64_t bits = dice.bits(), i = 0; i < 4; ++i, bits >>= 16)
        least = std::min(least, bits & 0xffff);
    return members[least * population >> 16].genome;
}

Genome child_of(const Genome& mother, const Genome& father, Dice& dice) {
    Genome child = mother;
    for (std::size_t gene = dice.below(sizeof child); gene < sizeof child; ++gene)
        child[gene / 8][gene % 8] = father[gene / 8][gene % 8];
    while (child == mother || child == father || dice.chance(mutation)) {
        const std::size_t gene = dice.below(sizeof child);
        child[gene / 8][gene % 8] = random_cell(dice, 0.4);
    }
    return child;
}

void rank(std::vector<Member>& members) {
    std::ranges::stable_sort(members, {}, [](const Member& member) { return member.score.misfit; });
    members.resize(population);
}

}  // namespace

double misfit(const Genome& genome, const Goal& goal) {
    return score_of(genome, goal).misfit;
}

Genome random_genome(Dice& dice) {
    Genome genome;
    const double emptiness = dice.between(0.05, 0.45);
    for (Block& block : genome) {
        for (std::uint8_t& cell : block) cell = random_cell(dice, emptiness);
    }
    return genome;
}

Evolved evolve(const Goal& goal, const Random& random) {
    Dice dice(random);
    std::vector<Member> members;
    int evaluations = 0;
    const auto admit = [&](const Genome& genome) {
        members.push_back({genome, score_of(genome, goal)});
        ++evaluations;
    };
    while (members.size() < population) admit(random_genome(dice));
    rank(members);

    double to_beat = 1e9;
    for (int generation = 0, stagnant = 0; generation < most_generations; ++generation) {
        const Score best = members.front().score;
        stagnant = best.misfit < to_beat ? 0 : stagnant + 1;
        if (stagnant == 0) to_beat = best.misfit * (1 - least_gain);
        if (stagnant >= patience && best.axes_error < near_enough) break;
        for (std::size_t i = 0; i < brood; ++i) {
            const Genome& mother = parent_from(members, dice);
            const Genome& father = parent_from(members, dice);
            admit(child_of(mother, father, dice));
        }
        rank(members);
    }
    return {members.front().genome, evaluations};
}

}  // namespace tafoni::rock
