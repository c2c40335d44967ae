#include "planet/sphere_grid.h"

#include "core/math.h"
#include "core/vector_math.h"
#include "planet/directions.h"

#include <cassert>

namespace tafoni::planet {

std::array<int, 6> VertexNumbering::neighbours_across_seams(int index) const {
    const SheetVertex here = vertex(index);
    std::array<int, 6> found{};
    for (int direction = 0; direction < 6; ++direction) {
        const relief::Step step = relief::steps[direction];
        found[direction] = this->index(owner_of(level_, {here.sheet, here.i + step.x, here.j + step.z}));
    }
    return found;
}

void SphereGrid::read(int read_level, int sheet, const Region& region, GridView<float> out) const {
    assert(read_level >= 0 && read_level <= level());
    // Vertex (i, j) of the coarser level is vertex (i << shift, j << shift) of this grid.
    const int shift = level() - read_level;
    const auto copy_vertex = [&](std::int64_t x, std::int64_t z, const SheetVertex& owner) {
        out(static_cast<int>(x - region.x), static_cast<int>(z - region.z)) =
            (*this)[index({owner.sheet, owner.i << shift, owner.j << shift})];
    };
    // Fill the ghost vertices one by one, from the sheets that own them.
    for_each_ghost(read_level, sheet, region, copy_vertex);
    // Copy the rest from this sheet. A coarser level picks single vertices, and the grid's own level copies
    // whole rows.
    const Region interior = clipped(region, sheet_side(read_level));
    if (shift > 0)
        return for_each_node(interior, [&](std::int64_t x, std::int64_t z) {
            copy_vertex(x, z, {sheet, x, z});
        });
    if (interior.width == 0) return;
    copy({values_.data() + index({sheet, interior.x, interior.z}), interior.width, interior.height,
          static_cast<std::ptrdiff_t>(sheet_side(level()))},
         part_of(out, region, interior));
}

std::vector<glm::dvec3> all_directions(int level) {
    const Grid<glm::dvec3> sheet0 = sheet0_directions(level, whole_sheet(level));
    std::vector<glm::dvec3> all;
    all.reserve(VertexNumbering(level).size());
    for (int sheet = 0; sheet < planet_sheets; ++sheet) {
        const glm::dmat3 rotation = sheet_rotation(sheet);
        for (const glm::dvec3& direction : sheet0) all.push_back(rotation * direction);
    }
    // The north and south poles come last.
    all.insert(all.end(), {{0, 1, 0}, {0, -1, 0}});
    return all;
}

SphereGrid vertex_areas(int level) {
    constexpr double twice_sphere_area = 8 * math::pi;
    const int n = 1 << level;
    const Grid<glm::dvec3> sheet0 = sheet0_directions(level, {0, 0, n + 1, n + 1});
    SphereGrid areas(level);
    const std::span<float> values = areas.values();
    // A vertex's area is approximated by that of the cell from (i, j) to (i + 1, j + 1). The cross product of
    // the cell's diagonals has twice that area as its length.
    for (int j = 0; j < n; ++j) {
        for (int i = 0; i < n; ++i) {
            const glm::dvec3 twice_area =
                math::cross(sheet0(i + 1, j + 1) - sheet0(i, j), sheet0(i, j + 1) - sheet0(i + 1, j));
            values[j * n + i] = static_cast<float>(math::dot(twice_area, sheet0(i, j)) / twice_sphere_area);
        }
    }
    // All sheets are congruent, so the others copy sheet 0. The poles take the area of its corner vertex.
    for (int sheet = 1; sheet < planet_sheets; ++sheet)
        std::copy_n(values.begin(), n * n, &areas[sheet * n * n]);
    std::ranges::fill(values.last(2), values[0]);
    return areas;
}

SphereGrid blurred(SphereGrid grid, int passes) {
    for (int pass = 0; pass < passes; ++pass) {
        grid = tabulate(grid.level(), [&](int index) {
            float sum = grid[index];
            for (const int neighbour : grid.neighbours(index)) sum += grid[neighbour];
            return sum / 7;  // The vertex and its six neighbours.
        });
    }
    return grid;
}

SphereGrid decimated(const SphereGrid& grid, int level) {
    assert(level <= grid.level());
    const int shift = grid.level() - level;
    return tabulate(level, [&, coarse = VertexNumbering(level)](int index) {
        const SheetVertex vertex = coarse.vertex(index);
        return grid[grid.index({vertex.sheet, vertex.i << shift, vertex.j << shift})];
    });
}

}  // namespace tafoni::planet
