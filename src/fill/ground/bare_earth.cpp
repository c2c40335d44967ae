// The soil and road finishes: earth that is loose and cloddy, or packed hard round its stones.
#include "core/math.h"
#include "fill/ground/earth.h"
#include "fill/ground/filters.h"
#include "fill/ground/finishes.h"
#include "fill/ground/stones.h"
#include "fill/ground/strokes.h"

namespace tafoni::fill::ground {
namespace {

/// A stone that lies level with the earth at its site.
PaintedStone lying_stone(const Plot& plot, const Site& site, float rise, FloatStream& rng) {
    return {site, rng.direction(), rng.between(0.6F, 0.95F), rise,
            seat_at(plot.canvas, site.centre, site.radius)};
}

void paint_clod(Plot& plot, const StoneSurface& surface, Site site, FloatStream& rng) {
    site.color = varied(plot.background * 1.05F, 0.16F, rng);
    PaintedStone clod = lying_stone(plot, site, rng.between(0.5F, 0.9F), rng);
    clod.seat.height -= 0.15F * site.radius;
    clod.ruggedness = 1.7F;
    paint_pebble(plot.canvas, surface, clod, rng);
}

/// Scatters bits of dead stem and root.
void scatter_stems(Plot& plot) {
    plot.scatter("stems", 1.1F, [&](const Site& site, FloatStream& rng) {
        const float length = plot.unit * rng.between(0.2F, 0.9F);
        const glm::vec2 tip = site.centre + length * rng.direction();
        const glm::vec3 color = varied(plot.background * glm::vec3(1.35F, 1.3F, 1.05F), 0.5F, rng);
        const float half_width = 0.018F * plot.unit;
        paint_stroke(plot.canvas,
                     {{site.centre, height_at(plot.canvas, site.centre) + half_width, half_width, color},
                      {tip, height_at(plot.canvas, tip) + 2 * half_width, 0.6F * half_width, color},
                      rng.within(0.15F),
                      1});
    });
}

/// Covers the lower parts of a road's stones with the dust of `earth`, and films the rest.
void dust_over(Plot& plot, const Canvas& earth) {
    const Grid<float> film = plot.noise("film", 0.3F, 4, 0.8F);
    plot.shade_all([&](Texel& texel, int column, int row) {
        const Texel& dust = earth(column, row);
        const float exposure = (texel.height - dust.height) / plot.unit + 0.008F * film(column, row);
        const float cover = 0.3F + 0.6F * math::smoothstep(0.04F, 0.0F, exposure);
        texel.color = math::mix(texel.color, dust.color, cover);
        texel.roughness = math::mix(texel.roughness - 0.15F, dust.roughness, cover);
    });
}

}  // namespace

void paint_soil(Plot& plot) {
    const StoneSurface surface(plot, 1.2F, 0);
    lay_earth(plot, 0.036F);
    plot.for_each_shape(0.5F, [&](Site site, FloatStream& rng) {
        if (!rng.bernoulli(0.15F)) return paint_clod(plot, surface, site, rng);
        site.radius *= 0.7F;
        paint_shard(plot.canvas, surface, lying_stone(plot, site, 0.55F, rng), rng);
    });
    plot.scatter("crumbs", 0.15F, [&](Site site, FloatStream& rng) {
        site.radius *= rng.between(0.1F, 0.42F);
        paint_clod(plot, surface, site, rng);
    });
    scatter_stems(plot);
    even_ruggedness(plot, 1);
    darken_hollows(plot, 0.15F, 0.07F, 0.35F);
    even_out(plot, 0.8F, 1);
}

void paint_road(Plot& plot) {
    const StoneSurface surface(plot, 1.4F, 0);
    lay_earth(plot, 0.014F);
    const Canvas earth = plot.canvas;
    plot.for_each_shape(0, [&](Site site, FloatStream& rng) {
        site.color = varied(site.color, 0.2F, rng);
        site.radius *= 1.15F;
        PaintedStone stone = lying_stone(plot, site, 0.35F, rng);
        stone.seat.height -= site.radius * rng.between(0.02F, 0.2F);
        stone.ruggedness = 0.6F;
        (rng.bernoulli(0.6F) ? paint_shard : paint_pebble)(plot.canvas, surface, stone, rng);
    });
    dust_over(plot, earth);
    const Grid<float> drifts = plot.noise("drifts", 0.8F, 2);
    plot.scatter("grit", 0.16F, [&](Site site, FloatStream& rng) {
        if (rng.within(2) > wrapped(drifts, floor_to_int(site.centre.x), floor_to_int(site.centre.y))) return;
        const float size = rng.uniform();
        site.radius *= 0.14F + 0.45F * size * size * size;
        site.color = varied(0.5F * (plot.mean_color + plot.background), 0.45F, rng);
        paint_shard(plot.canvas, surface, lying_stone(plot, site, 0.8F, rng), rng);
    });
    darken_hollows(plot, 0.1F, 0.04F, 0.2F);
    even_out(plot, 0.6F, 1);
}

}  // namespace tafoni::fill::ground
