// The stone finish: a procedural material that paints the packed shapes of a space filling as water-worn
// stones in sand. Each is mottled and speckled, and some are banded or have a vein of quartz. Shading
// functions return {linear colour, height in metres, roughness}.
#include "core/math.h"
#include "core/vector_math.h"
#include "fill/paint/painter.h"

namespace tafoni::fill {
namespace {

using math::smoothstep;

constexpr glm::vec3 quartz_color = {0.62F, 0.6F, 0.55F};
constexpr glm::vec3 rust_tint = {1.15F, 0.95F, 0.72F};
constexpr float banded_stone_fraction = 0.25F;
constexpr float veined_stone_fraction = 0.16F;

class StonePainter final : public FinishPainter {
    /// Names for the independent random values (`ShapeSample::variation`) and noise patterns (`local_noise`)
    /// of each stone.
    enum RandomIndex {
        flatness,
        tilt_x,
        tilt_z,
        brightness,
        warmth,
        mottling,
        speckling,
        banding,
        veining,
        strata_direction,
        vein_position,
        polish,
        lumps
    };

public:
    explicit StonePainter(const PaintSetup& setup)
        : sand_color_(setup.background),
          grain_height_(static_cast<float>(setup.frame.pixel_size().x)),
          damp_noise_(setup.scaled_noise("damp", 1.5, 3)),
          sand_noise_(setup.pixel_noise("grains", 3.2, 2, 1)),
          crystal_noise_(setup.pixel_noise("crystals", 6, 3, 1.15)) {}

    [[nodiscard]] MapTexel background(const glm::dvec2& uv) const override {
        const float grain = sand_noise_(uv);
        return {sand_color_ * (1 + 0.2F * damp_noise_(uv)) * (1 + 0.75F * grain),
                0.6F * grain_height_ * grain, 0.9F};
    }

    [[nodiscard]] MapTexel inside(const ShapeSample& sample, const MapTexel& background) const override {
        const float crystal = crystal_noise_(sample.uv);
        const float coarseness = sample.variation(speckling) * sample.variation(speckling);
        const float mottle = sample.local_noise(mottling, 1.7, 5);
        glm::vec3 color = sample.color * sample.variation(brightness, 0.72F, 1.25F);
        color *= 1 + sample.variation(mottling, 0.1F, 0.32F) * mottle + (0.14F + 0.7F * coarseness) * crystal;
        color *= math::lerp(
            glm::vec3(1), rust_tint,
            sample.variation(warmth) * smoothstep(-0.2F, 0.9F, sample.local_noise(warmth, 0.9, 3)));
        color = with_strata(sample, color, mottle);
        // Silt clings to the base of the stone.
        color =
            math::lerp(color, background.color,
                       0.45F * smoothstep(0.55F, 0.1F, sample.dome_height / sample.radius + 0.12F * mottle));
        const float pitting =
            grain_height_ * (0.1F + 0.22F * coarseness) * crystal + 0.008F * sample.radius * mottle;
        return {color, height_of(sample) + pitting, sample.variation(polish, 0.52F, 0.8F) + 0.08F * mottle};
    }

private:
    /// Reshapes `sample.dome_height` (the shape's rounded height profile) so that the stone is flat on top,
    /// and steep at the side where it overhangs the sand.
    static float height_of(const ShapeSample& sample) {
        const float relative_height = std::min(sample.dome_height / sample.radius, 1.4F);
        const float profile = relative_height * (1.45F - 0.45F * relative_height);
        const auto lean = static_cast<float>(sample.variation(tilt_x, -0.3F, 0.3F) * sample.local.x +
                                             sample.variation(tilt_z, -0.3F, 0.3F) * sample.local.y);
        return sample.radius * sample.variation(flatness, 0.55F, 0.95F) * profile *
               (1 + lean + 0.085F * sample.local_noise(lumps, 1.1, 2));
    }

    /// Bands and veins are planes through the stone, so they curve over its top.
    static glm::vec3 with_strata(const ShapeSample& sample, glm::vec3 color, float mottle) {
        const bool banded = sample.variation(banding) < banded_stone_fraction;
        const bool veined = sample.variation(veining) < veined_stone_fraction;
        if (!banded && !veined) return color;
        const float slant = sample.variation(strata_direction, -1, 1);
        // The position across the strata, in local units.
        const double stratum = slant * sample.local.x + (1 - std::abs(slant)) * sample.local.y +
                               0.3F * sample.dome_height / sample.radius + 0.018F * mottle;
        if (banded) {
            ShapeSample across = sample;
            across.local = {stratum, 0};
            color *= 1 + 0.24F * across.local_noise(banding, 5, 3);
        }
        const auto vein_distance =
            static_cast<float>(std::abs(stratum - sample.variation(vein_position, -0.1F, 0.55F)));
        return veined ? math::lerp(color, quartz_color,
                                   0.7F * smoothstep(0.028F + 0.018F * mottle, 0.0F, vein_distance))
                      : color;
    }

    glm::vec3 sand_color_;
    float grain_height_;  ///< The height scale of grains and pits: one pixel's width, in metres.
    TilingNoise damp_noise_;
    TilingNoise sand_noise_;
    TilingNoise crystal_noise_;
};

}  // namespace

std::unique_ptr<const FinishPainter> make_stone_painter(const PaintSetup& setup) {
    return std::make_unique<StonePainter>(setup);
}

}  // namespace tafoni::fill
