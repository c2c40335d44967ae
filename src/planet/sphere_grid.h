// A float at every vertex of one subdivision level of an icosphere, and operations on such a grid.
//
// The icosahedron's faces are paired into ten rhombi, called *sheets*. A sheet is a grid of n = 2^level cells
// a side, and *owns* the vertices (i, j) in [0, n) x [0, n). The two poles are stored separately. Coordinates
// outside that range name a *ghost*: a vertex that a neighbouring sheet owns. A `Region` is a rectangle in
// one sheet, and calls the axes i and j "x" and "z".
#pragma once

#include "planet/sheets.h"

#include <cassert>
#include <vector>

namespace tafoni::planet {

/// Numbers the vertices of a whole level: (sheet * n + j) * n + i, followed by the north pole and the south
/// pole.
class VertexNumbering {
public:
    explicit VertexNumbering(int level) : level_(level) {
        assert(level >= 0 && level <= 13);  // Indices must fit an int.
    }

    [[nodiscard]] int level() const { return level_; }
    [[nodiscard]] int size() const { return (planet_sheets << 2 * level_) + 2; }

    /// The index of a vertex, given in the coordinates of the sheet that owns it.
    [[nodiscard]] int index(const SheetVertex& vertex) const {
        // Only a pole has a coordinate equal to n. Sheet 0 owns the north pole.
        if (((vertex.i | vertex.j) >> level_) != 0) return size() - (vertex.sheet == 0 ? 2 : 1);
        return static_cast<int>((((std::int64_t{vertex.sheet} << level_) + vertex.j) << level_) + vertex.i);
    }
    [[nodiscard]] SheetVertex vertex(int index) const {
        if (index >= size() - 2) return poles_of(level_)[index - (size() - 2)];
        const int mask = (1 << level_) - 1;
        return {index >> 2 * level_, index & mask, index >> level_ & mask};
    }

    /// The neighbours along +i, -i, +j, -j and both ways along the diagonal. The icosahedron's twelve corners
    /// have only five neighbours, so one of them appears twice.
    [[nodiscard]] std::array<int, 6> neighbours(int index) const {
        const int n = 1 << level_;
        // Whether both i and j lie in [1, n - 2], so that every neighbour is in the same sheet.
        const bool is_interior = ((index + 1) & (n - 1)) > 1 && (((index >> level_) + 1) & (n - 1)) > 1;
        return is_interior
                   ? std::array{index + 1, index - 1, index + n, index - n, index + n + 1, index - n - 1}
                   : neighbours_across_seams(index);
    }

private:
    [[nodiscard]] std::array<int, 6> neighbours_across_seams(int index) const;

    int level_;
};

/// A float at every vertex of a level.
class SphereGrid : public VertexNumbering {
public:
    /// Leaves the values unset.
    explicit SphereGrid(int level) : VertexNumbering(level), values_(size(), 1) {}
    SphereGrid(int level, float value) : VertexNumbering(level), values_(size(), 1, value) {}

    [[nodiscard]] float& operator[](int index) { return values_.data()[index]; }
    [[nodiscard]] float operator[](int index) const { return values_.data()[index]; }
    [[nodiscard]] std::span<float> values() { return values_.row(0); }
    [[nodiscard]] std::span<const float> values() const { return values_.row(0); }

    /// Reads any region of this level or a coarser one, even one that extends into neighbouring sheets.
    void read(int read_level, int sheet, const Region& region, GridView<float> out) const;

private:
    Grid<float> values_;
};

/// Builds the grid whose values are `value(index)`.
template <class Value>
SphereGrid tabulate(int level, const Value& value) {
    SphereGrid grid(level);
    const std::span<float> values = grid.values();
    for (int index = 0; index < std::ssize(values); ++index) values[index] = value(index);
    return grid;
}

/// The unit direction of every vertex, in the order of `VertexNumbering`.
std::vector<glm::dvec3> all_directions(int level);

/// The fraction of the sphere's area that each vertex stands for. The areas differ by up to a third.
SphereGrid vertex_areas(int level);

/// Averages each vertex with its neighbours, `passes` times.
SphereGrid blurred(SphereGrid grid, int passes);

/// Keeps only the vertices of the coarser `level`, with no filtering.
SphereGrid decimated(const SphereGrid& grid, int level);

}  // namespace tafoni::planet
