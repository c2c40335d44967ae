#include "terrain/sampler.h"

#include "asset/padded_grid.h"
#include "core/fail.h"
#include "core/work.h"
#include "geometry/grid_mesh.h"

#include <array>
#include <cassert>
#include <cmath>
#include <vector>

namespace tafoni::terrain {
namespace {

/// Positions are rounded to this many subdivisions of a cell, so that a position meant to be on a node is
/// exactly on it.
constexpr double position_subdivisions = 1 << 16;

/// Splits a coordinate into its whole part and its rounded fraction.
AxisPosition split_coordinate(double coordinate) {
    const double whole = std::floor(coordinate + 0.5);
    // Snap to the nearest integer if within one floating-point step of it. Far from the origin, that step is
    // larger than the rounding below.
    if (std::abs(coordinate - whole) <= std::abs(coordinate) * 0x1p-52) coordinate = whole;
    const double node = std::floor(coordinate);
    const double fraction =
        std::floor((coordinate - node) * position_subdivisions + 0.5) / position_subdivisions;
    if (fraction == 1) return {static_cast<std::int64_t>(node) + 1, 0};
    return {static_cast<std::int64_t>(node), static_cast<float>(fraction)};
}

/// Cubic weights for the differences between a node and its neighbours: the one before and the two after.
/// Weighting differences keeps node heights and flat ground exact.
struct CubicWeights {
    float before;
    float next;
    float after;

