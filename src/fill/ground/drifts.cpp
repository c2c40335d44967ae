// The sand and snow finishes: surfaces shaped by the wind.
#include "core/math.h"
#include "fill/ground/filters.h"
#include "fill/ground/finishes.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace tafoni::fill::ground {
namespace {

glm::vec2 complex_product(const glm::vec2& a, const glm::vec2& b) {
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

/// The cosine and sine of a wave at each of `pixels` pixels. Its number of cycles is rounded, so that it
/// tiles.
std::vector<glm::vec2> carrier_wave(int pixels, float wavelength) {
    const double cycles = std::floor(pixels / wavelength + 0.5);
    std::vector<glm::vec2> wave(pixels);
    for (int i = 0; i < pixels; ++i) {
        const double phase = 2 * math::pi * cycles * i / pixels;
        wave[i] = {math::cos(phase), math::sin(phase)};
    }
    return wave;
}

/// Ripples from about -1 to 1, `wavelength` units apart. They are phasor noise: a plane wave times a smooth
/// complex noise, normalised. Crests wander with the noise's phase, and fork at its zeros.
Grid<float> ripple_map(const Plot& plot, float wavelength) {
    const glm::ivec2 size = size_of(plot.canvas);
    const float pixels = wavelength * plot.unit;
    Grid<float> ripples(size.x, size.y, 0);
    if (pixels < 2) return ripples;
    const Grid<float> real = plot.noise("real", 1.6F * wavelength, 3, 0.3F, 0.8F);
    const Grid<float> imaginary = plot.noise("imaginary", 1.6F * wavelength, 3, 0.3F, 0.8F);
    const std::vector<glm::vec2> across = carrier_wave(size.x, 3.3F * pixels);
    const std::vector<glm::vec2> down = carrier_wave(size.y, pixels);
    for_each_pixel(size, plot.context, [&](int column, int row) {
        const glm::vec2 wave = complex_product(complex_product(across[column], down[row]),
                                               {real(column, row) + 0.5F, imaginary(column, row)});
        const glm::vec2 phasor = wave / std::sqrt(math::dot(wave, wave) + 0.06F);
        // A second harmonic steepens the lee side, and the square root sharpens the crest.
        const float skewed = (phasor.y + 0.25F * phasor.x * phasor.y) / 1.04F;
        ripples(column, row) = 1.3F - 1.5F * std::sqrt(1.04F - skewed);
    });
    return ripples;
}

/// A grain of grit, too small to need a shape or a texture.
void paint_grit(Canvas& canvas, const Site& site) {
    const float base = height_at(canvas, site.centre);
    for_each_texel_near(canvas, site.centre, glm::vec2(site.radius + 0.5F),
                        [&](Texel& texel, const glm::ivec2& /*step*/, const glm::vec2& offset) {
                            const float depth = site.radius - math::length(offset);
                            deposit(texel, {site.color, base + 0.4F * (site.radius + depth), 0.7F, site.id},
                                    saturate(depth + 0.5F) * saturate(site.radius));
                        });
}

/// Scours a shallow scallop, longer along the wind, out of the snow.
void scour_scallop(Canvas& canvas, const Site& site, FloatStream& rng) {
    const glm::vec2 radii = site.radius * glm::vec2(rng.between(1.5F, 2.4F), 1.2F);
    const float depth = site.radius * rng.between(0.02F, 0.1F);
    for_each_texel_near(canvas, site.centre, radii,
                        [&](Texel& texel, const glm::ivec2& /*step*/, const glm::vec2& offset) {
                            const glm::vec2 local = offset / radii;
                            const float inside = saturate(1 - math::dot(local, local));
                            texel.height -= depth * inside * inside * (1 + 0.7F * local.x);
                            if (inside > 0.7F) texel.id = site.id;
                        });
}

}  // namespace

void paint_sand(Plot& plot) {
    const Grid<float> ripples = ripple_map(plot, 1.5F);
    const Grid<float> swells = plot.noise("swells", 1.2F, 5, 0.55F);
    plot.shade_all([&](Texel& texel, int column, int row) {
        const float ripple = ripples(column, row);
        const float grain = plot.grain(column, row);
        // The wind leaves coarser, darker grains on the crests.
        texel.color = plot.background *
                      (1.0F - glm::vec3(0.02F, 0.028F, 0.04F) * ripple + (0.13F + 0.03F * ripple) * grain);
        texel.height = plot.unit * (0.075F * ripple + 0.014F * swells(column, row)) +
                       0.13F * plot.grain(column, row + plot.canvas.height());
        texel.roughness = 0.88F + 0.08F * grain;
    });
    plot.for_each_shape(0, [&](Site site, FloatStream& rng) {
        site.radius *= rng.between(0.05F, 0.12F);
        paint_grit(plot.canvas, site);
    });
    even_out(plot, 1, 1.2F);
}

void paint_snow(Plot& plot) {
    const Grid<float> swells = plot.noise("swells", 0.8F, 4, 0.4F, 1.7F);
    const Grid<float> layers = plot.noise("layers", 1.1F, 6, 0.45F, 2.2F);
    const Grid<float> crystals = plot.noise("crystals", 0.06F, 3, 0.8F);
    plot.shade_all([&](Texel& texel, int column, int row) {
        // The wind cuts the crust's layers into low terraces, or sastrugi.
        const float level = 0.9F * layers(column, row);
        const auto terrace = static_cast<float>(floor_to_int(level));
        const float step = math::smoothstep(0.0F, 0.4F, level - terrace) - (level - terrace);
        const float crust = saturate(0.6F + 0.35F * swells(column, row));
        const float grain = plot.grain(column, row);
        texel.color = plot.background * (1 + 0.02F * grain + 0.012F * step * crust);
        texel.height = plot.unit * (0.026F * swells(column, row) + 0.014F * level + 0.028F * step * crust +
                                    0.0024F * crystals(column, row) * (1.3F - crust)) +
                       0.05F * grain;
        // A few crystals lie flat enough to glint.
        texel.roughness = grain > 0.97F ? 0.25F : 0.75F - 0.2F * crust;
    });
    plot.for_each_shape(0,
                        [&](const Site& site, FloatStream& rng) { scour_scallop(plot.canvas, site, rng); });
    even_ruggedness(plot, 0.8F);
    even_out(plot, 0.5F, 0.8F);
}

}  // namespace tafoni::fill::ground
