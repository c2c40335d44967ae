#include "terrain/sampler.h"

#include "asset/blocks.h"
#include "asset/padded_grid.h"
#include "core/fail.h"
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
    return place_of((static_cast<double>(first_.node + index) + first_.share) * nodes_per_sample_);
}

WindowSampler::WindowSampler(const Ground& ground, const Lattice& lattice, const Window& window)
    : ground_(ground),
      level_(lattice.level_for(window.spacing)),
      columns_(window.origin.x, window.spacing, lattice.spacing(level_)),
      rows_(window.origin.y, window.spacing, lattice.spacing(level_)) {}

void WindowSampler::read(int column, int row, GridView<float> out) const {
    const std::int64_t west = columns_[column].node;
    const std::int64_t north = rows_[row].node;
    if (columns_.on_nodes() && rows_.on_nodes()) {
        ground_.heights(level_, {west, north, out.width, out.height}, out);
        return;
    }
    const Region region = {west - 1, north - 1,
                           static_cast<int>(columns_[column + out.width - 1].node - west) + 4,
                           static_cast<int>(rows_[row + out.height - 1].node - north) + 4};
    PaddedGrid<float> storage(region.width, region.height);
    const GridView<float> nodes = storage.view();
    ground_.heights(level_, region, nodes);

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
    for_each_block(context, {out.width, out.height}, usual_block, [&](const Block& block) {
        read(column + block.column, row + block.row,
             out.part(block.column, block.row, block.width, block.height));
    });
}

SurfacePoint sample_point(const Ground& ground, const Lattice& lattice, const glm::dvec2& place,
                          double spacing) {
    check_place(place, spacing);
    const int level = lattice.level_for(spacing);
    const double step = lattice.spacing(level);
    const Place x = Axis(place.x, spacing, step)[0];
    const Place z = Axis(place.y, spacing, step)[0];
    const Grid<float> nodes = ground.heights(level, {x.node - 1, z.node - 1, 4, 4});

    std::array<float, 4> heights{};
    std::array<float, 4> southward{};
    for (int i = 0; i < 4; ++i) {
        heights[i] = cubic(z.share).value(&nodes(i, 1), 4);
        southward[i] = cubic_derivative(z.share).change(&nodes(i, 1), 4);
    }
    const auto cell = static_cast<float>(step);
    return {cubic(x.share).value(&heights[1], 1),
            slope_normal(cubic_derivative(x.share).change(&heights[1], 1) / cell,
                         cubic(x.share).value(&southward[1], 1) / cell)};
}

}  // namespace tafoni::terrain
