// A landscape evolution model. Streams cut into the layout, and uplift restores whatever they take from its
// large forms. That runs from coarse grids to fine ones, so that large valleys form first and smaller ones
// branch off them.
#include "terrain/guide.h"

#include "asset/bands.h"
#include "asset/bilinear.h"
#include "asset/tent_filter.h"
#include "core/curve.h"
#include "core/fail.h"
#include "core/math.h"
#include "core/noise.h"
#include "terrain/lattice_levels.h"
#include "terrain/stream_power.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace tafoni::terrain {
namespace {

/// The guide's length spans at least this many cells of the coarsest grid, and of the finest.
constexpr double coarsest_cells_per_guide = 3;
constexpr double finest_cells_per_guide = 32;
/// But below about this many metres, refinement makes truer gullies and crags than this model does.
constexpr double refined_spacing = 45;
/// The input's longer side spans from this many cells of the finest grid to twice as many, at most.
constexpr double most_guide_cells = 512;
constexpr int guide_steps = 30;  ///< At each level.
constexpr int steps_per_filling = 5;

/// As shares of the guide's length: the blur that tells large forms from small, and the one that takes the
/// brush marks out of the layout.
constexpr double large_form_blur = 0.4;
constexpr double brush_mark_blur = 0.25;
/// Outlines wander by this share of a wavelength. Valleys do by these many cells, or they would follow the
/// grid.
constexpr double outline_warp = 0.2;
constexpr double valley_warp = 1.4;

/// The erodibility of the coarsest level, and each finer one's as a share of the last.
constexpr double coarsest_erodibility = 0.055;
constexpr double erodibility_per_level = 0.68;
/// A level starts with noise of this share of the rise across a cell, and each step smooths it by this much.
constexpr float guide_noise = 0.12F;
constexpr float guide_creep = 0.03F;

/// By the guide's length, the layout's slope from which it is carved in full.
constexpr Curve mountainous_slope = {{{500, 0.35}, {4000, 0.1}, {32000, 0.02}}};
/// By spacing, the steepest side that a valley in level ground may have.
constexpr Curve valley_side_slope = {{{32, 0.75}, {256, 0.55}, {2048, 0.25}, {16384, 0.06}}};

/// By spacing, how many times faster gentle ground may be cut. Fine levels would only grow rough.
constexpr Curve most_extra_erodibility = {{{64, 1}, {256, 4}}};

/// The largest spacing up to `limit` that is the input's times a power of two.
double spacing_up_to(const TerrainParams& params, double limit) {
    const double cell = params.elevation.value->place.spacing;
    return std::ldexp(cell, std::ilogb(limit / cell));
}

double longer_side(const TerrainParams& params) {
    const Heightfield& input = *params.elevation.value;
    return (std::max(input.heights.width(), input.heights.height()) - 1) * input.place.spacing;
}

double coarsest_guide_spacing(const TerrainParams& params) {
    return spacing_up_to(params, params.guide / coarsest_cells_per_guide * (1 + length_tolerance));
}

double finest_guide_spacing(const TerrainParams& params) {
    return std::min(spacing_up_to(params, std::max({params.guide / finest_cells_per_guide, refined_spacing,
                                                    longer_side(params) / most_guide_cells})),
                    coarsest_guide_spacing(params));
}

glm::ivec2 node_counts(const Grid<float>& grid) {
    return {grid.width(), grid.height()};
}

/// Enough nodes to cover a grid, if they lie `step` of its cells apart.
glm::dvec2 covering_nodes(const Grid<float>& grid, double step) {
    return glm::ceil(glm::dvec2(node_counts(grid) - 1) / step) + 1.0;
}

Grid<float> resampled(const Grid<float>& grid, const glm::ivec2& nodes, double step, double radius,
                      const Context& context) {
    return tent_filtered(grid, {nodes.x, 0, step, radius}, {nodes.y, 0, step, radius}, context);
}

/// A blur of about `deviation` cells, which is computed on a coarser grid.
Grid<float> large_forms(const Grid<float>& grid, double deviation, const Context& context) {
    const Grid<float> coarse =
        resampled(grid, covering_nodes(grid, deviation), deviation, std::max(1.5 * deviation, 1.0), context);
    return resampled(coarse, node_counts(grid), 1 / deviation, 2, context);
}

/// Smooth noise that moves a place by up to `amplitude`.
struct Warp {
    Random random;
    double wavelength;
    double amplitude;
};

/// Resamples a grid to nodes that lie `step` of its cells apart, each moved by the warps. They are in cells
/// too.
Grid<float> warped(const Grid<float>& grid, const glm::ivec2& nodes, double step,
                   std::initializer_list<Warp> warps, const Context& context) {
    Grid<float> result(nodes.x, nodes.y);
    parallel_for_samples(context, result, [&](int x, int z) {
        glm::dvec2 at = glm::dvec2(x, z) * step;
        for (const auto& [random, wavelength, amplitude] : warps) {
            const glm::dvec2 phase = at / wavelength + 0.3;
            at += amplitude * glm::dvec2(gradient_noise(random, phase.x, phase.y),
                                         gradient_noise(random, -phase.y, -phase.x));
        }
        result(x, z) = bilinear(grid, at);
    });
    return result;
}

/// The input at a spacing, without the brush's marks and its smooth outlines.
Grid<float> loosened_layout(const TerrainParams& params, double spacing, const Context& context) {
    const Heightfield& input = *params.elevation.value;
    const double step = spacing / input.place.spacing;
    const Grid<float> smooth =
        resampled(input.heights, covering_nodes(input.heights, step), step,
                  std::max({1.0, step, brush_mark_blur * params.guide / input.place.spacing}), context);
    const auto warp = [&](int octave) {
        const double wavelength = std::ldexp(0.8 * params.guide / spacing, -octave);
        return Warp{Random(params.seed).fork("outlines", octave), wavelength, outline_warp * wavelength};
    };
    return warped(smooth, node_counts(smooth), 1, {warp(0), warp(1), warp(2)}, context);
}

/// The model on one grid.
class GuideLevel {
public:
    GuideLevel(const TerrainParams& params, int depth, const Context& context);

