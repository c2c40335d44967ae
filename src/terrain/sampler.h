// From lattice nodes to the samples of a window or a point, by Catmull-Rom interpolation where they differ.
#pragma once

#include <tafoni/asset/surface.h>
#include <tafoni/terrain/terrain.h>

#include "terrain/ground.h"

#include <cstdint>

namespace tafoni::terrain {

/// A place on one axis of a lattice: a node, and the share of the way to the next.
struct Place {
    std::int64_t node = 0;
    float share = 0;
};

/// Where a window's columns, or its rows, fall on a lattice. Samples are counted from the world's origin, not
/// the window's, so that overlapping windows round alike.
class Axis {
public:
    Axis(double origin, double spacing, double lattice_spacing);

    /// `index` may lie outside the window.
    [[nodiscard]] Place operator[](int index) const;
    [[nodiscard]] bool on_nodes() const { return nodes_per_sample_ == 1 && first_.share == 0; }

private:
    Place first_;  // In samples from the world's origin.
    double nodes_per_sample_;
};

/// Reads a window a block at a time.
class WindowSampler {
public:
    /// The window must have passed `check_window`.
    WindowSampler(const Ground& ground, const Lattice& lattice, const Window& window);

    /// The samples from (column, row) on, which may lie outside the window. Runs on the calling thread.
    void read(int column, int row, GridView<float> out) const;
    /// The same, in parallel blocks.
    void read(int column, int row, GridView<float> out, const Context& context) const;

private:
    const Ground& ground_;
    int level_;
    Axis columns_;
    Axis rows_;
};

/// Throws an Error of kind `bad_value` unless a sample can be taken there at that spacing.
void check_place(const glm::dvec2& place, double spacing);
void check_window(const Window& window);

SurfacePoint sample_point(const Ground& ground, const Lattice& lattice, const glm::dvec2& place,
                          double spacing);

/// Windows are read in blocks of this size: wide, so that memory is written in long runs, and small enough
/// for the levels above a block to stay in cache.
inline constexpr Extent<int> usual_block = {1024, 128};

}  // namespace tafoni::terrain
