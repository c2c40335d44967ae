#include "rock/skeleton/measure.h"

#include <tafoni/core/random.h>

#include "core/vector_math.h"
#include "rock/skeleton/implosion.h"

#include <glm/common.hpp>

#include <bit>

namespace tafoni::rock {
namespace {

using MeasuresByRule = std::array<SkeletonMeasures, 1 + rule_count>;

/// The measures of a block whose cells are `side` voxels across, given the measures of each symbol in
/// `parts`.
SkeletonMeasures assemble_measures(const RuleBlock& block, const MeasuresByRule& parts, int side) {
    SkeletonMeasures whole;
    for (int cell = 0; cell < 8; ++cell) {
        const SkeletonMeasures& part = parts[block[cell]];
        if (part.moments.volume == 0) continue;
        const glm::dvec3 offset = octant_signs(cell) * (side / 2.0);
        whole.moments += part.moments.translated(offset);
        for (const Box& box : part.octants) {
            if (box.is_empty()) continue;
            whole.octants[cell].add(box.low + offset);
            whole.octants[cell].add(box.high + offset);
        }
    }
    return whole;
}

/// Measures a skeleton that is not imploded, from single cells upwards.
SkeletonMeasures measure_expanded(const Genome& genome) {
    MeasuresByRule parts;
    // A solid symbol starts as a unit cube, whose second moment is 1 / 12 along each axis. Symbol 0 is empty.
    parts.fill({{1, {0, 0, 0}, glm::dmat3(1.0 / 12)}, {Box{glm::dvec3(-0.5), glm::dvec3(0.5)}}});
    parts[0] = {};
    for (int side = 1; side < octant_side; side *= 2) {
        const MeasuresByRule smaller = parts;
        for (int rule = 1; rule <= rule_count; ++rule)
            parts[rule] = assemble_measures(genome[rule], smaller, side);
    }
    return assemble_measures(genome[0], parts, octant_side);
}

/// The cache key of an octant: a hash of `rule` and of every rule that it uses, directly or not. Other rules
/// do not affect the octant, so genomes that differ only in those share an entry.
std::uint64_t reachable_rules_hash(const Genome& genome, int rule) {
    static const Random random(0);
    unsigned reached = 1U << rule;
    for (unsigned pending = reached; pending != 0;) {
        unsigned used = 0;
        for (const std::uint8_t symbol : genome[std::countr_zero(pending)]) used |= 1U << symbol;
        // The empty symbol names no rule.
        pending = (pending & (pending - 1)) | (used & ~reached & ~1U);
        reached |= used;
    }
    std::uint64_t hash = 0;
    for (int other = 1; other <= rule_count; ++other) {
        const auto cells = (reached >> other & 1) != 0 ? std::bit_cast<std::int64_t>(genome[other]) : -1;
        hash += random.bits(cells, rule * (1 + rule_count) + other);
    }
    return hash;
}

}  // namespace

glm::dvec3 SkeletonMeasures::extents(const glm::dmat3& directions) const {
    // A box extends along a direction by its size dotted with the direction's absolute value.
    const glm::dmat3 abs_directions(glm::abs(directions[0]), glm::abs(directions[1]),
                                    glm::abs(directions[2]));
    Box whole;
    for (const Box& box : octants) {
        if (box.is_empty()) continue;
        const glm::dvec3 centre = box.centre() * directions;
        const glm::dvec3 half_size = box.size() * abs_directions * 0.5;
        whole = {glm::min(whole.low, centre - half_size), glm::max(whole.high, centre + half_size)};
    }
    return whole.size();
}

const SkeletonMeasurer::OctantMeasures& SkeletonMeasurer::octant(const Genome& genome, int rule) {
    const auto [entry, is_new] = octants_.try_emplace(reachable_rules_hash(genome, rule));
    if (is_new) {
        const ImplodedOctant imploded = implode(genome, rule);
        entry->second = {imploded.moments, imploded.extent};
    }
    return entry->second;
}

SkeletonMeasures SkeletonMeasurer::operator()(const Genome& genome) {
    if (!imploded_) return measure_expanded(genome);
    // Each rule's octant is measured once, on the positive side of the origin, and mirrored into place.
    std::array<const OctantMeasures*, 1 + rule_count> by_rule{};
    SkeletonMeasures whole;
    for (int cell = 0; cell < 8; ++cell) {
        const int rule = genome[0][cell];
        if (rule == 0) continue;
        if (!by_rule[rule]) by_rule[rule] = &octant(genome, rule);
        whole.moments += by_rule[rule]->moments.mirrored(octant_signs(cell));
        if (by_rule[rule]->moments.volume == 0) continue;
        const glm::dvec3 corner = by_rule[rule]->extent * octant_signs(cell);
        whole.octants[cell] = {glm::min(corner, 0.0), glm::max(corner, 0.0)};
    }
    return whole;
}

}  // namespace tafoni::rock
