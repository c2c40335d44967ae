#pragma once

#include "planet/sheets.h"

#include <vector>

namespace tafoni::planet {

/// The vertices of a whole level, numbered as `sphere_index` does.
class Numbering {
public:
    explicit Numbering(int level) : level_(level) {}

    [[nodiscard]] int level() const { return level_; }
    [[nodiscard]] int size() const { return (planet_sheets << 2 * level_) + 2; }

    /// Of a vertex as its owner has it.
    [[nodiscard]] int index(const Vertex& vertex) const {
        if (((vertex.i | vertex.j) >> level_) != 0) return size() - (vertex.sheet == 0 ? 2 : 1);
        return static_cast<int>((((std::int64_t{vertex.sheet} << level_) + vertex.j) << level_) + vertex.i);
    }
    [[nodiscard]] Vertex vertex(int index) const {
        if (index >= size() - 2) return poles_of(level_)[index - (size() - 2)];
        const int mask = (1 << level_) - 1;
        return {index >> 2 * level_, index & mask, index >> level_ & mask};
    }

    /// In the order of `relief::steps`. Where there are five, one stands twice.
    [[nodiscard]] std::array<int, 6> neighbours(int index) const {
        const int n = 1 << level_;
        const bool inner = ((index + 1) & (n - 1)) > 1 && (((index >> level_) + 1) & (n - 1)) > 1;
        return inner ? std::array{index + 1, index - 1, index + n, index - n, index + n + 1, index - n - 1}
                     : border_neighbours(index);
    }

private:
    [[nodiscard]] std::array<int, 6> border_neighbours(int index) const;

    int level_;
};

/// A number at every vertex of a level.
class Globe : public Numbering {
public:
    /// Leaves the values unset.
    explicit Globe(int level) : Numbering(level), values_(size(), 1) {}
    Globe(int level, float value) : Numbering(level), values_(size(), 1, value) {}

    [[nodiscard]] float& operator[](int index) { return values_.data()[index]; }
    [[nodiscard]] float operator[](int index) const { return values_.data()[index]; }
    [[nodiscard]] std::span<float> values() { return values_.row(0); }
    [[nodiscard]] std::span<const float> values() const { return values_.row(0); }

    /// Any region of this level or a coarser one, ghosts included.
    void read(int read_level, int sheet, const Region& region, GridView<float> out) const;

private:
    Grid<float> values_;
};

/// The globe of `value(index)`.
template <class Value>
Globe tabulate(int level, const Value& value) {
    Globe globe(level);
    const std::span<float> values = globe.values();
    for (int index = 0; index < std::ssize(values); ++index) values[index] = value(index);
    return globe;
}

std::vector<glm::dvec3> every_direction(int level);

/// The share of the sphere that each vertex stands for. They differ by up to a third.
Globe areas_of(int level);

/// Averages each vertex with its neighbours, so many times.
Globe blurred(Globe globe, int passes);

/// The vertices that a coarser level has too.
Globe thinned(const Globe& globe, int level);

}  // namespace tafoni::planet
