// The bedrock finish: one fractured rock face. Large, tilted blocks cut through each other, which leaves
// creases and ledges, and small flakes lie on them.
#include "core/math.h"
#include "fill/ground/earth.h"
#include "fill/ground/filters.h"
#include "fill/ground/finishes.h"
#include "fill/ground/stones.h"

namespace tafoni::fill::ground {
namespace {

Stone block_at(const Plot& plot, Site site, FloatStream& rng) {
    const float elongation = rng.between(1.1F, 1.6F) + 1.3F * plot.strata;
    const float dip = rng.within(math::mix(1.3F, 0.03F, std::sqrt(plot.strata)));
    site.radius *= 1.7F * std::sqrt(elongation);
    site.color = varied(site.color, 0.1F, rng);
    const float width = site.radius / elongation;
    const Seat seat = {width * rng.between(-0.15F, 0.15F),
                       rng.in_disc() * glm::vec2(0.3F - 0.2F * plot.strata, 0.35F)};
    return {site, math::normalize(glm::vec2(1, dip)), 1 / elongation, 0.3F, seat, 1, true};
}

/// Stains the face with streaks of runoff and patches of rust, which cross the blocks and so tie them
/// together.
void stain_face(Plot& plot) {
    const Grid<float> streaks = plot.noise("streaks", 0.12F, 3, 0.8F, 0.16F);
    const Grid<float> rust = plot.noise("rust", 0.35F, 5, 0.8F, 1 + 4 * plot.strata);
    plot.shade_all([&](Texel& texel, int column, int row) {
        texel.color *=
            (1 + 0.05F * streaks(column, row)) * (1.0F + glm::vec3(0.07F, 0.05F, 0.02F) * rust(column, row));
    });
}

}  // namespace

void paint_bedrock(Plot& plot) {
    const StoneSurface surface(plot, 2.2F, plot.moss);
    // Blocks on a grid close the face, so that no gap shows between those of the shapes.
    plot.shade_all([&](Texel& texel, int /*column*/, int /*row*/) { texel.height = -0.1F * plot.unit; });
    plot.scatter("backing", 1, [&](Site site, FloatStream& rng) {
        site.radius *= 0.55F;
        site.color = plot.mean_color;
        Stone block = block_at(plot, site, rng);
        block.seat.height -= 0.12F * plot.unit;
        paint_shard(plot.canvas, surface, block, rng);
    });
    plot.for_each_shape(0, [&](const Site& site, FloatStream& rng) {
        paint_shard(plot.canvas, surface, block_at(plot, site, rng), rng);
    });
    stain_face(plot);
    darken_hollows(plot, 0.06F, 0.03F, 0.5F);
    even_out(plot, 0.35F, 0.6F);
}

}  // namespace tafoni::fill::ground
