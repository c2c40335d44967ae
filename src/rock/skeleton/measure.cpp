#include "rock/skeleton/measure.h"

#include <tafoni/core/random.h>

#include "rock/skeleton/implosion.h"

#include <glm/common.hpp>

namespace tafoni::rock {
namespace {

using MeasuresByRule = std::array<Measures, 1 + rule_count>;

/// Of a block whose cells are `side` across and hold `parts`.
Measures assembled(const Block& block, const MeasuresByRule& parts, int side) {
    Measures whole;
    for (int cell = 0; cell < 8; ++cell) {
        const Measures& part = parts[block[cell]];
        if (part.moments.volume == 0) continue;
        const glm::dvec3 step = sides_of(cell) * (side / 2.0);
        whole.moments += part.moments.moved(step);
        for (const Box& box : part.octants) {
            if (box.is_empty()) continue;
            whole.octants[cell].add(box.low + step);
            whole.octants[cell].add(box.high + step);
        }
    }
    return whole;
}

Measures measure_expanded(const Genome& genome) {
    MeasuresByRule parts;
    parts.fill({{1, {0, 0, 0}, glm::dmat3(1.0 / 12)}, {Box{glm::dvec3(-0.5), glm::dvec3(0.5)}}});
    parts[0] = {};
    for (int side = 1; side < octant_side; side *= 2) {
        const MeasuresByRule smaller = parts;
        for (int rule = 1; rule <= rule_count; ++rule) parts[rule] = assembled(genome[rule], smaller, side);
    }
    return assembled(genome[0], parts, octant_side);
}

/// Of the rule and of those that it leads to, whatever the others are.
std::uint64_t lineage_hash(const Genome& genome, int rule) {
    static const Random random(0);
    std::array<int, 1 + rule_count> lineage = {rule};
    std::uint64_t hash = 0;
    for (int seen = 1 | 1 << rule, count = 1, i = 0; i < count; ++i) {
        std::uint64_t cells = lineage[i];
        for (const std::uint8_t cell : genome[lineage[i]]) {
            cells = cells << 3 | cell;
            lineage[count] = cell;
            count += ~seen >> cell & 1;
            seen |= 1 << cell;
        }
        hash = random.bits(static_cast<std::int64_t>(hash ^ cells));
    }
    return hash;
}

}  // namespace

glm::dvec3 Measures::extents(const glm::dmat3& directions) const {
    const glm::dmat3 spans(glm::abs(directions[0]), glm::abs(directions[1]), glm::abs(directions[2]));
    Box whole;
    for (const Box& box : octants) {
        if (box.is_empty()) continue;
        const glm::dvec3 centre = box.centre() * directions;
        const glm::dvec3 reach = box.size() * spans * 0.5;
        whole = {glm::min(whole.low, centre - reach), glm::max(whole.high, centre + reach)};
    }
    return whole.size();
}

const Measurer::Octant& Measurer::octant(const Genome& genome, int rule) {
    const auto [entry, is_new] = octants_.try_emplace(lineage_hash(genome, rule));
    if (is_new) {
        const Heap heap = implode(genome, rule);
        entry->second = {heap.moments, heap.reach};
    }
    return entry->second;
}

Measures Measurer::operator()(const Genome& genome) {
    if (!imploded_) return measure_expanded(genome);
    std::array<const Octant*, 1 + rule_count> by_rule{};
    Measures whole;
    for (int cell = 0; cell < 8; ++cell) {
        const int rule = genome[0][cell];
        if (rule == 0) continue;
        if (!by_rule[rule]) by_rule[rule] = &octant(genome, rule);
        whole.moments += by_rule[rule]->moments.mirrored(sides_of(cell));
        if (by_rule[rule]->moments.volume == 0) continue;
        const glm::dvec3 corner = by_rule[rule]->reach * sides_of(cell);
        whole.octants[cell] = {glm::min(corner, 0.0), glm::max(corner, 0.0)};
    }
    return whole;
}

}  // namespace tafoni::rock
