// Resamples generated heights to a window or to a point, by Catmull-Rom interpolation.
//
// Heights are generated at the *nodes* of a *lattice*: a square grid for each level of detail. A *window* is
// the grid of *samples* that a user requests, with any origin and spacing; its columns run east (X) and its
// rows south (Z). A *block* is a rectangle of a window's samples.
#pragma once

#include <tafoni/asset/surface.h>
#include <tafoni/terrain/terrain.h>

#include "asset/blocks.h"
#include "terrain/height_source.h"
#include "terrain/landmarks/landmark_map.h"

#include <cstdint>

namespace tafoni::terrain {

/// A position along one axis of a lattice: a node, and the fraction of the way to the next node.
struct AxisPosition {
    std::int64_t node = 0;
    float fraction = 0;
};

/// Maps a window's columns, or its rows, to positions on a lattice. Samples are counted from the world's
/// origin, not the window's, so that overlapping windows round alike.
class SampleAxis {
public:
    SampleAxis(double origin, double spacing, double lattice_spacing);

    /// The position of column or row `index`, which may lie outside the window.
    [[nodiscard]] AxisPosition operator[](int index) const;
    /// The sample's distance from the world's origin, in samples.
    [[nodiscard]] double coordinate(int index) const {
        return static_cast<double>(first_.node + index) + first_.fraction;
    }
    [[nodiscard]] double nodes_per_sample() const { return nodes_per_sample_; }
    /// Whether the samples coincide with consecutive nodes.
    [[nodiscard]] bool on_nodes() const { return nodes_per_sample_ == 1 && first_.fraction == 0; }

private:
    AxisPosition first_;  // The first sample, in samples from the world's origin.
    double nodes_per_sample_;
};

/// The nodes needed to interpolate the samples of `block`.
Region nodes_around(const SampleAxis& columns, const SampleAxis& rows, const Block& block);

/// Reads a window a block at a time. Columns and rows may lie outside the window.
class WindowSampler {
public:
    using NodeReader = std::function<void(const Region& nodes, GridView<float> out)>;

    /// The window must have passed `check_window`.
    WindowSampler(const HeightSource& source, const LatticeLevels& lattice, const LandmarkMap& landmarks,
                  const Window& window);

    /// Fills `out` with the heights from (column, row) on, landmarks included. Runs on the calling thread.
    void read(int column, int row, GridView<float> out) const;
    /// The same, in parallel blocks.
    void read(int column, int row, GridView<float> out, const Context& context) const;
    /// Precomputes the data that the blocks of `whole` share.
    void prepare(const Block& whole, const Context& context) const;
    /// Runs `body` on each block of `whole`, in parallel.
    void for_each_block(const Block& whole, const Context& context,
                        const std::function<void(const Block&)>& body) const;
    /// The same, reporting progress as `stage`.
    void for_each_block(const Block& whole, std::string_view stage, const Context& context,
                        const std::function<void(const Block&)>& body) const;
    /// Interpolates any quantity to the samples from (column, row) on. `reader` supplies it at the nodes of
    /// `level()`.
    void resample(int column, int row, GridView<float> out, const NodeReader& reader) const;

    [[nodiscard]] const HeightSource& source() const { return source_; }
    [[nodiscard]] const LandmarkMap& landmarks() const { return landmarks_; }
    /// The level that is read: the coarsest whose spacing is no more than the window's.
    [[nodiscard]] int level() const { return level_; }
    [[nodiscard]] double spacing() const { return window_.spacing; }
    /// Whether the source should cache what it computes for this window.
    [[nodiscard]] Reuse reuse() const { return reuse_; }
    [[nodiscard]] Extent<int> preferred_block_size(const Context& context) const;
    /// The height of a strip of whole rows that keeps all threads busy.
    [[nodiscard]] int strip_rows(const Context& context) const;

    /// Whether the samples are consecutive nodes of `level()`, so that no interpolation is needed.
    [[nodiscard]] bool on_nodes() const { return columns_.on_nodes() && rows_.on_nodes(); }
    /// The nodes that coincide with the samples of `block`. Requires `on_nodes()`.
    [[nodiscard]] Region nodes_of(const Block& block) const;
    /// The column and row axes, mapped onto the lattice of `level`.
    [[nodiscard]] std::pair<SampleAxis, SampleAxis> axes(int level) const;
    /// The world X and Z of a sample, rounded alike in every window of this spacing.
    [[nodiscard]] glm::dvec2 position(int column, int row) const;
    /// Returns `position` as a function of a column and row relative to `block`.
    [[nodiscard]] auto positions_in(const Block& block) const {
        return
            [this, block](int column, int row) { return position(block.column + column, block.row + row); };
    }

private:
    const HeightSource& source_;
    const LatticeLevels& lattice_;
    const LandmarkMap& landmarks_;
    Window window_;
    int level_;
    SampleAxis columns_;
    SampleAxis rows_;
    Reuse reuse_;
};

/// Both checks throw an Error of kind `bad_value` if the position, spacing or size is out of range.
void check_position(const glm::dvec2& position, double spacing);
void check_window(const Window& window);

/// The height and normal at one point, as a window with this `spacing` would sample it.
SurfacePoint sample_point(const HeightSource& source, const LatticeLevels& lattice,
                          const LandmarkMap& landmarks, const glm::dvec2& position, double spacing);

}  // namespace tafoni::terrain
