#include "fill/ground/spline_maps.h"

#include "fill/ground/canvas.h"
#include "fill/ground/float_stream.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <vector>

namespace tafoni::fill::ground {
namespace {

/// The four lattice nodes that a pixel lies among, along one axis.
struct SplineTaps {
    std::array<int, 4> nodes;
    std::array<float, 4> weights;
};

/// The taps of each pixel, on a lattice that is shifted by `shift` cells.
std::vector<SplineTaps> spline_taps(int pixels, int nodes, double shift) {
    std::vector<SplineTaps> taps(pixels);
    for (int pixel = 0; pixel < pixels; ++pixel) {
        const double position = (pixel + 0.5) * nodes / pixels + shift;
        const auto node = static_cast<int>(position);
        const auto t = static_cast<float>(position - node);
        const float s = 1 - t;
        taps[pixel] = {
            {wrap(node - 1, nodes), wrap(node, nodes), wrap(node + 1, nodes), wrap(node + 2, nodes)},
            {s * s * s / 6, (4 - 3 * t * t * (1 + s)) / 6, (4 - 3 * s * s * (1 + t)) / 6, t * t * t / 6}};
    }
    return taps;
}

/// The whole number of cells that tile an image, with no more than one to a pixel.
glm::ivec2 lattice_size(const glm::ivec2& size, const glm::vec2& cell) {
    return glm::max(glm::ivec2(glm::vec2(size) / glm::max(cell, 1.0F) + 0.5F), 1);
}

void add_expanded(const Grid<float>& lattice, const glm::dvec2& shift, Grid<float>& map) {
    const int width = map.width();
    const std::vector<SplineTaps> across = spline_taps(width, lattice.width(), shift.x);
    const std::vector<SplineTaps> down = spline_taps(map.height(), lattice.height(), shift.y);
    Grid<float> wide(width, lattice.height());
    for (int row = 0; row < lattice.height(); ++row) {
        const float* from = &lattice(0, row);
        float* to = &wide(0, row);
        for (const auto& [n, w] : across)
            *to++ = (from[n[0]] * w[0] + from[n[1]] * w[1]) + (from[n[2]] * w[2] + from[n[3]] * w[3]);
    }
    for (int row = 0; row < map.height(); ++row) {
        const auto [n, w] = down[row];
        const std::array from = {&wide(0, n[0]), &wide(0, n[1]), &wide(0, n[2]), &wide(0, n[3])};
        float* to = &map(0, row);
        for (int i = 0; i < width; ++i)
            to[i] += (from[0][i] * w[0] + from[1][i] * w[1]) + (from[2][i] * w[2] + from[3][i] * w[3]);
    }
}

/// Averages the rows of `map` down to `nodes` of them, and transposes the result, so that two calls reduce
/// both axes.
Grid<float> reduced_and_transposed(const Grid<float>& map, int nodes) {
    const int width = map.width();
    const std::vector<SplineTaps> down = spline_taps(map.height(), nodes, 0);
    Grid<float> sums(width, nodes, 0);
    std::vector<float> totals(nodes, 0);
    for (int row = 0; row < map.height(); ++row) {
        const float* from = &map(0, row);
        for (int tap = 0; tap < 4; ++tap) {
            const float weight = down[row].weights[tap];
            totals[down[row].nodes[tap]] += weight;
            float* to = &sums(0, down[row].nodes[tap]);
            for (int i = 0; i < width; ++i) to[i] += weight * from[i];
        }
    }
    Grid<float> means(nodes, width);
    for (int i = 0; i < width; ++i) {
        for (int node = 0; node < nodes; ++node) means(node, i) = sums(i, node) / totals[node];
    }
    return means;
}

}  // namespace

Grid<float> noise_map(const glm::ivec2& size, const Random& random, glm::vec2 cell, int octaves, float gain) {
    // Not quite 2, so that the octaves' lattices do not line up.
    constexpr float lacunarity = 2.07F;
    // The standard deviation of a B-spline through values that are uniform from -1 to 1.
    constexpr float spline_deviation = 0.277F;
    float power = 0;
    for (int i = 0; i < octaves; ++i) power = 1 + gain * gain * power;
    float amplitude = 1 / (spline_deviation * std::sqrt(power));
    Grid<float> map(size.x, size.y, 0);
    for (int i = 0; i < octaves && std::min(cell.x, cell.y) > 0.7F;
         ++i, cell /= lacunarity, amplitude *= gain) {
        const Random octave = random.fork("octave", i);
        const glm::ivec2 nodes = lattice_size(size, cell);
        Grid<float> lattice(nodes.x, nodes.y);
        FloatStream values(octave);
        for (float& value : lattice) value = values.within(amplitude);
        add_expanded(lattice, {octave.uniform(-1), octave.uniform(-2)}, map);
    }
    return map;
}

Grid<float> blurred(const Grid<float>& map, float cell) {
    const glm::ivec2 nodes = lattice_size(size_of(map), glm::vec2(cell));
    Grid<float> blur(map.width(), map.height(), 0);
    add_expanded(reduced_and_transposed(reduced_and_transposed(map, nodes.y), nodes.x), {0, 0}, blur);
    return blur;
}

Grid<float> high_passed(Grid<float> map, float cell) {
    std::ranges::transform(map, blurred(map, cell), map.begin(), std::minus());
    return map;
}

}  // namespace tafoni::fill::ground
