#include "fill/ground/filters.h"

#include "fill/ground/spline_maps.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tafoni::fill::ground {
namespace {

template <class Read>
Grid<float> channel_of(const Canvas& canvas, const Read& read) {
    Grid<float> channel(canvas.width(), canvas.height());
    std::ranges::transform(canvas, channel.begin(), read);
    return channel;
}

/// The factors that bring the blur of a map, which has no negative values, to its mean.
Grid<float> evening_gains(const Grid<float>& map, float cell) {
    constexpr float least_level = 1e-4F;
    Grid<float> gains = blurred(map, cell);
    const auto mean = static_cast<float>(std::accumulate(gains.begin(), gains.end(), 0.0) /
                                         static_cast<double>(gains.size()));
    for (float& gain : gains) gain = mean / std::max(gain, least_level);
    return gains;
}

}  // namespace

Grid<float> prominence(const Plot& plot, float width) {
    const float per_unit = 1 / plot.unit;
    return high_passed(
        channel_of(plot.canvas, [per_unit](const Texel& texel) { return texel.height * per_unit; }),
        width * plot.unit);
}

void darken_hollows(Plot& plot, float width, float depth, float strength) {
    const Grid<float> above = prominence(plot, width);
    plot.shade_all([&](Texel& texel, int column, int row) {
        texel.color *= 1 + strength * std::clamp(above(column, row) / depth, -1.0F, 0.3F);
    });
}

void even_ruggedness(Plot& plot, float width) {
    const Grid<float> above = prominence(plot, width);
    Grid<float> ruggedness = prominence(plot, width / 5);
    for (float& value : ruggedness) value = std::abs(value);
    const Grid<float> gains = evening_gains(ruggedness, width * plot.unit);
    plot.shade_all([&](Texel& texel, int column, int row) {
        texel.height = above(column, row) * plot.unit * std::min(gains(column, row), 2.0F);
    });
}

void even_out(Plot& plot, float color_width, float height_width) {
    const Grid<float> above = prominence(plot, height_width);
    plot.shade_all([&](Texel& texel, int column, int row) { texel.height = above(column, row) * plot.unit; });
    if (plot.keeps_broad_colors) return;
    const auto channel_gains = [&](int channel) {
        return evening_gains(
            channel_of(plot.canvas, [channel](const Texel& texel) { return texel.color[channel]; }),
            color_width * plot.unit);
    };
    const Grid<float> red = channel_gains(0);
    const Grid<float> green = channel_gains(1);
    const Grid<float> blue = channel_gains(2);
    plot.shade_all([&](Texel& texel, int column, int row) {
        texel.color *= glm::vec3(red(column, row), green(column, row), blue(column, row));
    });
}

}  // namespace tafoni::fill::ground
