// Clear domes in foam. Through each shows the liquid, which is the shape's colour, under a film's swirling
// tints.
#include "core/math.h"
#include "fill/paint/painter.h"

namespace tafoni::fill {
namespace {

using math::smoothstep;

enum Trait { film, swirl, clearness };

/// Light of three wavelengths after a film that is `thickness` green waves thick.
glm::vec3 interference(float thickness) {
    const auto wave = [thickness](double waves) {
        return static_cast<float>(math::cos(2 * math::pi * thickness * waves));
    };
    return 1.0F - glm::vec3(wave(0.83), wave(1), wave(1.19));
}

class BubblePainter final : public Painter {
public:
    explicit BubblePainter(const Easel& easel)
        : foam_(easel.background),
          largest_radius_(static_cast<float>(easel.largest / 2)),
          froth_(easel.fine_grain("froth", 2.5)),
          depths_(easel.grain("depths", 1.6, 2)) {}

    [[nodiscard]] Texel ground(const glm::dvec2& place) const override {
        return {foam_ * (1 + 0.12F * froth_(place)), 0, 0.35F};
    }

    [[nodiscard]] Texel inside(const Spot& spot, const Texel& ground) const override {
        const float facing = std::min(spot.bulge / spot.radius, 1.0F);
        const float size = spot.radius / largest_radius_;
        // Small bubbles sit in the foam, and large ones reach down to the liquid.
        const float milkiness = 0.012F / (0.02F + size * spot.trait(clearness, 0.6F, 1.5F));
        const float slant = 1 - facing;
        const glm::vec3 liquid = spot.color * (1 + 0.3F * depths_(spot.place));
        glm::vec3 color =
            glm::mix(liquid, ground.color, std::min(milkiness + 1.1F * slant * slant * slant, 1.0F));
        if (size > 0.06F) {
            const float thickness =
                spot.trait(film, 0.7F, 1.5F) + 0.9F * slant + 0.3F * spot.pattern(swirl, 1.1, 2);
            color += interference(thickness) * (smoothstep(0.06F, 0.4F, size) *
                                                (0.004F + 0.26F * slant * slant * facing + 0.08F * slant));
        }
        return {color, 0.45F * spot.bulge + meniscus * spot.radius, 0.05F};
    }

    [[nodiscard]] double halo() const override { return meniscus_width; }

    [[nodiscard]] Texel outside(const Spot& spot, const Texel& ground) const override {
        const float rise = std::clamp(1 + spot.depth / (meniscus_width * spot.radius), 0.0F, 1.0F);
        return {ground.color, ground.height + meniscus * spot.radius * rise * rise, ground.roughness};
    }

private:
    /// Foam climbs a bubble's side by this share of its radius, from this far away.
    static constexpr float meniscus = 0.08F;
    static constexpr float meniscus_width = 0.3F;

    glm::vec3 foam_;
    float largest_radius_;
    Grain froth_;
    Grain depths_;
};

}  // namespace

std::unique_ptr<const Painter> make_bubble_painter(const Easel& easel) {
    return std::make_unique<BubblePainter>(easel);
}

}  // namespace tafoni::fill
