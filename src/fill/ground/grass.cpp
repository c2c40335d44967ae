// The grass finish: a tuft of curved blades at each shape, over a thatch of dead ones. The heights are far
// less than real grass's, whose normals would be noise, so depth in the sward is shown by darker albedo.
#include "core/math.h"
#include "fill/ground/earth.h"
#include "fill/ground/filters.h"
#include "fill/ground/finishes.h"
#include "fill/ground/strokes.h"

#include <algorithm>

namespace tafoni::fill::ground {
namespace {

/// In units.
constexpr float blade_half_width = 0.02F;
constexpr float sward_height = 0.06F;

/// In pixels. Where blades would be too thin to show, they are wider and fewer.
float drawn_half_width(const Plot& plot) {
    return std::max(blade_half_width * plot.unit, 0.4F);
}

void lay_thatch(Plot& plot) {
    plot.scatter("thatch", 0.11F, [&](const Site& site, FloatStream& rng) {
        const glm::vec2 run = rng.direction() * (2.8F * site.radius);
        const float depth = rng.uniform();
        const glm::vec3 color =
            math::mix(2.2F * plot.background, 0.7F * plot.mean_color, rng.uniform()) * (0.35F + 0.9F * depth);
        const float height = 0.25F * sward_height * plot.unit * depth + 0.3F;
        const float half_width = drawn_half_width(plot);
        paint_stroke(plot.canvas, {{site.centre - run, height, half_width, color},
                                   {site.centre + run, height, 0.5F * half_width, color},
                                   rng.within(0.1F),
                                   0,
                                   0.9F});
    });
}

void paint_blade(Plot& plot, const Site& tuft, const glm::vec2& lean, FloatStream& rng) {
    const glm::vec2 spread = rng.in_disc();
    const glm::vec2 root = tuft.centre + 0.6F * tuft.radius * spread;
    const glm::vec2 heading = 0.8F * spread + 0.55F * rng.in_disc() + lean;
    const float vigour = rng.between(0.5F, 1);
    const glm::vec2 tip = root + heading * (vigour * (0.55F * plot.unit + 0.9F * tuft.radius));
    const bool is_dead = rng.bernoulli(0.09F);
    const glm::vec3 color =
        varied(is_dead ? glm::vec3(1.75F, 1.2F, 1.9F) * plot.mean_color : tuft.color, 0.28F, rng);
    const float top = sward_height * (0.7F * plot.unit + 0.8F * tuft.radius) * vigour + 0.5F;
    const float half_width = drawn_half_width(plot) * rng.between(0.7F, 1.35F);
    paint_stroke(plot.canvas,
                 {{root, 0.3F * top, half_width, 0.36F * color},
                  {tip, top, 0.25F * half_width, color * glm::vec3(1.15F, 1.08F, 1.05F) * (0.6F + vigour)},
                  rng.within(0.13F),
                  0.3F,
                  is_dead ? 0.8F : 0.6F,
                  tuft.id});
}

}  // namespace

void paint_grass(Plot& plot) {
    lay_earth(plot, 0);
    lay_thatch(plot);
    const Grid<float> lean_x = plot.noise("lean x", 1.2F, 1);
    const Grid<float> lean_z = plot.noise("lean z", 1.2F, 1);
    plot.for_each_shape(1, [&](Site tuft, FloatStream& rng) {
        const glm::ivec2 at(tuft.centre);
        const glm::vec2 lean = 0.22F * glm::vec2(wrapped(lean_x, at.x, at.y), wrapped(lean_z, at.x, at.y));
        tuft.color = varied(tuft.color, 0.18F, rng);
        // The count follows the tuft's area, and is rounded at random.
        const float density = 7 / (plot.unit * drawn_half_width(plot));
        const auto blades =
            static_cast<int>(density * tuft.radius * (tuft.radius + 0.1F * plot.unit) + rng.uniform());
        for (int i = 0; i < blades; ++i) paint_blade(plot, tuft, lean, rng);
    });
    darken_hollows(plot, 0.15F, 0.03F, 0.3F);
    even_out(plot, 0.6F, 0.6F);
}

}  // namespace tafoni::fill::ground
