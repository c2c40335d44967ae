#include "relief/gullies.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/gullies.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

using relief::FallLine;
using relief::FallLines;
using relief::GroundStyle;

/// A piece of a stroke is drawn into a square of this many child nodes a side.
constexpr int footprint = 8;
constexpr hn::CappedTag<float, footprint> footprint_row;

/// The most that a gully veers at each step, as a tangent.
constexpr float max_gully_veer = 0.43F;

/// One end of a piece of a stroke. Lengths are in child cells, and the depth in metres.
struct StrokeEnd {
    glm::vec2 position;
    float per_half_width;
    float depth;
};

/// Deepens `depths` to the V between two ends, whose positions are relative to the child node (x, z).
void draw_piece(const relief::Neighbourhood& metric, std::int64_t x, std::int64_t z, const StrokeEnd& from,
                const StrokeEnd& to, NodeField<float>& depths) {
    const auto broadcast = [](float value) HWY_ATTR { return hn::Set(footprint_row, value); };
    // The 64 makes the truncation a floor.
    const glm::ivec2 corner =
        glm::ivec2(0.5F * (from.position + to.position) + 64.0F) - (64 + footprint / 2 - 1);
    const Region& region = depths.region();
    if (!region.contains(x + corner.x, z + corner.y) ||
        !region.contains(x + corner.x + footprint - 1, z + corner.y + footprint - 1))
        return;
    const glm::vec2 start = from.position - glm::vec2(corner);
    const glm::vec2 along = to.position - from.position;
    // Every piece is two cells long.
    const auto t_per_x = broadcast(metric.dot(1, 0, along.x, along.y) / 4);
    const auto t_per_z = broadcast(metric.dot(0, 1, along.x, along.y) / 4);
    float* const first = &depths[region.index(x + corner.x, z + corner.y)];
    for (int row = 0; row < footprint; ++row) {
        for (int column = 0; column < footprint; column += static_cast<int>(hn::MaxLanes(footprint_row))) {
            auto offset_x = hn::Iota(footprint_row, static_cast<float>(column)) - broadcast(start.x);
            auto offset_z = broadcast(static_cast<float>(row) - start.y);
            const auto t =
                hn::Min(hn::Max(offset_x * t_per_x + offset_z * t_per_z, broadcast(0)), broadcast(1));
            offset_x -= t * broadcast(along.x);
            offset_z -= t * broadcast(along.y);
            const auto distance = hn::Sqrt(offset_x * offset_x + offset_z * offset_z +
                                           broadcast(metric.shear) * offset_x * offset_z);
            const auto per_half_width =
                broadcast(from.per_half_width) + t * broadcast(to.per_half_width - from.per_half_width);
            const auto inside = hn::Max(broadcast(1) - distance * per_half_width, broadcast(0));
            // The V's shoulders are rounded.
            const auto profile = inside * (broadcast(0.5F) + broadcast(0.5F) * inside);
            const auto depth = (broadcast(from.depth) + t * broadcast(to.depth - from.depth)) * profile;
            float* const at = first + row * region.width + column;
            hn::StoreU(hn::Max(hn::LoadU(footprint_row, at), depth), footprint_row, at);
        }
    }
}

/// Draws the half of a stroke that runs along `line` from the parent node (x, z). It tapers to its tip.
void draw_arm(const relief::Neighbourhood& metric, std::int64_t x, std::int64_t z, const FallLine& line,
              const relief::Stroke& stroke, relief::NodeRandom& rng, NodeField<float>& depths) {
    StrokeEnd last = {};
    for (int i = 0; i < line.count; ++i) {
        const float along = static_cast<float>(i) / static_cast<float>(line.count);
        const float taper = (1 - along * along) * (i == 0 ? 1 : 1 + 0.3F * rng.signed_uniform());
        const StrokeEnd end = {.position = 2.0F * line.points[i].position,
                               .per_half_width = 2 / (stroke.half_width * (1 + std::min(taper, 1.0F))),
                               .depth = stroke.depth * taper * relief::depth_on_slope(line.points[i].slope)};
        if (i > 0) draw_piece(metric, 2 * x, 2 * z, last, end, depths);
        last = end;
    }
}

/// A stroke that is being drawn, from the parent node (x, z).
struct Gully {
    int node;
    std::int64_t x;
    std::int64_t z;
    relief::NodeRandom rng;
    relief::Stroke stroke;
};

/// Draws each gully's arm that runs downhill, for a `sense` of 1, or uphill, for -1.
void draw_arms(const FallLines& fall_lines, float sense, std::span<Gully> gullies,
               relief::StrokeCanvas& canvas) {
    std::array<relief::FallStart, FallLines::batch> starts;
    for (relief::FallStart* start = starts.data(); auto& [node, x, z, rng, stroke] : gullies) {
        *start = {node, stroke.offset, sense,
                  1 + static_cast<int>(relief::max_fall_steps * std::sqrt(rng.uniform()))};
        for (int step = 0; step < start->steps; ++step)
            start->veer[step] = stroke.bearing + max_gully_veer * rng.signed_uniform();
        ++start;
    }
    std::array<FallLine, FallLines::batch> lines;
    fall_lines.trace(std::span(starts).first(gullies.size()), lines);
    for (const FallLine* line = lines.data(); auto& [node, x, z, rng, stroke] : gullies)
        draw_arm(fall_lines.parent().neighbourhood, x, z, *line++, stroke, rng,
                 stroke.is_ridge ? canvas.ridges : canvas.furrows);
}

}  // namespace

void draw_gullies_kernel(const GroundStyle& style, const FallLines& fall_lines,
                         relief::StrokeCanvas& canvas) {
    const Region& region = fall_lines.parent().region;
    const Random random = style.random.fork("gullies");
    const std::vector<int> nodes =
        find_stroke_starts(style.gullies, random, fall_lines.slopes(), fall_lines.starts());
    std::vector<Gully> gullies;
    FallLines::for_each_batch(nodes, [&](std::span<const int> batch) HWY_ATTR {
        gullies.clear();
        for (const int node : batch) {
            const std::int64_t x = region.x_of(node);
            const std::int64_t z = region.z_of(node);
            relief::NodeRandom rng(random, x, z);
            const relief::Stroke stroke = random_stroke(style.gullies, style.cell, fall_lines, node, rng);
            gullies.push_back({node, x, z, rng, stroke});
        }
        for (const float sense : {1.0F, -1.0F}) draw_arms(fall_lines, sense, gullies, canvas);
    });
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(draw_gullies_kernel);

void relief::draw_gullies(const GroundStyle& style, const FallLines& fall_lines, StrokeCanvas& canvas) {
    HWY_DYNAMIC_DISPATCH(draw_gullies_kernel)(style, fall_lines, canvas);
}

}  // namespace tafoni
#endif
