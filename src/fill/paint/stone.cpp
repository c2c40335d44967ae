// Water-worn stones in sand. Each is mottled and speckled, and some are banded or have a vein of quartz.
#include "core/math.h"
#include "fill/paint/painter.h"

namespace tafoni::fill {
namespace {

using math::smoothstep;

enum Trait {
    flatness,
    tilt_x,
    tilt_z,
    brightness,
    warmth,
    mottling,
    speckling,
    banding,
    veining,
    strike,
    vein_place,
    polish,
    lumps
};

constexpr glm::vec3 quartz = {0.62F, 0.6F, 0.55F};
constexpr glm::vec3 rust = {1.15F, 0.95F, 0.72F};
constexpr float banded_share = 0.25F;
constexpr float veined_share = 0.16F;

class StonePainter final : public Painter {
public:
    explicit StonePainter(const Easel& easel)
        : sand_(easel.background),
          grain_height_(static_cast<float>(easel.frame.pixel_size().x)),
          damp_(easel.grain("damp", 1.5, 3)),
          grains_(easel.fine_grain("grains", 3.2, 2, 1)),
          crystals_(easel.fine_grain("crystals", 6, 3, 1.15)) {}

    [[nodiscard]] Texel ground(const glm::dvec2& place) const override {
        const float grain = grains_(place);
        return {sand_ * (1 + 0.2F * damp_(place)) * (1 + 0.75F * grain), 0.6F * grain_height_ * grain, 0.9F};
    }

    [[nodiscard]] Texel inside(const Spot& spot, const Texel& ground) const override {
        const float crystal = crystals_(spot.place);
        const float coarseness = spot.trait(speckling) * spot.trait(speckling);
        const float mottle = spot.pattern(mottling, 1.7, 5);
        glm::vec3 color = spot.color * spot.trait(brightness, 0.72F, 1.25F);
        color *= 1 + spot.trait(mottling, 0.1F, 0.32F) * mottle + (0.14F + 0.7F * coarseness) * crystal;
        color *= glm::mix(glm::vec3(1), rust,
                          spot.trait(warmth) * smoothstep(-0.2F, 0.9F, spot.pattern(warmth, 0.9, 3)));
        color = with_strata(spot, color, mottle);
        // Silt clings round the foot.
        color = glm::mix(color, ground.color,
                         0.45F * smoothstep(0.55F, 0.1F, spot.bulge / spot.radius + 0.12F * mottle));
        const float pitting =
            grain_height_ * (0.1F + 0.22F * coarseness) * crystal + 0.008F * spot.radius * mottle;
        return {color, height_of(spot) + pitting, spot.trait(polish, 0.52F, 0.8F) + 0.08F * mottle};
    }

private:
    /// Flat on top, and steep at the side where it overhangs the sand.
    static float height_of(const Spot& spot) {
        const float roundness = std::min(spot.bulge / spot.radius, 1.4F);
        const float profile = roundness * (1.45F - 0.45F * roundness);
        const auto lean = static_cast<float>(spot.trait(tilt_x, -0.3F, 0.3F) * spot.local.x +
                                             spot.trait(tilt_z, -0.3F, 0.3F) * spot.local.y);
        return spot.radius * spot.trait(flatness, 0.55F, 0.95F) * profile *
               (1 + lean + 0.085F * spot.pattern(lumps, 1.1, 2));
    }

    /// Bands and veins are planes through the stone, so they curve over its top.
    static glm::vec3 with_strata(const Spot& spot, glm::vec3 color, float mottle) {
        const bool banded = spot.trait(banding) < banded_share;
        const bool veined = spot.trait(veining) < veined_share;
        if (!banded && !veined) return color;
        const float slant = spot.trait(strike, -1, 1);
        const double level = slant * spot.local.x + (1 - std::abs(slant)) * spot.local.y +
                             0.3F * spot.bulge / spot.radius + 0.018F * mottle;
        if (banded) {
            Spot across = spot;
            across.local = {level, 0};
            color *= 1 + 0.24F * across.pattern(banding, 5, 3);
        }
        const auto off_vein = static_cast<float>(std::abs(level - spot.trait(vein_place, -0.1F, 0.55F)));
        return veined ? glm::mix(color, quartz, 0.7F * smoothstep(0.028F + 0.018F * mottle, 0.0F, off_vein))
                      : color;
    }

    glm::vec3 sand_;
    float grain_height_;
    Grain damp_;
    Grain grains_;
    Grain crystals_;
};

}  // namespace

std::unique_ptr<const Painter> make_stone_painter(const Easel& easel) {
    return std::make_unique<StonePainter>(easel);
}

}  // namespace tafoni::fill
