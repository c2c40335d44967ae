#include "fill/ground/plot.h"

#include "asset/srgb.h"
#include "fill/ground/spline_maps.h"
#include "fill/top_view.h"
#include "geometry/outlines.h"

#include <algorithm>
#include <utility>

namespace tafoni::fill::ground {

Plot::Plot(const Filling& filling, const FillLook& look, const Context& paint_context)
    : context(paint_context),
      random(Random(filling.plan.layout().params.seed).fork("ground")),
      background(linear_rgb(look.background)),
      strata(static_cast<float>(look.strata)),
      moss(static_cast<float>(look.moss)),
      keeps_broad_colors(look.color_image.value != nullptr) {
    const ResolvedPlan& plan = filling.plan.layout();
    const ImageFrame frame = frame_of(plan, look);
    const glm::dvec2 pixel = frame.pixel_size();
    canvas = {frame.pixels.x, frame.pixels.y, {background, 0, 0.9F, 0}};
    const double shorter_side = std::min(frame.pixels.x, frame.pixels.y);
    unit = static_cast<float>(std::clamp(filling.plan.summary().sizes.high / pixel.x, 0.01, shorter_side));

    const ShapeColors colors(filling, look);
    glm::dvec3 color_sum = background;
    shapes.reserve(filling.placements.size());
    for (std::size_t i = 0; i < filling.placements.size(); ++i) {
        shapes.push_back({(from_above(filling.placements.positions[i]) - frame.bounds.low) / pixel,
                          std::min(static_cast<float>(filling.placements.scales[i] / pixel.x), unit / 2),
                          linear_rgb(colors.of(i)), static_cast<float>(i + 1)});
        color_sum += shapes.back().color;
    }
    mean_color = color_sum / static_cast<double>(shapes.size() + 1);
}

Grid<float> Plot::noise(std::string_view label, float cell, int octaves, float gain, float stretch) const {
    throw_if_stopped(context);
    return noise_map(size_of(canvas), random.fork(label), {cell * unit, cell * unit / stretch}, octaves,
                     gain);
}

void Plot::for_each_shape(float disorder, const SiteVisitor& visit) const {
    constexpr std::size_t shapes_per_report = 1024;
    FloatStream factors(random.fork("order"));
    std::vector<std::pair<float, std::uint32_t>> order(shapes.size());
    for (std::uint32_t i = 0; i < order.size(); ++i)
        order[i] = {shapes[i].radius * factors.between(1 - disorder, 1), i};
    std::ranges::sort(order);
    for (std::size_t i = 0; i < order.size(); ++i) {
        if (i % shapes_per_report == 0)
            report_progress(context, "painting", static_cast<double>(i) / static_cast<double>(order.size()));
        FloatStream rng(random.fork("shape", order[i].second));
        visit(shapes[order[i].second], rng);
    }
}

void Plot::scatter(std::string_view label, float spacing, const SiteVisitor& visit) const {
    const float step = std::max(spacing * unit, 2.0F);
    const glm::vec2 size = size_of(canvas);
    const glm::ivec2 cells = glm::max(glm::ivec2(size / step + 0.5F), 1);
    FloatStream rng(random.fork(label));
    for (int row = 0; row < cells.y; ++row) {
        throw_if_stopped(context);
        for (int column = 0; column < cells.x; ++column) {
            const glm::vec2 jitter = {rng.uniform(), rng.uniform()};
            visit({(glm::vec2(column, row) + jitter) * size / glm::vec2(cells), step, background, 0}, rng);
        }
    }
}

}  // namespace tafoni::fill::ground
