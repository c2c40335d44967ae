#include "relief/hummocks.h"

#include "relief/river_course.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/hummocks.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

/// A hummock is drawn into a square of this many child nodes a side, in which its half-length must fit.
constexpr int hummock_square = relief::StrokeCanvas::border;
constexpr float shortest_hummock = 4;
constexpr float longest_hummock = 7;
/// The most that its tips curve aside, in child cells.
constexpr float max_hummock_curl = 1.8F;

/// A lens that is bent along a parabola. At an offset p from its centre,
///   u = dot(along, p), v = dot(across, p) - curl * u²
/// and its relative depth is 1 - u² - |v|.
struct Lens {
    glm::vec2 centre;  ///< From the square's first node.
    glm::vec2 along;
    glm::vec2 across;
    float curl;
    float depth;
    /// The rows of the square that it may touch.
    int first_row;
    int last_row;
};

HWY_INLINE void draw_lens(const Lens& lens, float* square, int stride) {
    for (int column = 0; column < hummock_square; column += lanes) {
        const Floats x = hn::Iota(floats, static_cast<float>(column)) - splat(lens.centre.x);
        const Floats u_of_x = x * splat(lens.along.x);
        const Floats v_of_x = x * splat(lens.across.x);
        for (int row = lens.first_row; row <= lens.last_row; ++row) {
            const Floats z = splat(static_cast<float>(row) - lens.centre.y);
            const Floats u = u_of_x + z * splat(lens.along.y);
            const Floats v = v_of_x + z * splat(lens.across.y) - splat(lens.curl) * (u * u);
            const Floats inside = hn::Max(splat(1) - u * u - hn::Abs(v), splat(0));
            float* const at = square + row * stride + column;
            store(hn::Max(load(at), splat(0.5F * lens.depth) * inside * (splat(1) + inside)), at);
        }
    }
}

HWY_INLINE Lens lens_of(const relief::Stroke& stroke, const relief::Neighbourhood& metric,
                        const glm::vec2& downhill, float slope, relief::NodeRandom& rng) {
    const glm::vec2 along = (downhill + stroke.bearing * relief::turned_left(metric, downhill)) /
                            (slope * std::sqrt(1 + stroke.bearing * stroke.bearing));
    const glm::vec2 across = relief::turned_left(metric, along);
    const auto covector = [&](const glm::vec2& v) {
        return glm::vec2(metric.dot(1, 0, v.x, v.y), metric.dot(0, 1, v.x, v.y));
    };
    // The same length spans more nodes of a triangular grid.
    const float half_length =
        math::mix(shortest_hummock, longest_hummock, rng.uniform()) * (metric.shear == 0 ? 1 : 0.85F);
    const glm::vec2 centre = stroke.offset + (hummock_square / 2.0F - 1);
    const float reach = half_length * std::abs(along.y) + stroke.half_width * std::abs(across.y) + 1;
    return {centre,
            covector(along) / half_length,
            covector(across) / stroke.half_width,
            max_hummock_curl * rng.signed_uniform() / stroke.half_width,
            stroke.depth * relief::depth_on_slope(slope),
            std::max(static_cast<int>(centre.y - reach + 1), 0),
            std::min(static_cast<int>(centre.y + reach), hummock_square - 1)};
}

}  // namespace

void draw_hummocks_kernel(const relief::GroundStyle& style, const relief::FallLines& fall_lines,
                          relief::StrokeCanvas& canvas) {
    const LandGrid& parent = fall_lines.parent();
    const relief::Slopes& slopes = fall_lines.slopes();
    const Region& region = canvas.ridges.region();
    const Random random = style.random.fork("hummocks");
    // Only these have their whole square on the canvas, and no other reaches the child.
    const Region starts = overlap(fall_lines.starts(), region.grown(-hummock_square / 2 - 1).halved());
    for (const int node : relief::find_stroke_starts(style.hummocks, random, slopes, starts)) {
        if (parent.water[node] != relief::dry) continue;
        const std::int64_t x = parent.region.x_of(node);
        const std::int64_t z = parent.region.z_of(node);
        relief::NodeRandom rng(random, x, z);
        const relief::Stroke stroke = random_stroke(style.hummocks, style.cell, fall_lines, node, rng);
        const Lens lens =
            lens_of(stroke, parent.neighbourhood, {slopes.downhill_x[node], slopes.downhill_z[node]},
                    slopes.slope[node], rng);
        const int corner = region.index(2 * x + 1 - hummock_square / 2, 2 * z + 1 - hummock_square / 2);
        draw_lens(lens, &(stroke.is_ridge ? canvas.ridges : canvas.furrows)[corner], region.width);
    }
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(draw_hummocks_kernel);

void relief::draw_hummocks(const GroundStyle& style, const FallLines& fall_lines, StrokeCanvas& canvas) {
    HWY_DYNAMIC_DISPATCH(draw_hummocks_kernel)(style, fall_lines, canvas);
}

}  // namespace tafoni
#endif
