// The bedrock finish: one fractured rock face. Large, tilted blocks cut through each other, which leaves
// creases and ledges. Beds, joints and stains then cross the blocks, and so tie them together.
#include "asset/region.h"
#include "core/math.h"
#include "fill/ground/earth.h"
#include "fill/ground/filters.h"
#include "fill/ground/finishes.h"
#include "fill/ground/spline_maps.h"
#include "fill/ground/stones.h"

#include <algorithm>
#include <cmath>

namespace tafoni::fill::ground {
namespace {

/// Covers the plot with unbroken stone, which shows in the gaps between blocks.
void lay_backing(Plot& plot, const StoneSurface& surface) {
    FloatStream rng(plot.random.fork("backing"));
    const StonePatch patch = surface.patch({0, 0}, true, rng);
    const glm::ivec2 size = size_of(plot.canvas);
    plot.shade_all([&](Texel& texel, int column, int row) {
        // Folding both axes makes the patch tile.
        const StoneTexel& detail = patch(glm::abs(glm::ivec2(column, row) - size / 2));
        texel = {plot.mean_color * detail.tint, 0.6F * detail.height, detail.roughness, 0};
    });
}

PaintedStone block_at(const Plot& plot, Site site, FloatStream& rng) {
    const float elongation = rng.between(1, 1.7F) + 1.2F * plot.strata;
    const float dip = rng.within(math::mix(1.6F, 0.02F, std::sqrt(plot.strata)));
    // Blocks differ less in size than the shapes do, since small ones would look like rubble.
    site.radius = 1.75F * std::sqrt(site.radius * plot.unit * elongation);
    site.color = varied(site.color, 0.12F, rng);
    const float width = site.radius / elongation;
    const Seat seat = {plot.unit * rng.between(0.1F, 0.22F) - 0.33F * width,
                       rng.in_disc() * glm::vec2(0.3F - 0.2F * plot.strata, 0.36F)};
    return {site, math::normalize(glm::vec2(1, dip)), 1 / elongation, 0.4F, seat, 0.8F, true, 0.6F};
}

/// Marks a joint in `openings`: a crooked crack that closes towards both ends.
void trace_joint(const Plot& plot, glm::vec2 point, const glm::vec2& heading, Grid<float>& openings,
                 FloatStream& rng) {
    const int steps = static_cast<int>(plot.unit * rng.between(0.8F, 2.6F));
    const float widest = plot.unit * rng.between(0.008F, 0.02F);
    const int reach = 1 + static_cast<int>(widest);
    glm::vec2 direction = heading;
    for (int step = 0; step < steps; ++step, point += direction) {
        if (rng.bernoulli(9 / plot.unit)) direction = math::normalize(heading + 0.6F * rng.in_disc());
        const float t = static_cast<float>(step) / static_cast<float>(steps);
        const float half_width = widest * 4 * t * (1 - t);
        const Region around = Region{floor_to_int(point.x), floor_to_int(point.y), 1, 1}.grown(reach);
        for_each_node(around, [&](int column, int row) {
            const float distance = math::distance(glm::vec2(column, row) + 0.5F, point);
            float& opening = wrapped(openings, column, row);
            opening = std::max(opening, saturate(half_width + 0.5F - distance) * saturate(half_width));
        });
    }
}

/// Cuts two sets of joints. They are oblique in massive stone, and square to the beds in bedded stone.
void cut_joints(Plot& plot) {
    Grid<float> openings(plot.canvas.width(), plot.canvas.height(), 0);
    plot.scatter("joints", 1.05F, [&](const Site& site, FloatStream& rng) {
        const float lean = (rng.bernoulli(0.6F) ? 0.35F : -1.3F) * (1 - plot.strata);
        trace_joint(plot, site.centre, math::normalize(glm::vec2(lean + rng.within(0.15F), 1)), openings,
                    rng);
    });
    plot.shade_all([&](Texel& texel, int column, int row) {
        texel.height -= 0.025F * plot.unit * openings(column, row);
        texel.color *= 1 - 0.3F * openings(column, row);
    });
}

/// Weathers back the soft beds, which swell and pinch out along X.
void carve_beds(Plot& plot) {
    if (plot.strata == 0) return;
    const Grid<float> hardness = high_passed(plot.noise("beds", 3, 3, 0.6F, 18), 0.3F * plot.unit);
    plot.shade_all([&](Texel& texel, int column, int row) {
        const float ledge = plot.strata * (math::smoothstep(-0.6F, -0.1F, hardness(column, row)) - 0.6F);
        texel.height = texel.height * (1 - 0.3F * plot.strata) + 0.035F * plot.unit * ledge;
        texel.color *= 1.0F + glm::vec3(0.08F, 0.11F, 0.13F) * ledge;
    });
}

/// Stains the face with streaks of runoff and patches of rust.
void stain_face(Plot& plot) {
    const Grid<float> streaks = plot.noise("streaks", 0.12F, 3, 0.8F, 0.16F);
    const Grid<float> rust = plot.noise("rust", 0.35F, 5, 0.8F, 1 + 4 * plot.strata);
    plot.shade_all([&](Texel& texel, int column, int row) {
        texel.color *=
            (1 + 0.05F * streaks(column, row)) * (1.0F + glm::vec3(0.07F, 0.055F, 0.03F) * rust(column, row));
    });
}

}  // namespace

void paint_bedrock(Plot& plot) {
    const StoneSurface surface(plot, 2.4F, plot.moss);
    lay_backing(plot, surface);
    plot.for_each_shape(0, [&](const Site& site, FloatStream& rng) {
        paint_shard(plot.canvas, surface, block_at(plot, site, rng), rng);
    });
    carve_beds(plot);
    cut_joints(plot);
    stain_face(plot);
    even_ruggedness(plot, 0.55F);
    darken_hollows(plot, 0.06F, 0.03F, 0.4F);
    even_out(plot, 0.3F, 1);
}

}  // namespace tafoni::fill::ground
