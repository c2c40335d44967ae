// From lattice nodes to the samples of a window or a point, by Catmull-Rom interpolation where they differ.
#pragma once

#include <tafoni/asset/surface.h>
#include <tafoni/terrain/terrain.h>

#include "asset/blocks.h"
#include "terrain/ground.h"
#include "terrain/landmarks.h"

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
    /// In samples from the world's origin.
    [[nodiscard]] double coordinate(int index) const {
        return static_cast<double>(first_.node + index) + first_.share;
    }
    [[nodiscard]] double nodes_per_sample() const { return nodes_per_sample_; }
    [[nodiscard]] bool on_nodes() const { return nodes_per_sample_ == 1 && first_.share == 0; }

private:
    Place first_;  // In samples from the world's origin.
    double nodes_per_sample_;
};

/// The nodes that interpolating the samples of `block` reads.
Region nodes_around(const Axis& columns, const Axis& rows, const Block& block);

/// Reads a window a block at a time. Columns and rows may lie outside the window.
class WindowSampler {
public:
    using NodeReader = std::function<void(const Region& nodes, GridView<float> out)>;

    /// The window must have passed `check_window`.
    WindowSampler(const Ground& ground, const Lattice& lattice, const Landmarks& landmarks,
                  const Window& window);

    /// The heights from (column, row) on. Runs on the calling thread.
    void read(int column, int row, GridView<float> out) const;
    /// The same, in parallel blocks.
    void read(int column, int row, GridView<float> out, const Context& context) const;
    /// Does ahead the work that the blocks of `whole` would share.
    void prepare(const Block& whole, const Context& context) const;
    /// Runs `body` on each block of `whole`, in parallel.
    void for_each_block(const Block& whole, const Context& context,
                        const std::function<void(const Block&)>& body) const;
    /// The same, with reports of progress.
    void for_each_block(const Block& whole, std::string_view stage, const Context& context,
                        const std::function<void(const Block&)>& body) const;
    /// As `read`, for any values at the nodes of `level()`.
    void resample(int column, int row, GridView<float> out, const NodeReader& reader) const;

    [[nodiscard]] const Ground& ground() const { return ground_; }
    [[nodiscard]] const Landmarks& landmarks() const { return landmarks_; }
    [[nodiscard]] int level() const { return level_; }
    [[nodiscard]] double spacing() const { return window_.spacing; }
    [[nodiscard]] Reuse reuse() const { return reuse_; }
    [[nodiscard]] Extent<int> usual_block(const Context& context) const;
    /// Enough whole rows to keep all threads busy.
    [[nodiscard]] int strip_rows(const Context& context) const;

    [[nodiscard]] bool on_nodes() const { return columns_.on_nodes() && rows_.on_nodes(); }
    /// If the samples are on nodes, which.
    [[nodiscard]] Region nodes_of(const Block& block) const;
    /// Where the columns and the rows fall on any level.
    [[nodiscard]] std::pair<Axis, Axis> axes(int level) const;
    /// X and Z of a sample, alike in every window of this spacing.
    [[nodiscard]] glm::dvec2 place(int column, int row) const;
    /// `place`, as a function of a column and a row within `block`.
    [[nodiscard]] auto places_in(const Block& block) const {
        return [this, block](int column, int row) { return place(block.column + column, block.row + row); };
    }

private:
    const Ground& ground_;
    const Lattice& lattice_;
    const Landmarks& landmarks_;
    Window window_;
    int level_;
    Axis columns_;
    Axis rows_;
    Reuse reuse_;
};

/// Throws an Error of kind `bad_value` unless a sample can be taken there at that spacing.
void check_place(const glm::dvec2& place, double spacing);
void check_window(const Window& window);

SurfacePoint sample_point(const Ground& ground, const Lattice& lattice, const Landmarks& landmarks,
                          const glm::dvec2& place, double spacing);

}  // namespace tafoni::terrain
