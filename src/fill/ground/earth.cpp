#include "fill/ground/earth.h"

namespace tafoni::fill::ground {

void lay_earth(Plot& plot, float lump_height) {
    const Grid<float> lumps = plot.noise("lumps", 0.5F, 5, 0.6F);
    const Grid<float> mottles = plot.noise("mottles", 0.3F, 4, 0.9F);
    plot.shade_all([&](Texel& texel, int column, int row) {
        const float grain = plot.grain(column, row);
        texel = {plot.background * (1 + 0.07F * mottles(column, row) + 0.16F * grain),
                 lump_height * plot.unit * lumps(column, row) + 0.2F * grain, 0.93F + 0.04F * grain, 0};
    });
}

glm::vec3 varied(const glm::vec3& color, float spread, FloatStream& rng) {
    const float lightness = 1 + rng.within(spread);
    const float warmth = rng.within(0.2F * spread);
    return color * lightness * glm::vec3(1 + warmth, 1, 1 - warmth);
}

}  // namespace tafoni::fill::ground
