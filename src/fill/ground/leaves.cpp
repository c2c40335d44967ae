#include "fill/ground/leaves.h"

#include "fill/ground/strokes.h"

#include <algorithm>
#include <cmath>

namespace tafoni::fill::ground {
namespace {

/// 0 at whole numbers, and 1 halfway between them.
float triangle_wave(float x) {
    return 2 * std::abs(x - static_cast<float>(floor_to_int(x + 0.5F)));
}

/// Lengths are in half-lengths of the leaf. u runs from -1 at the stalk to 1 at the tip, and v across the
/// midrib.
struct LeafShape {
    float breadth;
    float taper;   ///< Positive if the leaf is widest near its stalk.
    float lobing;  ///< The depth of the bays between lobes, over the width.
    float sweep;   ///< How far the midrib bows sideways.
    float curl;    ///< Positive if the edges turn up.
    float arch;    ///< Positive if the ends turn up.
    glm::vec2 tilt;

    [[nodiscard]] float half_width(float u, float v) const {
        const float oval = 1 - u * u;
        const float bay = triangle_wave(2.1F * (u - 0.6F * std::abs(v)) + (v > 0 ? 0.3F : 0));
        return breadth * oval * (1.35F - 0.35F * std::abs(oval)) * (1 - taper * u) * (1 - lobing * bay * bay);
    }
};

LeafShape leaf_shape(FloatStream& rng) {
    const bool is_lobed = rng.bernoulli(0.35F);
    return {rng.between(0.42F, 0.62F), is_lobed ? -0.3F : 0.25F, is_lobed ? 0.5F : 0.04F, rng.within(0.2F),
            rng.between(-0.3F, 0.6F),  rng.within(0.12F),        0.16F * rng.in_disc()};
}

}  // namespace

void paint_leaf(Canvas& canvas, const Grid<float>& blotches, const FallenLeaf& leaf, FloatStream& rng) {
    const Site& site = leaf.site;
    if (site.radius < 0.5F) return;
    const LeafShape shape = leaf_shape(rng);
    const glm::vec2 axis = rng.direction();
    const glm::vec2 along = axis / site.radius;
    const glm::ivec2 origin(glm::vec2{rng.uniform(), rng.uniform()} * glm::vec2(size_of(blotches)));
    const float roughness = rng.between(0.55F, 0.8F) + 0.15F * leaf.decay;
    const glm::vec2 reach = site.radius * glm::min(0.6F * glm::abs(axis) + 0.62F, 1.0F) + 0.5F;
    for_each_texel_near(
        canvas, site.centre, reach, [&](Texel& texel, const glm::ivec2& step, const glm::vec2& offset) {
            const float u = math::dot(offset, along);
            const float v = math::dot(offset, perpendicular(along)) - shape.sweep * (u * u - 0.5F);
            if (std::abs(u) >= 1 || std::abs(v) > 0.75F) return;
            const float depth = (shape.half_width(u, v) - std::abs(v)) * site.radius;
            if (depth <= -0.5F) return;
            const float blotch = wrapped(blotches, origin.x + step.x, origin.y + step.y);
            const float pleat = triangle_wave(4.2F * (u - 0.9F * std::abs(v)));
            const float height =
                leaf.height +
                site.radius * (shape.curl * std::abs(v) * (0.25F + 0.6F * std::abs(v)) + shape.arch * u * u +
                               math::dot(shape.tilt, {u, v}) + 0.012F * (pleat + 1.1F * blotch));
            if (is_hidden(texel, height)) return;
            const float vein =
                std::max(saturate(1.1F - std::abs(v) * site.radius), 0.5F * saturate(1 - 3 * pleat));
            const float whole = saturate(3 * (blotch + 2.6F - 2 * leaf.decay));
            const float shade =
                1 + (0.11F + 0.1F * leaf.decay) * blotch + 0.3F * vein + (v > 0 ? 0.05F : -0.05F);
            deposit(texel, {site.color * shade, height, roughness, site.id}, saturate(depth + 0.5F) * whole);
        });
    const glm::vec2 base =
        site.centre + site.radius * (0.5F * shape.sweep * perpendicular(axis) - 0.95F * axis);
    const StrokeEnd stalk = {base, leaf.height + site.radius * (shape.arch - shape.tilt.x),
                             0.025F * site.radius, site.color};
    paint_stroke(canvas, {stalk,
                          {base - 0.35F * site.radius * axis, stalk.height, stalk.half_width, site.color},
                          shape.sweep,
                          1,
                          roughness,
                          site.id});
}

}  // namespace tafoni::fill::ground
