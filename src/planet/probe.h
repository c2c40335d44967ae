// From a level's vertices to places between them.
#pragma once

#include "planet/fractal.h"
#include "planet/locator.h"

#include <span>

namespace tafoni::planet {

std::vector<Location> locate(int level, std::span<const glm::dvec3> directions);

/// The triangle that holds a place.
struct Tap {
    int sheet;
    /// Indices into the sheet's box. The first is the cell's first corner, and the last the one across from
    /// it.
    std::array<int, 3> nodes;
    std::array<float, 3> weights;
    /// From the first corner, in cells.
    glm::vec2 offset;
};

/// How a value changes about a place.
struct Form {
    /// For each step along i, and along j.
    glm::vec2 slope;
    /// As in `relief::Lie`.
    float bend;
};

/// Reads any values of one level at a batch of places, which should lie near each other.
class Probe {
public:
    /// The values in each sheet's box.
    using Values = std::array<Grid<float>, planet_sheets>;

    Probe(int level, std::span<const Location> locations);

    [[nodiscard]] int level() const { return level_; }
    /// They hold every tap's cell, and `margin` nodes all round.
    [[nodiscard]] const Boxes& boxes() const { return boxes_; }
    [[nodiscard]] std::span<const Tap> taps() const { return taps_; }

    [[nodiscard]] Values read(const RegionTask& reader) const;
    [[nodiscard]] std::vector<float> linear(const RegionTask& reader) const;
    /// Follows the slopes at the corners, which blurs less, but never passes the corners' range.
    [[nodiscard]] std::vector<float> smooth(const Values& values) const;
    [[nodiscard]] std::vector<Form> forms(const Values& values) const;

    static constexpr int margin = 2;

private:
    int level_;
    Boxes boxes_;
    std::vector<Tap> taps_;
};

}  // namespace tafoni::planet