    /// Starts from the layout, with what the level above carved if there is one.
    void start(const GuideLevel* coarser);
    void step(int index);
    [[nodiscard]] Grid<float> finished() const;

private:
    /// Moves each node by `change(x, z)`, as far as it is rugged.
    template <class Change>
    void move_rugged_nodes(Grid<float>& heights, const Change& change) const {
        parallel_for_samples(context_, heights,
                             [&](int x, int z) { heights(x, z) += ruggedness_(x, z) * change(x, z); });
    }
    void find_outlets();
    /// How far the ground stands above the layout.
    [[nodiscard]] Grid<float> carving() const;

    Context context_;
    Random random_;
    double blur_;  ///< In cells.
    Grid<float> layout_;
    Grid<float> rises_;  ///< Of the layout across a cell, on average nearby.
    Grid<float>
        ruggedness_;  ///< From 0 on the layout's flats and under its sea, which stay as they are, to 1.
    StreamPower law_;
    Grid<std::uint8_t> is_outlet_;  ///< The sea, and the basins that are painted.
    Grid<float> least_drops_;
    Grid<float> heights_;
};

GuideLevel::GuideLevel(const TerrainParams& params, int depth, const Context& context)
    : context_(context), random_(Random(params.seed).fork("guide", depth)) {
    const double spacing = std::ldexp(coarsest_guide_spacing(params), -depth);
    blur_ = large_form_blur * params.guide / spacing;
    layout_ = loosened_layout(params, spacing, context);
    const Grid<float> drops = steepest_drops(layout_, context);
    rises_ = large_forms(drops, blur_ / 2, context);
    // High ground is mountainous, however flat it is painted.
    const float lowland = std::max(std::ranges::min(layout_), static_cast<float>(params.sea_level));
    std::ranges::transform(rises_, layout_, rises_.begin(), [&](float rise, float height) {
        return std::max(rise, (height - lowland) * static_cast<float>(0.6 * spacing / params.guide));
    });
    ruggedness_ = layout_;
    law_ = {layout_, layout_, static_cast<float>(8 * blur_ * blur_), static_cast<float>(params.sea_level)};

    const auto full_rise = static_cast<float>(mountainous_slope(params.guide) * spacing);
    const auto side_rise = static_cast<float>(valley_side_slope(spacing) * spacing);
    const auto erodibility =
        static_cast<float>(params.erosion * coarsest_erodibility * math::pow(erodibility_per_level, depth));
    const auto most_extra = static_cast<float>(most_extra_erodibility(spacing));
    const Random strengths = random_.fork("strengths");
    parallel_for_samples(context, layout_, [&](int x, int z) {
        const float above_sea = layout_(x, z) - law_.base_level;
        ruggedness_(x, z) = math::smoothstep(0.05F * full_rise, full_rise, rises_(x, z)) *
                            math::smoothstep(0.0F, full_rise, above_sea);
        // Gentle ground must be cut for longer before its valleys have steep sides.
        law_.erodibility(x, z) = erodibility * ruggedness_(x, z) *
                                 std::clamp(0.7F * side_rise / (rises_(x, z) + 1e-6F), 1.0F, most_extra);
        // A steep layout keeps its steepness, and rock of uneven strength keeps its faces from being planes.
        const float rise = std::max(rises_(x, z), drops(x, z));
        law_.steepest_rise(x, z) = std::sqrt(side_rise * side_rise + 1.2F * rise * rise) *
                                   static_cast<float>(1 + 0.3 * gradient_noise(strengths, x / 2.7, z / 2.7));
    });
    find_outlets();
}

void GuideLevel::find_outlets() {
    constexpr float least_basin_depth = 0.01F;  // As a share of the layout's relief.
    constexpr float least_drop_per_rise = 0.12F;
    is_outlet_ = Grid<std::uint8_t>(layout_.width(), layout_.height());
    least_drops_ = Grid<float>(layout_.width(), layout_.height(), 0);
    std::ranges::transform(layout_, is_outlet_.begin(),
                           [&](float height) { return height <= law_.base_level; });
    Grid<float> flooded = layout_;
    fill_to_outlets(is_outlet_, least_drops_, flooded);
    const auto [low, high] = std::ranges::minmax(layout_);
    parallel_for_samples(context_, layout_, [&, depth = least_basin_depth * (high - low)](int x, int z) {
        if (flooded(x, z) - layout_(x, z) > depth) is_outlet_(x, z) = 1;
        least_drops_(x, z) = least_drop_per_rise * rises_(x, z) * ruggedness_(x, z);
    });
}

Grid<float> GuideLevel::carving() const {
    Grid<float> above(heights_.width(), heights_.height());
    std::ranges::transform(heights_, layout_, above.begin(), std::minus());
    return above;
}

void GuideLevel::start(const GuideLevel* coarser) {
    heights_ = layout_;
    const Random noise = random_.fork("noise");
    move_rugged_nodes(heights_, [&](int x, int z) {
        return guide_noise * rises_(x, z) * static_cast<float>(2 * noise.uniform(x, z) - 1);
    });
    if (!coarser) return;
    const Grid<float> inherited = warped(coarser->carving(), node_counts(layout_), 0.5,
                                         {{random_.fork("warp"), 4, valley_warp}}, context_);
    move_rugged_nodes(heights_, inherited);
}

void GuideLevel::step(int index) {
    incise_streams(law_, random_.fork("flow", index), heights_, context_);
    const Grid<float> smooth = resampled(heights_, node_counts(heights_), 1, 2, context_);
    move_rugged_nodes(heights_, [&](int x, int z) { return guide_creep * (smooth(x, z) - heights_(x, z)); });
    const Grid<float> excess = large_forms(carving(), blur_, context_);
    // Lowering as freely as raising would dig moats beside steep ground.
    move_rugged_nodes(heights_, [&](int x, int z) { return -excess(x, z) * (excess(x, z) > 0 ? 0.25F : 1); });
    if (index % steps_per_filling == steps_per_filling - 1)
        fill_to_outlets(is_outlet_, least_drops_, heights_);
}

Grid<float> GuideLevel::finished() const {
    const Grid<float> bent =
        warped(heights_, node_counts(heights_), 1, {{random_.fork("last warp"), 9, valley_warp}}, context_);
    Grid<float> heights = heights_;
    move_rugged_nodes(heights, [&](int x, int z) { return bent(x, z) - heights_(x, z); });
    return heights;
}

}  // namespace