    /// The weighted sum of the differences, with neighbours `stride` floats apart.
    [[nodiscard]] float change(const float* node, std::ptrdiff_t stride) const {
        return before * (node[-stride] - *node) + next * (node[stride] - *node) +
               after * (node[2 * stride] - *node);
    }
    [[nodiscard]] float value(const float* node, std::ptrdiff_t stride) const {
        return *node + change(node, stride);
    }
};

CubicWeights catmull_rom(float t) {
    return {t * (-0.5F + t * (1 - 0.5F * t)), t * (0.5F + t * (2 - 1.5F * t)), t * t * (0.5F * t - 0.5F)};
}

CubicWeights catmull_rom_derivative(float t) {
    return {-0.5F + t * (2 - 1.5F * t), 0.5F + t * (4 - 4.5F * t), t * (1.5F * t - 1)};
}

/// Applies the landmarks to a point of natural ground, whose gradient along X and Z is `slope`. On a
/// landmark, the normal comes from central differences.
SurfacePoint point_with_landmarks(const LandmarkMap& landmarks, const glm::dvec2& position, double spacing,
                                  float height, const glm::vec2& slope) {
    // In metres: long enough that the rounding of heights does not tilt the normal.
    constexpr float step = 0.125F;
    const auto offset_of = [](int column, int row) { return glm::vec2(column - 1, row - 1) * step; };
    std::array<float, 9> natural{};
    for (int i = 0; i < 9; ++i) natural[i] = height + math::dot(slope, offset_of(i % 3, i / 3));
    std::array<float, 9> shaped = natural;
    landmarks.shape(
        {shaped.data(), 3, 3}, {},
        [&](int column, int row) { return position + glm::dvec2(offset_of(column, row)); }, spacing);
    if (shaped == natural) return {height, slope_normal(slope.x, slope.y)};
    return {shaped[4],
            slope_normal((shaped[5] - shaped[3]) / (2 * step), (shaped[7] - shaped[1]) / (2 * step))};
}

}  // namespace

void check_position(const glm::dvec2& position, double spacing) {
    // The limits are looser than the message says, because previews and meshes coarsen a valid window.
    constexpr double max_spacing = window_spacings.high * 256;
    if (!(spacing >= window_spacings.low / 2 && spacing <= max_spacing)) {
        fail(ErrorKind::bad_value, "A spacing of {} m is out of range. Give one from {} to {} m.", spacing,
             window_spacings.low, window_spacings.high);
    }
    if (!(std::abs(position.x) <= farthest_origin && std::abs(position.y) <= farthest_origin)) {
        fail(ErrorKind::bad_value, "{}, {} is too far out. Keep X and Z within {} m of the origin.",
             position.x, position.y, farthest_origin);
    }
}

void check_window(const Window& window) {
    if (std::min(window.width, window.height) < 1 ||
        std::max(window.width, window.height) > most_window_samples) {
        fail(ErrorKind::bad_value, "A window cannot have {} x {} samples. Give it from 1 to {} a side.",
             window.width, window.height, most_window_samples);
    }
    check_position(window.origin, window.spacing);
}

SampleAxis::SampleAxis(double origin, double spacing, double lattice_spacing)
    : first_(split_coordinate(origin / spacing)), nodes_per_sample_(spacing / lattice_spacing) {
    if (std::abs(nodes_per_sample_ - 1) <= length_tolerance) nodes_per_sample_ = 1;
}

AxisPosition SampleAxis::operator[](int index) const {
    if (nodes_per_sample_ == 1) return {first_.node + index, first_.fraction};
    return split_coordinate(coordinate(index) * nodes_per_sample_);
}

Region nodes_around(const SampleAxis& columns, const SampleAxis& rows, const Block& block) {
    const std::int64_t west = columns[block.column].node;
    const std::int64_t north = rows[block.row].node;
    // The cubic filter reads one node before a sample's own, and two after it.
    return {west - 1, north - 1, static_cast<int>(columns[block.column + block.width - 1].node - west) + 4,
            static_cast<int>(rows[block.row + block.height - 1].node - north) + 4};
}

WindowSampler::WindowSampler(const HeightSource& source, const LatticeLevels& lattice,
                             const LandmarkMap& landmarks, const Window& window)
    : source_(source),
      lattice_(lattice),
      landmarks_(landmarks),
      window_(window),
      level_(lattice.level_for(window.spacing)),
      columns_(window.origin.x, window.spacing, lattice.spacing(level_)),
      rows_(window.origin.y, window.spacing, lattice.spacing(level_)),
      reuse_(source.reuse(window.width * columns_.nodes_per_sample() * window.height *
                          rows_.nodes_per_sample())) {}

Extent<int> WindowSampler::preferred_block_size(const Context& context) const {
    const Extent<int> nodes = source_.preferred_block_size(context);
    const auto samples = [&](int count) {
        return std::max(static_cast<int>(count / columns_.nodes_per_sample()), 1);
    };
    return {samples(nodes.width), samples(nodes.height)};
}

int WindowSampler::strip_rows(const Context& context) const {
    // A strip has at least this many blocks for each thread, so that few wait for the last.
    constexpr int blocks_per_thread = 4;
    const Extent<int> block = preferred_block_size(context);
    const int threads = context.executor->concurrency();
    const int across = window_.width / block.width + 1;
    return block.height * (threads > 1 ? (blocks_per_thread * threads + across - 1) / across : 1);
}

Region WindowSampler::nodes_of(const Block& block) const {
    assert(on_nodes());
    return {columns_[block.column].node, rows_[block.row].node, block.width, block.height};
}

std::pair<SampleAxis, SampleAxis> WindowSampler::axes(int level) const {
    return {{window_.origin.x, window_.spacing, lattice_.spacing(level)},
            {window_.origin.y, window_.spacing, lattice_.spacing(level)}};
}

glm::dvec2 WindowSampler::position(int column, int row) const {
    return glm::dvec2(columns_.coordinate(column), rows_.coordinate(row)) * window_.spacing;
}

void WindowSampler::read(int column, int row, GridView<float> out) const {
    resample(column, row, out, [&](const Region& nodes, GridView<float> heights) {
        source_.heights(level_, nodes, heights, reuse_);
    });
    landmarks_.shape(out, {}, positions_in({column, row, out.width, out.height}), window_.spacing);
}

void WindowSampler::resample(int column, int row, GridView<float> out, const NodeReader& reader) const {
    const Block block = {column, row, out.width, out.height};
    if (on_nodes()) return reader(nodes_of(block), out);
    const Region region = nodes_around(columns_, rows_, block);
    PaddedGrid<float> storage(region.width, region.height);
    const GridView<float> nodes = storage.view();
    reader(region, nodes);

    // The filter is separable: each output row is interpolated down the columns, and then along the row.
    // For each output column: its node's index in `line`, and its weights.
    std::vector<std::pair<int, CubicWeights>> taps(out.width);
    for (int i = 0; i < out.width; ++i) {
        const AxisPosition position = columns_[column + i];
        taps[i] = {static_cast<int>(position.node - region.x), catmull_rom(position.fraction)};
    }
    std::vector<float> line(region.width);
    for (int j = 0; j < out.height; ++j) {
        const AxisPosition position = rows_[row + j];
        const CubicWeights vertical = catmull_rom(position.fraction);
        const float* node_row = &nodes(0, static_cast<int>(position.node - region.z));
        for (int i = 0; i < region.width; ++i) line[i] = vertical.value(node_row + i, region.width);
        for (int i = 0; i < out.width; ++i) out(i, j) = taps[i].second.value(&line[taps[i].first], 1);
    }
}

void WindowSampler::read(int column, int row, GridView<float> out, const Context& context) const {
    for_each_block({column, row, out.width, out.height}, context, [&](const Block& block) {
        read(block.column, block.row,
             out.part(block.column - column, block.row - row, block.width, block.height));
    });
}

void WindowSampler::prepare(const Block& whole, const Context& context) const {
    // Normals and slopes read one sample beyond the edge.
    landmarks_.prepare({position(whole.column - 1, whole.row - 1),
                        position(whole.column + whole.width, whole.row + whole.height)},
                       window_.spacing, context);
    source_.prepare(level_, nodes_around(columns_, rows_, whole), context);
}

void WindowSampler::for_each_block(const Block& whole, const Context& context,
                                   const std::function<void(const Block&)>& body) const {
    prepare(whole, context);
    // The blocks are cut in squares of `unit` samples, which lie as the source would have them.
    const int unit = on_nodes() ? source_.block_alignment() : 1;
    const Region samples = {columns_[whole.column].node, rows_[whole.row].node, whole.width, whole.height};
    const Region squares = samples.aligned(unit);
    const Extent<int> size = preferred_block_size(context);
    tafoni::for_each_block(
        context, {squares.width / unit, squares.height / unit},
        {std::max(size.width / unit, 1), std::max(size.height / unit, 1)}, [&](const Block& block) {
            const Region part =
                overlap(samples, {squares.x + block.column * unit, squares.z + block.row * unit,
                                  block.width * unit, block.height * unit});
            body({whole.column + static_cast<int>(part.x - samples.x),
                  whole.row + static_cast<int>(part.z - samples.z), part.width, part.height});
        });
}

void WindowSampler::for_each_block(const Block& whole, std::string_view stage, const Context& context,
                                   const std::function<void(const Block&)>& body) const {
    prepare(whole, context);
    const int rows = strip_rows(context);
    for (int first = 0; first < whole.height; first += rows) {
        report_progress(context, stage, static_cast<double>(first) / whole.height);
        for_each_block({whole.column, whole.row + first, whole.width, std::min(rows, whole.height - first)},
                       context, body);
    }
}

SurfacePoint sample_point(const HeightSource& source, const LatticeLevels& lattice,
                          const LandmarkMap& landmarks, const glm::dvec2& position, double spacing) {
    check_position(position, spacing);
    const int level = lattice.level_for(spacing);
    const double step = lattice.spacing(level);
    const SampleAxis columns(position.x, spacing, step);
    const SampleAxis rows(position.y, spacing, step);
    const AxisPosition x = columns[0];
    const AxisPosition z = rows[0];
    const Grid<float> nodes = source.heights(level, {x.node - 1, z.node - 1, 4, 4});

    // Interpolate the height and its Z derivative down each of the four columns, and then across them.
    std::array<float, 4> heights{};
    std::array<float, 4> z_derivatives{};
    for (int i = 0; i < 4; ++i) {
        heights[i] = catmull_rom(z.fraction).value(&nodes(i, 1), 4);
        z_derivatives[i] = catmull_rom_derivative(z.fraction).change(&nodes(i, 1), 4);
    }
    const auto cell = static_cast<float>(step);
    const float height = catmull_rom(x.fraction).value(&heights[1], 1);
    const glm::vec2 slope = {catmull_rom_derivative(x.fraction).change(&heights[1], 1) / cell,
                             catmull_rom(x.fraction).value(&z_derivatives[1], 1) / cell};
    const glm::dvec2 rounded = glm::dvec2(columns.coordinate(0), rows.coordinate(0)) * spacing;
    return point_with_landmarks(landmarks, rounded, spacing, height, slope);
}

}  // namespace tafoni::terrain
