#include "rock/skeleton/measure.h"

#include "rock/skeleton/implosion.h"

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
        whole.bounds.add(part.bounds.low + step);
        whole.bounds.add(part.bounds.high + step);
    }
    return whole;
}

Measures measure_expanded(const Genome& genome) {
    MeasuresByRule parts;
    parts.fill({{1, {0, 0, 0}, glm::dmat3(1.0 / 12)}, {glm::dvec3(-0.5), glm::dvec3(0.5)}});
    parts[0] = {};
    for (int side = 1; side < octant_side; side *= 2) {
        const MeasuresByRule smaller = parts;
        for (int rule = 1; rule <= rule_count; ++rule) parts[rule] = assembled(genome[rule], smaller, side);
    }
    return assembled(genome[0], parts, octant_side);
}

Measures measure_imploded(const Genome& genome) {
    Heaps heaps;
    implode(genome, heaps);
    Measures whole = {.bounds = {{0, 0, 0}, {0, 0, 0}}};
    for (int cell = 0; cell < 8; ++cell) {
        if (genome[0][cell] == 0) continue;
        const Heap& heap = heaps[genome[0][cell]];
        whole.moments += heap.moments.mirrored(sides_of(cell));
        whole.bounds.add(glm::dvec3(heap.reach) * sides_of(cell));
    }
    return whole;
}

}  // namespace

Measures measure(const Genome& genome, bool imploded) {
    return imploded ? measure_imploded(genome) : measure_expanded(genome);
}

}  // namespace tafoni::rock