bool is_guided(const TerrainParams& params) {
    return params.guide > 0 && params.elevation.value;
}

std::size_t carved_guide_nodes(const TerrainParams& params) {
    const Heightfield& input = *params.elevation.value;
    const double side = longer_side(params);
    const double least = std::ceil(side * coarsest_cells_per_guide / most_guide_cells);
    if (params.guide < least || params.guide > side) {
        fail(ErrorKind::bad_value,
             "guide: this input is {} m across. Give from {} m to that, such as {:.0f}.", side, least,
             std::ceil(side / 8));
    }
    const glm::dvec2 nodes =
        covering_nodes(input.heights, finest_guide_spacing(params) / input.place.spacing);
    return static_cast<std::size_t>(nodes.x * nodes.y);
}

Heightfield carved_guide(const TerrainParams& params, const Context& context) {
    return carved_guide(params, finest_guide_spacing(params), context);
}

Heightfield carved_guide(const TerrainParams& params, double spacing, const Context& context) {
    const int finest_depth = std::ilogb(coarsest_guide_spacing(params) / spacing);
    assert(finest_depth >= 0);
    std::optional<GuideLevel> last;
    for (int depth = 0; depth <= finest_depth; ++depth) {
        GuideLevel level(params, depth, quiet(context));
        level.start(last ? &*last : nullptr);
        for (int i = 0; i < guide_steps; ++i) {
            // Each level takes four times as long as the last.
            report_progress(context, "carving the layout",
                            std::ldexp(1 + 3.0 * i / guide_steps, 2 * (depth - finest_depth - 1)));
            level.step(i);
        }
        last = std::move(level);
    }
    Heightfield carved = {last->finished(), params.elevation.value->place};
    carved.place.spacing = spacing;
    return carved;
}

}  // namespace tafoni::terrain
