// Traces *fall lines*, the paths of steepest descent, as curves that do not follow the grid's directions.
// Lengths are in cells of the grid that is traced, the *parent* of the level that is being made.
#pragma once

#include "relief/mantle.h"

#include <glm/vec2.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <span>

namespace tafoni::relief {

/// A fall line has at most this many steps, each a cell long.
inline constexpr int max_fall_steps = 8;
/// How far from a line's start the ground is read or changed: its steps, which span more columns of a
/// triangular grid, the width of a landform along it, and the stencil of the slopes.
inline constexpr int fall_line_margin = 16;

struct FallPoint {
    glm::vec2 position;  ///< From the line's first node, along the grid's axes.
    float slope;
    float height;  ///< In metres.
};

struct FallLine {
    std::array<FallPoint, max_fall_steps + 1> points;
    int count = 0;
};

/// Where a fall line starts, and how it runs.
struct FallStart {
    int node;
    glm::vec2 offset;  ///< From the node.
    float sense;       ///< 1 for downhill, and -1 for uphill.
    int steps;
    /// How far the line veers to one side at each step, as a tangent.
    std::array<float, max_fall_steps + 1> veer = {};
};

class FallLines {
public:
    /// If the surface has several grids, lines keep clear of the edges of this one, its `sheet`.
    FallLines(const LandGrid& parent, const Slopes& slopes, const std::optional<Region>& sheet);

    [[nodiscard]] const LandGrid& parent() const { return parent_; }
    [[nodiscard]] const Slopes& slopes() const { return slopes_; }
    /// The nodes from which lines may start.
    [[nodiscard]] const Region& starts() const { return starts_; }

    /// The most lines that are traced at once.
    static constexpr std::size_t batch = 32;

    template <class Visit>
    static void for_each_batch(std::span<const int> nodes, const Visit& visit) {
        for (std::size_t first = 0; first < nodes.size(); first += batch)
            visit(nodes.subspan(first, std::min(batch, nodes.size() - first)));
    }

    /// Traces a line from each start. A line ends early at water, on level ground, or where it would turn
    /// back, as on a crest. Each step waits for the last, so the lines take turns, and their steps overlap.
    void trace(std::span<const FallStart> starts, std::span<FallLine> lines) const;

private:
    /// The end of a line that is being traced.
    struct Tip {
        glm::ivec2 start;  ///< The column and row of the line's first node, within `starts_`.
        glm::vec2 position;
        glm::vec2 heading;
    };

    /// Adds the tip's point to the line, unless the line ends before it, and moves the tip on. Returns
    /// whether there is more to trace.
    bool advance(const FallStart& start, Tip& tip, FallLine& line) const;

    const LandGrid& parent_;
    const Slopes& slopes_;
    Region starts_;
};

}  // namespace tafoni::relief
