#include "fill/ground/filters.h"

#include "fill/ground/spline_maps.h"

#include <algorithm>
#include <numeric>

namespace tafoni::fill::ground {
namespace {

template <class Read>
Grid<float> channel_of(const Canvas& canvas, const Read& read) {
    Grid<float> channel(canvas.width(), canvas.height());
    std::ranges::transform(canvas, channel.begin(), read);
    return channel;
}

/// The factors that bring one colour channel's blur to its mean.
Grid<float> evening_gains(const Canvas& canvas, int channel, float cell) {
    constexpr float darkest = 1e-4F;
    Grid<float> gains =
        blurred(channel_of(canvas, [channel](const Texel& texel) { return texel.color[channel]; }), cell);
    const auto mean = static_cast<float>(std::accumulate(gains.begin(), gains.end(), 0.0) /
                                         static_cast<double>(gains.size()));
    for (float& gain : gains) gain = mean / std::max(gain, darkest);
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

void even_out(Plot& plot, float color_width, float height_width) {
    const Grid<float> above = prominence(plot, height_width);
    plot.shade_all([&](Texel& texel, int column, int row) { texel.height = above(column, row) * plot.unit; });
    if (plot.keeps_broad_colors) return;
    const float cell = color_width * plot.unit;
    const Grid<float> red = evening_gains(plot.canvas, 0, cell);
    const Grid<float> green = evening_gains(plot.canvas, 1, cell);
    const Grid<float> blue = evening_gains(plot.canvas, 2, cell);
    plot.shade_all([&](Texel& texel, int column, int row) {
        texel.color *= glm::vec3(red(column, row), green(column, row), blue(column, row));
    });
}

}  // namespace tafoni::fill::ground
