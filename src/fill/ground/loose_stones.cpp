// The scree and gravel finishes: stones heaped on a bed of chips, with the larger ones mostly on top.
#include "fill/ground/earth.h"
#include "fill/ground/filters.h"
#include "fill/ground/finishes.h"
#include "fill/ground/stones.h"

namespace tafoni::fill::ground {
namespace {

/// A stone `growth` times the size of its site, which rests on what lies there.
PaintedStone dropped_stone(const Plot& plot, Site site, float growth, float rise, FloatStream& rng) {
    site.radius *= growth;
    site.color = varied(site.color, 0.2F, rng);
    Seat seat = seat_at(plot.canvas, site.centre, 0.6F * site.radius);
    seat.slope = 0.6F * seat.slope + 0.25F * rng.in_disc();
    return {site, rng.direction(), rng.between(0.55F, 0.9F), rise * rng.between(0.75F, 1.25F), seat};
}

/// A site of the scatter, as one for a chip of the shapes' stone.
Site chip_site(const Plot& plot, Site site, FloatStream& rng) {
    site.color = varied(0.5F * (plot.mean_color + plot.background), 0.35F, rng);
    site.radius *= rng.between(0.4F, 1);
    return site;
}

}  // namespace

void paint_scree(Plot& plot) {
    const StoneSurface surface(plot, 1.3F, 0.7F * plot.moss);
    // Bedded stone splits into thinner plates.
    const float rise = 0.6F - 0.25F * plot.strata;
    lay_earth(plot, 0.01F);
    plot.scatter("chips", 0.1F, [&](const Site& site, FloatStream& rng) {
        const Site chip = chip_site(plot, site, rng);
        paint_shard(plot.canvas, surface, dropped_stone(plot, chip, 0.9F, rise, rng), rng);
    });
    plot.for_each_shape(0.8F, [&](const Site& site, FloatStream& rng) {
        PaintedStone stone = dropped_stone(plot, site, 1.7F, rise, rng);
        stone.breadth *= 0.9F;
        stone.ruggedness = 0.8F;
        paint_shard(plot.canvas, surface, stone, rng);
    });
    even_ruggedness(plot, 0.9F);
    darken_hollows(plot, 0.15F, 0.1F, 0.5F);
    even_out(plot, 0.4F, 1);
}

void paint_gravel(Plot& plot) {
    const StoneSurface surface(plot, 1.6F, 0.3F * plot.moss);
    const auto drop = [&](const Site& site, float growth, FloatStream& rng) {
        PaintedStone stone = dropped_stone(plot, site, growth, 0.8F - 0.2F * plot.strata, rng);
        stone.seat.height += 0.12F * stone.site.radius;
        stone.ruggedness = 0.25F;
        paint_pebble(plot.canvas, surface, stone, rng);
    };
    lay_earth(plot, 0.01F);
    plot.scatter("chips", 0.13F,
                 [&](const Site& site, FloatStream& rng) { drop(chip_site(plot, site, rng), 0.6F, rng); });
    plot.for_each_shape(0.6F, [&](const Site& site, FloatStream& rng) { drop(site, 1.35F, rng); });
    even_ruggedness(plot, 1.2F);
    darken_hollows(plot, 0.2F, 0.15F, 0.4F);
    even_out(plot, 0.7F, 1);
}

}  // namespace tafoni::fill::ground
