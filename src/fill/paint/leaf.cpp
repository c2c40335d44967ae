// Waxy leaves afloat. Veins fan out and fork from the middle, rims curl up and redden, and old leaves yellow.
#include "core/math.h"
#include "fill/paint/painter.h"

namespace tafoni::fill {
namespace {

using math::smoothstep;

enum Trait { brightness, age, blotches, wander, curl, redness, ribs, spots };

constexpr glm::vec3 vein_tint = {1.9F, 1.55F, 1.5F};
constexpr glm::vec3 yellowed = {0.3F, 0.25F, 0.04F};
constexpr glm::vec3 withered = {0.12F, 0.05F, 0.02F};

class LeafPainter final : public Painter {
public:
    explicit LeafPainter(const Easel& easel)
        : water_(easel.background),
          largest_(static_cast<float>(easel.largest)),
          pixel_(static_cast<float>(easel.frame.pixel_size().x)),
          ripples_(easel.grain("ripples", 0.5, 3, 0.4)),
          weed_(easel.grain("weed", 1.4, 4)),
          cells_(easel.fine_grain("cells", 4, 2, 1)) {}

    [[nodiscard]] Texel ground(const glm::dvec2& place) const override {
        return {water_ * (1.0F + glm::vec3(0.5F, 0.45F, 0.1F) * weed_(place)),
                0.012F * largest_ * ripples_(place), 0.05F};
    }

    [[nodiscard]] Texel inside(const Spot& spot, const Texel& ground) const override {
        const auto out = static_cast<float>(glm::length(spot.local));
        const float rim = smoothstep(0.13F, 0.0F, spot.depth / spot.radius) * smoothstep(0.5F, 0.9F, out);
        const float blotch = spot.pattern(blotches, 1.5, 4);
        const auto [vein, quilt] = veins_of(spot, out);
        const float cell = cells_(spot.place);

        glm::vec3 color =
            spot.color * spot.trait(brightness, 0.75F, 1.25F) * (1 + 0.22F * blotch + 0.12F * cell);
        color *= glm::mix(glm::vec3(1), vein_tint, std::max(0.8F * vein, smoothstep(0.2F, 0.0F, out)));
        const float decay = spot.trait(age, -3.4F, 0.25F) + 0.5F * blotch + 0.75F * out * out;
        color = glm::mix(color, yellowed, 0.75F * smoothstep(0.0F, 1.1F, decay));
        const float freckle =
            smoothstep(1.0F, 1.25F, spot.pattern(spots, 9) + 0.25F * std::max(decay, -1.0F));
        color = glm::mix(color, withered,
                         std::max({smoothstep(0.95F, 1.35F, decay),
                                   spot.trait(redness, 0.2F, 0.85F) * rim * rim, 0.7F * freckle}));

        const float wave = spot.pattern(curl, 1.6);
        const float lift =
            0.11F + 0.1F * out * out * wave + 0.04F * out + 0.02F * quilt + 0.06F * rim * rim * (1 + wave);
        return {color, ground.height + spot.radius * lift + 0.04F * pixel_ * cell, 0.42F + 0.08F * blotch};
    }

private:
    /// How much of a vein is here, and how high the leaf swells between veins, each from 0 to 1.
    [[nodiscard]] std::pair<float, float> veins_of(const Spot& spot, float out) const {
        const double count = std::floor(spot.trait(ribs, 11, 16));
        const double turns = math::atan2(spot.local.y, spot.local.x) / (2 * math::pi) * count +
                             0.16 * out * spot.pattern(wander, 2.4);
        const auto between = static_cast<float>(std::abs(turns - std::floor(turns) - 0.5));
        // Each rib forks twice on its way out.
        const float forked = std::abs(between - 0.25F * smoothstep(0.45F, 0.9F, out));
        const float twig = std::abs(forked - 0.125F * smoothstep(0.72F, 1.05F, out));
        const float distance = twig * out * static_cast<float>(2 * math::pi / count);
        // One thinner than a pixel is drawn fainter.
        const float width = 0.016F * (1.15F - out);
        const float drawn = std::max(width, 0.6F * pixel_ / spot.radius);
        return {smoothstep(drawn, 0.0F, distance) * width / drawn, distance / (distance + 0.04F)};
    }

    glm::vec3 water_;
    float largest_;
    float pixel_;
    Grain ripples_;
    Grain weed_;
    Grain cells_;
};

}  // namespace

std::unique_ptr<const Painter> make_leaf_painter(const Easel& easel) {
    return std::make_unique<LeafPainter>(easel);
}

}  // namespace tafoni::fill
