#include "terrain/sampler.h"

#include "asset/padded_grid.h"
#include "core/fail.h"
#include "core/work.h"
#include "geometry/grid_mesh.h"

#include <array>
#include <cmath>
#include <vector>

namespace tafoni::terrain {
namespace {

/// Places are rounded to this fraction of a step, so that one that is meant to be on a node is on it exactly.
constexpr double place_steps = 1 << 16;

Place place_of(double coordinate) {
    const double whole = std::floor(coordinate + 0.5);
    // Far out, the division that gave the coordinate errs by more than a step.
    if (std::abs(coordinate - whole) <= std::abs(coordinate) * 0x1p-52) coordinate = whole;
    const double node = std::floor(coordinate);
    const double share = std::floor((coordinate - node) * place_steps + 0.5) / place_steps;
    if (share == 1) return {static_cast<std::int64_t>(node) + 1, 0};
    return {static_cast<std::int64_t>(node), static_cast<float>(share)};
}

/// Weights of the steps from a node to the one before it and the two after. Using steps keeps nodes and level
/// ground exact.
struct Weights {
    float before;
    float next;
    float after;

    [[nodiscard]] float change(const float* node, std::ptrdiff_t stride) const {
        return before * (node[-stride] - *node) + next * (node[stride] - *node) +
               after * (node[2 * stride] - *node);
    }
    [[nodiscard]] float value(const float* node, std::ptrdiff_t stride) const {
        return *node + change(node, stride);
    }
};

Weights cubic(float t) {
    return {t * (-0.5F + t * (1 - 0.5F * t)), t * (0.5F + t * (2 - 1.5F * t)), t * t * (0.5F * t - 0.5F)};
}

Weights cubic_derivative(float t) {
    return {-0.5F + t * (2 - 1.5F * t), 0.5F + t * (4 - 4.5F * t), t * (1.5F * t - 1)};
}

SurfacePoint with_landmarks(const Landmarks& landmarks, const glm::dvec2& place, float height,
                            const glm::vec2& slope) {
    const Landmarks::Selection near = landmarks.within(place, place);
    const Landmarks::Sample sample = landmarks.apply(near, place, height);
    if (sample.hold == 0) return {height, slope_normal(slope.x, slope.y)};
    // Long enough that the rounding of heights does not tilt the normal.
    constexpr float step = 0.125F;
    const auto slope_along = [&](const glm::dvec2& axis, float natural) {
        const auto at = [&](float offset) {
            return landmarks.apply(near, place + axis * double{offset}, height + natural * offset).height;
        };
        return (at(step) - at(-step)) / (2 * step);
    };
    return {sample.height, slope_normal(slope_along({1, 0}, slope.x), slope_along({0, 1}, slope.y))};
}

}  // namespace

void check_place(const glm::dvec2& place, double spacing) {
    // Previews and meshes double a window's spacing several times.
    constexpr double widest_spacing = window_spacings.high * 256;
    if (!(spacing >= window_spacings.low / 2 && spacing <= widest_spacing)) {
        fail(ErrorKind::bad_value, "A spacing of {} m is out of range. Give one from {} to {} m.", spacing,
             window_spacings.low, window_spacings.high);
    }
    if (!(std::abs(place.x) <= farthest_origin && std::abs(place.y) <= farthest_origin)) {
        fail(ErrorKind::bad_value, "{}, {} is too far out. Keep X and Z within {} m of the origin.", place.x,
             place.y, farthest_origin);
    }
}

void check_window(const Window& window) {
    if (std::min(window.width, window.height) < 1 ||
        std::max(window.width, window.height) > most_window_samples) {
        fail(ErrorKind::bad_value, "A window cannot have {} x {} samples. Give it from 1 to {} a side.",
             window.width, window.height, most_window_samples);
    }
    check_place(window.origin, window.spacing);
}

Axis::Axis(double origin, double spacing, double lattice_spacing)
    : first_(place_of(origin / spacing)), nodes_per_sample_(spacing / lattice_spacing) {
    if (std::abs(nodes_per_sample_ - 1) <= length_tolerance) nodes_per_sample_ = 1;
}

Place Axis::operator[](int index) const {
    if (nodes_per_sample_ == 1) return {first_.node + index, first_.share};
    return place_of(coordinate(index) * nodes_per_sample_);
}

Region nodes_around(const Axis& columns, const Axis& rows, const Block& block) {
    const std::int64_t west = columns[block.column].node;
    const std::int64_t north = rows[block.row].node;
    return {west - 1, north - 1, static_cast<int>(columns[block.column + block.width - 1].node - west) + 4,
            static_cast<int>(rows[block.row + block.height - 1].node - north) + 4};
}

WindowSampler::WindowSampler(const Ground& ground, const Lattice& lattice, const Landmarks& landmarks,
                             const Window& window)
    : ground_(ground),
      lattice_(lattice),
      landmarks_(landmarks),
      window_(window),
      level_(lattice.level_for(window.spacing)),
      columns_(window.origin.x, window.spacing, lattice.spacing(level_)),
      rows_(window.origin.y, window.spacing, lattice.spacing(level_)),
      reuse_(ground.reuse(window.width * columns_.nodes_per_sample() * window.height *
                          rows_.nodes_per_sample())) {}

Extent<int> WindowSampler::usual_block(const Context& context) const {
    const Extent<int> nodes = ground_.usual_block(context);
    const auto samples = [&](int count) {
        return std::max(static_cast<int>(count / columns_.nodes_per_sample()), 1);
    };
    return {samples(nodes.width), samples(nodes.height)};
}

int WindowSampler::strip_rows(const Context& context) const {
    // A strip has at least this many blocks for each thread, so that few wait for the last.
    constexpr int blocks_per_thread = 4;
    const Extent<int> block = usual_block(context);
    const int threads = context.executor->concurrency();
    const int across = window_.width / block.width + 1;
    return block.height * (threads > 1 ? (blocks_per_thread * threads + across - 1) / across : 1);
}

Region WindowSampler::nodes_of(const Block& block) const {
    return {columns_[block.column].node, rows_[block.row].node, block.width, block.height};
}

std::pair<Axis, Axis> WindowSampler::axes(int level) const {
    return {{window_.origin.x, window_.spacing, lattice_.spacing(level)},
            {window_.origin.y, window_.spacing, lattice_.spacing(level)}};
}

glm::dvec2 WindowSampler::place(int column, int row) const {
    return glm::dvec2(columns_.coordinate(column), rows_.coordinate(row)) * window_.spacing;
}

void WindowSampler::read(int column, int row, GridView<float> out) const {
    resample(column, row, out, [&](const Region& nodes, GridView<float> heights) {
        ground_.heights(level_, nodes, heights, reuse_);
    });
    landmarks_.lay(out, places_in({column, row, out.width, out.height}));
}

void WindowSampler::resample(int column, int row, GridView<float> out, const NodeReader& reader) const {
    const Block block = {column, row, out.width, out.height};
    if (on_nodes()) return reader(nodes_of(block), out);
    const Region region = nodes_around(columns_, rows_, block);
    PaddedGrid<float> storage(region.width, region.height);
    const GridView<float> nodes = storage.view();
    reader(region, nodes);

    std::vector<std::pair<int, Weights>> taps(out.width);
    for (int i = 0; i < out.width; ++i) {
        const Place place = columns_[column + i];
        taps[i] = {static_cast<int>(place.node - region.x), cubic(place.share)};
    }
    std::vector<float> line(region.width);
    for (int j = 0; j < out.height; ++j) {
        const Place place = rows_[row + j];
        const Weights down = cubic(place.share);
        const float* above = &nodes(0, static_cast<int>(place.node - region.z));
        for (int i = 0; i < region.width; ++i) line[i] = down.value(above + i, region.width);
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
    // Normals and slopes read a sample beyond.
    landmarks_.prepare(place(whole.column - 1, whole.row - 1),
                       place(whole.column + whole.width, whole.row + whole.height), context);
    ground_.prepare(level_, nodes_around(columns_, rows_, whole), context);
}

void WindowSampler::for_each_block(const Block& whole, const Context& context,
                                   const std::function<void(const Block&)>& body) const {
    prepare(whole, context);
    tafoni::for_each_block(
        context, {whole.width, whole.height}, usual_block(context), [&](const Block& block) {
            body({whole.column + block.column, whole.row + block.row, block.width, block.height});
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

SurfacePoint sample_point(const Ground& ground, const Lattice& lattice, const Landmarks& landmarks,
                          const glm::dvec2& place, double spacing) {
    check_place(place, spacing);
    const int level = lattice.level_for(spacing);
    const double step = lattice.spacing(level);
    const Axis columns(place.x, spacing, step);
    const Axis rows(place.y, spacing, step);
    const Place x = columns[0];
    const Place z = rows[0];
    const Grid<float> nodes = ground.heights(level, {x.node - 1, z.node - 1, 4, 4});

    std::array<float, 4> heights{};
    std::array<float, 4> southward{};
    for (int i = 0; i < 4; ++i) {
        heights[i] = cubic(z.share).value(&nodes(i, 1), 4);
        southward[i] = cubic_derivative(z.share).change(&nodes(i, 1), 4);
    }
    const auto cell = static_cast<float>(step);
    const float height = cubic(x.share).value(&heights[1], 1);
    const glm::vec2 slope = {cubic_derivative(x.share).change(&heights[1], 1) / cell,
                             cubic(x.share).value(&southward[1], 1) / cell};
    const glm::dvec2 rounded = glm::dvec2(columns.coordinate(0), rows.coordinate(0)) * spacing;
    return with_landmarks(landmarks, rounded, height, slope);
}

}  // namespace tafoni::terrain
