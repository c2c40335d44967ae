// SpeedRock's evolution: a population of 200, selection by rank, one-point crossover and mutation, until the
// best stagnates. The fitness is ours, since nearly every genome has the same bounding box.
#include "rock/skeleton/evolve.h"

#include "core/math.h"
#include "rock/skeleton/measure.h"

#include <glm/geometric.hpp>

#include <span>
#include <vector>

namespace tafoni::rock {
namespace {

constexpr std::size_t population = 200;
/// The worst are replaced in each generation.
constexpr std::size_t brood = 100;
/// It gives up after the first of these or, while an axis is still off by `far_off`, after the second.
constexpr int most_generations = 60;
constexpr int most_generations_when_far = 400;
constexpr double far_off = 0.11;
/// It stops after this many generations that gain less than `least_gain` between them, once the proportions
/// are within tolerance, both by inertia and by extent.
constexpr int patience = 3;
constexpr double least_gain = 0.1;
constexpr double axes_tolerance = 0.08;
constexpr double extent_tolerance = 0.12;
/// A child is mutated until it differs from both parents, and then each time again with this chance.
constexpr double mutation = 0.55;
/// The share of mutations that leave a gap.
constexpr double emptiness = 0.3;

/// Volume over that of the ellipsoid with the same inertia, at chunkiness 0 and 1. A box has 0.92.
constexpr Range compactness = {0.66, 0.97};
/// Extent over standard deviation, for a cube and for a sphere. It fixes a superellipsoid's exponent.
constexpr Range slenderness = {3.46, 4.47};
/// Against the principal axes: the proportions by extent, and the two above.
constexpr double extent_weight = 0.7;
constexpr double compactness_weight = 0.9;
constexpr double slenderness_weight = 0.16;
/// A skeleton of fewer cells is too coarse to have a form.
constexpr double least_cells = 1500;

struct Score {
    double misfit = 1e9;
    bool is_near = false;
    bool is_far = true;
};

/// Relative, for lengths in falling order.
glm::dvec3 errors_of(const glm::dvec3& lengths, const glm::dvec3& wanted) {
    const glm::dvec3 ratios = lengths / lengths.x;
    return 2.0 * glm::abs(ratios - wanted) / (ratios + wanted);
}

Score score_of(const Measures& measures, const Goal& goal) {
    const Moments& moments = measures.moments;
    if (moments.volume == 0) return {};
    const glm::dmat3 covariance = moments.covariance();
    const auto [directions, spreads] = principal_axes(covariance);
    const glm::dvec3 extents = measures.extents(directions);
    const glm::dvec3 axes = errors_of(spreads, goal.axes);
    const glm::dvec3 box = errors_of(longest_first(extents), goal.axes);

    // An ellipsoid's half axes are the square root of 5 times its standard deviations.
    const double ellipsoid = 4.0 / 3 * math::pi * 5 * std::sqrt(5.0) * spreads.x * spreads.y * spreads.z;
    const glm::dvec3 slender = extents / spreads;
    const glm::dvec3 form = {
        compactness_weight *
            (moments.volume / ellipsoid - math::mix(compactness.low, compactness.high, goal.chunkiness)),
        slenderness_weight * ((slender.x + slender.y + slender.z) / 3 -
                              math::mix(slenderness.low, slenderness.high, goal.roundness)),
        std::max(1 - moments.volume / least_cells, 0.0)};
    const double excess = 2 * std::max(std::max(axes.y, axes.z) - axes_tolerance, 0.0) +
                          std::max(std::max(box.y, box.z) - extent_tolerance, 0.0);
    return {std::sqrt(glm::dot(axes, axes) + extent_weight * extent_weight * glm::dot(box, box) +
                      glm::dot(form, form)) +
                excess,
            excess == 0, std::max(axes.y, axes.z) > far_off};
}

struct Member {
    Genome genome;
    Score score;
};

/// Sets to one number the cells of a block that agree with a random one along the `fixed` axes, which are
/// bits.
void overwrite(Block& block, int fixed, Dice& dice) {
    const std::uint64_t bits = dice.bits();
    const auto corner = static_cast<int>(bits & 7);
    const std::uint8_t number =
        static_cast<double>(bits >> 3 & 0xff) < emptiness * 256 ? 0 : 1 + (bits >> 11) % rule_count;
    for (int cell = 0; cell < 8; ++cell) {
        if (((cell ^ corner) & fixed) == 0) block[cell] = number;
    }
}

/// A cell, an edge or a face of one block. Edges and faces are what change proportions.
void mutate(Genome& genome, Dice& dice) {
    Block& block = genome[dice.below(genome.size())];
    overwrite(block, static_cast<int>(std::min(1 + dice.below(8), 7U)), dice);
}

/// The best of four places in a sorted population.
const Genome& parent_from(std::span<const Member> members, Dice& dice) {
    std::uint64_t least = 0xffff;
    for (std::uint64_t bits = dice.bits(), i = 0; i < 4; ++i, bits >>= 16)
        least = std::min(least, bits & 0xffff);
    return members[least * members.size() >> 16].genome;
}

Genome child_of(const Genome& mother, const Genome& father, Dice& dice) {
    Genome child = mother;
    for (std::size_t gene = dice.below(sizeof child); gene < sizeof child; ++gene)
        child[gene / 8][gene % 8] = father[gene / 8][gene % 8];
    while (child == mother || child == father || dice.chance(mutation)) mutate(child, dice);
    return child;
}

void rank(std::vector<Member>& members) {
    std::ranges::stable_sort(members, {}, [](const Member& member) { return member.score.misfit; });
    // Copies of one shape would soon crowd out the rest.
    const auto is_twin = [](const Member& one, const Member& other) {
        return one.score.misfit == other.score.misfit;
    };
    members.erase(std::unique(members.begin(), members.end(), is_twin), members.end());
    members.resize(std::min(members.size(), population));
}

}  // namespace

double misfit(const Genome& genome, const Goal& goal) {
    return score_of(measure(genome, goal.implode), goal).misfit;
}

Genome random_genome(Dice& dice) {
    Genome genome;
    for (Block& block : genome) {
        block.fill(1 + dice.below(rule_count));
        for (std::uint32_t faces = 1 + dice.below(2); faces > 0; --faces)
            overwrite(block, 1 << dice.below(3), dice);
    }
    // Rules that all have gaps leave only dust after five rewrites, so one starts solid.
    genome[1].fill(1);
    return genome;
}

Evolved evolve(const Goal& goal, const Random& random) {
    Dice dice(random);
    std::vector<Member> members;
    Measurer measurer(goal.implode);
    int evaluations = 0;
    const auto admit = [&](const Genome& genome) {
        members.push_back({genome, score_of(measurer(genome), goal)});
        ++evaluations;
    };
    while (members.size() < population) admit(random_genome(dice));
    rank(members);

    double to_beat = 1e9;
    for (int generation = 0, stagnant = 0; generation < most_generations_when_far; ++generation) {
        const Score best = members.front().score;
        stagnant = best.misfit < to_beat ? 0 : stagnant + 1;
        if (stagnant == 0) to_beat = best.misfit * (1 - least_gain);
        if ((stagnant >= patience && best.is_near) || (generation >= most_generations && !best.is_far)) break;
        const std::size_t ranked = members.size();
        for (std::size_t i = 0; i < brood; ++i) {
            const Genome& mother = parent_from({members.data(), ranked}, dice);
            const Genome& father = parent_from({members.data(), ranked}, dice);
            admit(child_of(mother, father, dice));
        }
        rank(members);
    }
    return {members.front().genome, evaluations};
}

}  // namespace tafoni::rock
