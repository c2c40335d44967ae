#include "planet/globe.h"

#include "core/math.h"
#include "planet/directions.h"

#include <glm/geometric.hpp>

namespace tafoni::planet {

std::array<int, 6> Numbering::border_neighbours(int index) const {
    const Vertex here = vertex(index);
    std::array<int, 6> found{};
    for (int direction = 0; direction < 6; ++direction) {
        const relief::Step step = relief::steps[direction];
        found[direction] = this->index(owner_of(level_, {here.sheet, here.i + step.x, here.j + step.z}));
    }
    return found;
}

void Globe::read(int read_level, int sheet, const Region& region, GridView<float> out) const {
    const int shift = level() - read_level;
    const auto fetch = [&](std::int64_t x, std::int64_t z, const Vertex& owner) {
        out(static_cast<int>(x - region.x), static_cast<int>(z - region.z)) =
            (*this)[index({owner.sheet, owner.i << shift, owner.j << shift})];
    };
    for_each_ghost(read_level, sheet, region, fetch);
    const Region own = clipped(region, side_of(read_level));
    if (shift > 0)
        return for_each_node(own, [&](std::int64_t x, std::int64_t z) { fetch(x, z, {sheet, x, z}); });
    if (own.width == 0) return;
    copy({values_.data() + index({sheet, own.x, own.z}), own.width, own.height, side_of(level())},
         part_of(out, region, own));
}

std::vector<glm::dvec3> every_direction(int level) {
    const Grid<glm::dvec3> model = model_directions(level, whole_sheet(level));
    std::vector<glm::dvec3> all;
    all.reserve(Numbering(level).size());
    for (int sheet = 0; sheet < planet_sheets; ++sheet) {
        const glm::dmat3 turn = turn_of(sheet);
        for (const glm::dvec3& direction : model) all.push_back(turn * direction);
    }
    all.insert(all.end(), {{0, 1, 0}, {0, -1, 0}});
    return all;
}

Globe areas_of(int level) {
    const int n = 1 << level;
    const Grid<glm::dvec3> model = model_directions(level, {0, 0, n + 1, n + 1});
    Globe areas(level);
    const std::span<float> values = areas.values();
    // Near enough, a vertex stands for the cell that it is the first corner of.
    for (int j = 0; j < n; ++j) {
        for (int i = 0; i < n; ++i) {
            const glm::dvec3 twice =
                glm::cross(model(i + 1, j + 1) - model(i, j), model(i, j + 1) - model(i + 1, j));
            values[j * n + i] = static_cast<float>(glm::dot(twice, model(i, j)) / (8 * math::pi));
        }
    }
    for (int sheet = 1; sheet < planet_sheets; ++sheet)
        std::copy_n(values.begin(), n * n, &areas[sheet * n * n]);
    std::ranges::fill(values.last(2), values[0]);
    return areas;
}

Globe blurred(Globe globe, int passes) {
    for (int pass = 0; pass < passes; ++pass) {
        globe = tabulate(globe.level(), [&](int index) {
            float sum = globe[index];
            for (const int beside : globe.neighbours(index)) sum += globe[beside];
            return sum / 7;
        });
    }
    return globe;
}

Globe thinned(const Globe& globe, int level) {
    const int shift = globe.level() - level;
    return tabulate(level, [&, coarse = Numbering(level)](int index) {
        const Vertex vertex = coarse.vertex(index);
        return globe[globe.index({vertex.sheet, vertex.i << shift, vertex.j << shift})];
    });
}

}  // namespace tafoni::planet
