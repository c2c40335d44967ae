// The evolution of SpeedRock (Dart, De Rossi and Togelius, 2011): a population of 200, tournament selection,
// one-point crossover and mutation, until the best stagnates. The fitness function is Tafoni's own, since
// nearly every genome has the same bounding box. Proportions are measured twice: by inertia (from the
// standard deviations along the principal axes) and by extent along those axes.
#include "rock/skeleton/evolve.h"

#include "core/math.h"
#include "core/vector_math.h"
#include "rock/skeleton/measure.h"

#include <cassert>
#include <span>
#include <vector>

namespace tafoni::rock {
namespace {

constexpr std::size_t population_size = 200;
/// Children replace the worst individuals of each generation.
constexpr std::size_t children_per_generation = 100;
/// Evolution gives up after `max_generations` or, while an axis is still off by `far_axis_error`, after
/// `max_generations_when_far`.
constexpr int max_generations = 60;
constexpr int max_generations_when_far = 400;
constexpr double far_axis_error = 0.11;
/// Evolution stops early after this many generations that together improve the misfit by less than the
/// fraction `min_improvement`, once the proportions are within tolerance both by inertia and by extent.
constexpr int max_stagnant_generations = 3;
constexpr double min_improvement = 0.1;
constexpr double inertia_tolerance = 0.08;
constexpr double extent_tolerance = 0.12;
/// A child is mutated until it differs from both parents, and then repeatedly with this probability.
constexpr double mutation_rate = 0.55;
/// The probability that a mutation writes empty cells.
constexpr double empty_cell_probability = 0.3;

/// Compactness is volume over that of the ellipsoid with the same inertia; a box has 0.92. These are the
/// goals at chunkiness 0 and 1.
constexpr Range compactness_goals = {0.66, 0.97};
/// Slenderness is extent / standard deviation along an axis, and measures how round a solid is. These are the
/// goals at roundness 0 (a cube has sqrt(12)) and 1 (a sphere has sqrt(20)).
constexpr Range slenderness_goals = {3.46, 4.47};
/// Weights in the misfit, relative to the error in the proportions by inertia.
constexpr double extent_weight = 0.7;
constexpr double compactness_weight = 0.9;
constexpr double slenderness_weight = 0.16;
/// A skeleton of fewer cells is too coarse to have a shape, and is penalised.
constexpr double min_skeleton_cells = 1500;

struct GenomeScore {
    double misfit = 1e9;
    /// The proportions are within tolerance.
    bool is_within_tolerance = false;
    /// An axis is off by more than `far_axis_error`.
    bool is_far_off = true;
};

/// The relative error of each axis, for lengths in descending order.
glm::dvec3 proportion_errors(const glm::dvec3& lengths, const glm::dvec3& wanted) {
    const glm::dvec3 ratios = lengths / lengths.x;
    return 2.0 * glm::abs(ratios - wanted) / (ratios + wanted);
}

/// The misfit is the root of the sum of the squared, weighted errors, plus a penalty.
GenomeScore score_of(const SkeletonMeasures& measures, const ShapeGoal& goal) {
    const Moments& moments = measures.moments;
    if (moments.volume == 0) return {};
    const glm::dmat3 covariance = moments.covariance();
    const auto [directions, deviations] = principal_axes(covariance);
    const glm::dvec3 extents = measures.extents(directions);
    const glm::dvec3 inertia_errors = proportion_errors(deviations, goal.axes);
    const glm::dvec3 extent_errors = proportion_errors(longest_first(extents), goal.axes);

    // An ellipsoid's semi-axes are the square root of 5 times its standard deviations.
    const double ellipsoid_volume =
        4.0 / 3 * math::pi * 5 * std::sqrt(5.0) * deviations.x * deviations.y * deviations.z;
    const glm::dvec3 slenderness = extents / deviations;
    // The errors in compactness and slenderness, and the penalty for too few cells.
    const glm::dvec3 shape_errors = {
        compactness_weight * (moments.volume / ellipsoid_volume -
                              math::mix(compactness_goals.low, compactness_goals.high, goal.chunkiness)),
        slenderness_weight * ((slenderness.x + slenderness.y + slenderness.z) / 3 -
                              math::mix(slenderness_goals.low, slenderness_goals.high, goal.roundness)),
        std::max(1 - moments.volume / min_skeleton_cells, 0.0)};
    // An extra penalty for proportions that are out of tolerance.
    const double tolerance_penalty =
        2 * std::max(std::max(inertia_errors.y, inertia_errors.z) - inertia_tolerance, 0.0) +
        std::max(std::max(extent_errors.y, extent_errors.z) - extent_tolerance, 0.0);
    return {std::sqrt(math::dot(inertia_errors, inertia_errors) +
                      extent_weight * extent_weight * math::dot(extent_errors, extent_errors) +
                      math::dot(shape_errors, shape_errors)) +
                tolerance_penalty,
            tolerance_penalty == 0, std::max(inertia_errors.y, inertia_errors.z) > far_axis_error};
}

struct Individual {
    Genome genome;
    GenomeScore score;
};

/// Writes one random symbol to a random face, edge or cell of the block. The cells written are those that
/// match a randomly picked cell along each axis in the bit mask `shared_axes`: one bit gives a face, two an
/// edge, and three only that cell. Cells are indexed x + 2y + 4z, and symbol 0 is empty.
void overwrite_cells(RuleBlock& block, int shared_axes, RandomStream& rng) {
    const std::uint64_t bits = rng.bits();
    // Bits 0 to 2 pick the cell, the next 8 decide whether to empty it, and the rest pick a rule.
    const auto picked_cell = static_cast<int>(bits & 7);
    const std::uint8_t symbol = static_cast<double>(bits >> 3 & 0xff) < empty_cell_probability * 256
                                    ? 0
                                    : 1 + (bits >> 11) % rule_count;
    for (int cell = 0; cell < 8; ++cell) {
        if (((cell ^ picked_cell) & shared_axes) == 0) block[cell] = symbol;
    }
}

/// Overwrites a cell, an edge or a face of one block. Edges and faces are the mutations that change
/// proportions.
void mutate(Genome& genome, RandomStream& rng) {
    RuleBlock& block = genome[rng.below(genome.size())];
    // A mask of axes from 1 to 7, where 7 (a single cell) is twice as likely as each other.
    overwrite_cells(block, static_cast<int>(std::min(1 + rng.below(8), 7U)), rng);
}

/// Tournament selection: the best of four random individuals of a sorted population.
const Genome& select_parent(std::span<const Individual> population, RandomStream& rng) {
    assert(!population.empty());
    // One random number gives four ranks, each a 16-bit fraction of the population's size.
    std::uint64_t best_rank = 0xffff;
    for (std::uint64_t bits = rng.bits(), i = 0; i < 4; ++i, bits >>= 16)
        best_rank = std::min(best_rank, bits & 0xffff);
    return population[best_rank * population.size() >> 16].genome;
}

/// One-point crossover, and then mutation.
Genome breed(const Genome& mother, const Genome& father, RandomStream& rng) {
    Genome child = mother;
    // A genome is one byte per gene. Genes from a random point onwards come from the father.
    for (std::size_t gene = rng.below(sizeof child); gene < sizeof child; ++gene)
        child[gene / 8][gene % 8] = father[gene / 8][gene % 8];
    while (child == mother || child == father || rng.bernoulli(mutation_rate)) mutate(child, rng);
    return child;
}

void rank_and_cull(std::vector<Individual>& population) {
    std::ranges::stable_sort(population, {},
                             [](const Individual& individual) { return individual.score.misfit; });
    // Drop duplicates, since copies of one shape would soon crowd out the rest.
    const auto is_duplicate = [](const Individual& one, const Individual& other) {
        return one.score.misfit == other.score.misfit;
    };
    population.erase(std::unique(population.begin(), population.end(), is_duplicate), population.end());
    population.resize(std::min(population.size(), population_size));
}

}  // namespace

double misfit(const Genome& genome, const ShapeGoal& goal) {
    return score_of(measure(genome, goal.implode), goal).misfit;
}

Genome random_genome(RandomStream& rng) {
    Genome genome;
    for (RuleBlock& block : genome) {
        // Fill the block with one rule, and then overwrite one or two of its faces.
        block.fill(1 + rng.below(rule_count));
        for (std::uint32_t faces = 1 + rng.below(2); faces > 0; --faces)
            overwrite_cells(block, 1 << rng.below(3), rng);
    }
    // Rules that all have gaps leave only dust after five rewrites, so one starts solid.
    genome[1].fill(1);
    return genome;
}

EvolutionResult evolve(const ShapeGoal& goal, const Random& random) {
    RandomStream rng(random);
    std::vector<Individual> population;
    SkeletonMeasurer measurer(goal.implode);
    int evaluations = 0;
    const auto add_individual = [&](const Genome& genome) {
        population.push_back({genome, score_of(measurer(genome), goal)});
        ++evaluations;
    };
    while (population.size() < population_size) add_individual(random_genome(rng));
    rank_and_cull(population);

    double misfit_to_beat = 1e9;
    for (int generation = 0, stagnant_generations = 0; generation < max_generations_when_far; ++generation) {
        const GenomeScore best = population.front().score;
        stagnant_generations = best.misfit < misfit_to_beat ? 0 : stagnant_generations + 1;
        if (stagnant_generations == 0) misfit_to_beat = best.misfit * (1 - min_improvement);
        if ((stagnant_generations >= max_stagnant_generations && best.is_within_tolerance) ||
            (generation >= max_generations && !best.is_far_off))
            break;
        const std::size_t parent_count = population.size();
        for (std::size_t i = 0; i < children_per_generation; ++i) {
            const Genome& mother = select_parent({population.data(), parent_count}, rng);
            const Genome& father = select_parent({population.data(), parent_count}, rng);
            add_individual(breed(mother, father, rng));
        }
        rank_and_cull(population);
    }
    return {population.front().genome, evaluations};
}

}  // namespace tafoni::rock
