// The litter and needles finishes: what trees have dropped, dark and rotten below and fresh on top, with
// twigs and moss.
#include "core/math.h"
#include "fill/ground/earth.h"
#include "fill/ground/filters.h"
#include "fill/ground/finishes.h"
#include "fill/ground/leaves.h"
#include "fill/ground/spline_maps.h"
#include "fill/ground/strokes.h"

#include <algorithm>

namespace tafoni::fill::ground {
namespace {

constexpr glm::vec3 bark_color = {0.085F, 0.062F, 0.045F};
constexpr glm::vec3 dark_moss_color = {0.042F, 0.046F, 0.016F};
constexpr glm::vec3 light_moss_color = {0.17F, 0.165F, 0.045F};

/// A crooked twig in four joints, with side shoots, at about `height` pixels.
void paint_twig(Plot& plot, const Site& site, float height, FloatStream& rng) {
    const float size = rng.between(0.35F, 1);
    const float joint_length = 0.5F * plot.unit * size;
    glm::vec2 heading = rng.direction();
    const glm::vec3 color = bark_color * rng.between(0.7F, 2.3F);
    StrokeEnd from = {site.centre, height * rng.between(0.7F, 1.1F), 0.034F * plot.unit * size, color};
    for (int joint = 0; joint < 4; ++joint) {
        heading = math::normalize(heading + 0.35F * rng.in_disc());
        const StrokeEnd to = {from.point + heading * joint_length, from.height + height * rng.within(0.1F),
                              0.88F * from.half_width, varied(color, 0.25F, rng)};
        paint_stroke(plot.canvas, {from, to, rng.within(0.05F), 1.3F, 0.9F});
        const glm::vec2 shoot = 0.7F * heading + perpendicular(heading) * rng.within(0.9F);
        if (rng.bernoulli(0.4F))
            paint_stroke(plot.canvas,
                         {{to.point, to.height, 0.7F * to.half_width, color},
                          {to.point + shoot * joint_length, to.height, 0.4F * to.half_width, color},
                          0.05F,
                          1.3F,
                          0.9F});
        from = to;
    }
}

/// Grows cushions of moss, which rise through the litter to about `height` pixels.
void grow_moss(Plot& plot, float height) {
    if (plot.moss == 0) return;
    const Grid<float> patches = high_passed(plot.noise("moss", 0.55F, 4, 0.55F), 0.8F * plot.unit);
    const Grid<float> shoots = plot.noise("shoots", 0.045F, 2, 1.2F);
    const float threshold = math::mix(2.0F, 0.3F, std::sqrt(plot.moss));
    plot.shade_all([&](Texel& texel, int column, int row) {
        const float shoot = shoots(column, row);
        const float vigour = patches(column, row) - threshold + 0.15F * shoot;
        if (vigour <= -0.3F) return;
        const glm::vec3 color =
            math::mix(dark_moss_color, light_moss_color,
                      saturate(0.35F + 0.2F * shoot + 0.15F * vigour + 0.35F * plot.grain(column, row)));
        const float top = height * (0.75F + 0.5F * std::min(vigour, 0.8F)) + 0.006F * plot.unit * shoot;
        deposit(texel, {color, top, 0.95F, 0}, saturate(1 + vigour / 0.3F));
    });
}

/// Two needles, joined at the base as a pine drops them. `level` is from 0 at the bottom of the litter to 1
/// on top.
void paint_needle_pair(Plot& plot, const Site& site, float level, FloatStream& rng) {
    const float length = std::max(plot.unit * rng.between(0.45F, 0.8F), 2.0F);
    const glm::vec2 heading = rng.direction();
    const glm::vec3 color = varied(site.color, 0.25F, rng) * (0.35F + 1.05F * level);
    const float height = 0.05F * plot.unit * level + 0.3F;
    const float half_width = std::max(0.013F * plot.unit, 0.3F);
    const StrokeEnd root = {site.centre - heading * (length / 2), height, half_width, 0.8F * color};
    const float splay = rng.between(0.02F, 0.2F);
    for (const float side : {-splay, splay}) {
        const glm::vec2 tip = root.point + (heading + side * perpendicular(heading)) * length;
        paint_stroke(plot.canvas,
                     {root,
                      {tip, height + 0.01F * plot.unit * rng.within(1), 0.7F * half_width, color},
                      -0.2F * side,
                      0.5F,
                      0.7F,
                      site.id});
    }
}

/// A cone: rows of scales, each paler at its tip, that overlap towards one end.
void paint_cone(Plot& plot, const Site& site, FloatStream& rng) {
    const float length = plot.unit * rng.between(0.35F, 0.55F);
    const glm::vec2 axis = rng.direction();
    const glm::vec3 color = varied(bark_color * glm::vec3(2.2F, 1.9F, 1.7F), 0.25F, rng);
    for (int scale = 0; scale < 40; ++scale) {
        const float u = (static_cast<float>(scale) + 0.5F) / 40;
        // Steps of the golden ratio spread the scales in spirals.
        const float v = 2 * glm::fract(0.618F * static_cast<float>(scale)) - 1;
        const float girth = 0.75F * length * std::sqrt(u) * (1.05F - u);
        const glm::vec2 root = site.centre + axis * (length * u) + perpendicular(axis) * (0.8F * girth * v);
        const float height = 0.045F * plot.unit + 0.7F * girth * std::sqrt(1 - v * v);
        paint_stroke(plot.canvas, {{root, height - 0.05F * length, 0.07F * length, 0.3F * color},
                                   {root + (axis + 0.7F * v * perpendicular(axis)) * (0.2F * length),
                                    height + 0.05F * length, 0.05F * length, 1.5F * color},
                                   0,
                                   0.5F});
    }
}

}  // namespace

void paint_litter(Plot& plot) {
    const float depth = 0.07F * plot.unit;
    const Grid<float> blotches = plot.noise("blotches", 0.13F, 3, 0.7F);
    lay_earth(plot, 0.005F);
    plot.scatter("rotten", 0.36F, [&](Site site, FloatStream& rng) {
        const float level = rng.uniform();
        site.radius *= rng.between(0.8F, 1.4F);
        site.color = varied(math::mix(plot.background, plot.mean_color, 0.1F + 0.6F * level), 0.25F, rng);
        paint_leaf(plot.canvas, blotches, {site, depth * (0.1F + 0.5F * level), 0.95F - 0.45F * level}, rng);
    });
    plot.for_each_shape(1, [&](Site site, FloatStream& rng) {
        const float level = rng.uniform();
        // The leaves of a tree differ less in size than the shapes do.
        site.radius = 0.98F * std::sqrt(site.radius * plot.unit) * rng.between(0.8F, 1);
        site.color = varied(site.color, 0.22F, rng) * (0.65F + 0.55F * level);
        paint_leaf(plot.canvas, blotches, {site, depth * (0.6F + 0.8F * level), 0.5F * rng.uniform()}, rng);
    });
    grow_moss(plot, 1.1F * depth);
    plot.scatter("twigs", 1.7F,
                 [&](const Site& site, FloatStream& rng) { paint_twig(plot, site, 1.6F * depth, rng); });
    darken_hollows(plot, 0.1F, 0.045F, 0.5F);
    even_out(plot, 0.6F, 0.6F);
}

void paint_needles(Plot& plot) {
    const float depth = 0.05F * plot.unit;
    lay_earth(plot, 0.003F);
    plot.scatter("duff", 0.135F, [&](Site site, FloatStream& rng) {
        const float level = rng.between(0, 0.6F);
        site.color = math::mix(plot.background, plot.mean_color, 0.3F + level);
        paint_needle_pair(plot, site, level, rng);
    });
    grow_moss(plot, 0.8F * depth);
    plot.for_each_shape(1, [&](const Site& site, FloatStream& rng) {
        paint_needle_pair(plot, site, rng.between(0.5F, 1), rng);
    });
    plot.scatter("twigs", 1.9F,
                 [&](const Site& site, FloatStream& rng) { paint_twig(plot, site, depth, rng); });
    plot.scatter("cones", 3, [&](const Site& site, FloatStream& rng) { paint_cone(plot, site, rng); });
    // The mat of needles drapes over hummocks.
    const Grid<float> hummocks = plot.noise("hummocks", 0.6F, 2);
    plot.shade_all([&](Texel& texel, int column, int row) {
        texel.height += 0.04F * plot.unit * hummocks(column, row);
    });
    even_out(plot, 0.6F, 0.8F);
}

}  // namespace tafoni::fill::ground
