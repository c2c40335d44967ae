// A strip of ground along a line, with a bank on each side: the earthworks of a road or a stream.
#pragma once

#include "geometry/rectangle_tree.h"
#include "terrain/landmarks/footprint.h"

#include <map>
#include <optional>

namespace tafoni::terrain {

/// A cross-section of a corridor. Lengths are in metres.
struct Station {
    glm::dvec2 position = {0, 0};
    double height = 0;
    double half_width = 0;
    double cut_slope = 1;  ///< Of the banks, as rise over run.
    double fill_slope = 1;
};

class Corridor {
public:
    /// There are at least two stations. The banks end within `margin` of the strip.
    Corridor(std::vector<Station> stations, double margin);

    [[nodiscard]] const std::vector<Station>& stations() const { return stations_; }
    [[nodiscard]] double margin() const { return margin_; }
    /// Rectangles that cover the strip and its banks, each along about `length` metres of it.
    [[nodiscard]] std::vector<Rectangle> stretches(double length) const;
    [[nodiscard]] const Rectangle& bounds() const { return bounds_; }
    /// It is infinite beyond `reach`.
    [[nodiscard]] EdgeDistance edge_distance(double reach) const;

    /// The nearest point of the middle line.
    struct Foot {
        Station station;
        std::size_t segment;
        double distance;

        [[nodiscard]] double beyond_edge() const { return distance - station.half_width; }
    };

private:
    /// A square of ground, with the segments that matter in it.
    struct Cell {
        std::vector<std::size_t> nearest;
        std::vector<std::size_t> banked;  ///< The first of each run of `bank_stride`.
    };
    using CellKey = std::pair<std::int64_t, std::int64_t>;

public:
    /// Answers for positions that follow each other closely, on one thread.
    class Cursor {
    public:
        Cursor(const Corridor& corridor, double reach) : corridor_(corridor), reach_(reach) {}

        /// Nothing if the strip's edge is farther than `reach`.
        std::optional<Foot> foot(const glm::dvec2& position);
        /// The `ground` at the position last given to `foot`, with the banks of every stretch nearby. So it
        /// has no step between two legs of a hairpin.
        [[nodiscard]] double banked(const Foot& foot, const glm::dvec2& position, double ground) const;

    private:
        const Corridor& corridor_;
        double reach_;
        std::optional<CellKey> key_;
        const Cell* cell_ = nullptr;  ///< That of `key_`, or null if the corridor is far from it.
    };

private:
    void fill_cells();
    [[nodiscard]] CellKey key_of(const glm::dvec2& position) const;
    [[nodiscard]] std::optional<Foot> foot_among(std::span<const std::size_t> segments,
                                                 const glm::dvec2& position) const;

    std::vector<Station> stations_;
    double margin_;
    RectangleTree segments_;
    Rectangle bounds_;
    double cell_size_;
    std::map<CellKey, Cell> cells_;  ///< Those within the margin.
};

}  // namespace tafoni::terrain
