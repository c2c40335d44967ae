// The crater finish: a procedural material that paints the packed shapes of a space filling as impact craters
// in dust. A fresh one is a fifth as deep as it is wide, with a sharp rim and bright ejecta. Most are old:
// shallow, soft and as dark as the plain. Shading functions return {linear colour, height in metres,
// roughness}.
#include "core/math.h"
#include "core/vector_math.h"
#include "fill/paint/painter.h"

namespace tafoni::fill {
namespace {

using math::smoothstep;

/// In crater radii: a fresh crater's depth and rim height, and how far its ejecta extend beyond the rim.
constexpr float fresh_crater_depth = 0.42F;
constexpr float fresh_rim_height = 0.085F;
constexpr float ejecta_width = 1.6F;

class CraterPainter final : public FinishPainter {
    /// Names for the independent random values (`ShapeSample::variation`) and noise patterns (`local_noise`)
    /// of each crater.
    enum RandomIndex { recency, outline, rays, rubble };

public:
    explicit CraterPainter(const PaintSetup& setup)
        : dust_color_(setup.background),
          largest_size_(static_cast<float>(setup.largest_size)),
          pixel_size_(static_cast<float>(setup.frame.pixel_size().x)),
          height_noise_(setup.scaled_noise("swells", 1.2, 7, 0.5)),
          albedo_noise_(setup.scaled_noise("soils", 2, 6, 0.62)),
          grit_noise_(setup.pixel_noise("grit", 3.5, 2, 0.9)) {}

    [[nodiscard]] MapTexel background(const glm::dvec2& uv) const override {
        const float grit = grit_noise_(uv);
        return {dust_color_ * (1 + 0.13F * albedo_noise_(uv) + 0.08F * grit),
                0.03F * largest_size_ * height_noise_(uv) + 0.14F * pixel_size_ * grit, 0.92F + 0.04F * grit};
    }

    [[nodiscard]] MapTexel inside(const ShapeSample& sample, const MapTexel& background) const override {
        return outside(sample, background);
    }

    [[nodiscard]] double halo_width() const override { return ejecta_width; }

    /// One profile serves both the bowl and the ejecta around it (the halo). `sample.depth` is the distance
    /// inside the rim, and is negative outside.
    [[nodiscard]] MapTexel outside(const ShapeSample& sample, const MapTexel& background) const override {
        const float youth = sample.variation(recency);
        const float freshness = youth * youth * youth;
        // The radial coordinate is 0 at the centre and 1 on the rim. Noise makes the outline irregular.
        const float undistorted_radial = 1 - sample.depth / sample.radius;
        const float ejecta_strength = smoothstep(1 + ejecta_width, 1.2F, undistorted_radial);
        const float radial = undistorted_radial * (1 + 0.035F * sample.local_noise(outline, 1.8, 3));

        // Height in radii: a parabolic bowl inside, and a rim that falls as radial^-3 outside. Age flattens
        // both.
        const float relief_scale = 0.3F + 0.7F * youth * youth;
        const float rim = fresh_rim_height / std::max(radial * radial * radial, 0.3F);
        const float bowl = fresh_rim_height + fresh_crater_depth * (radial * radial - 1);
        // A smooth minimum of the rim and bowl profiles, which rounds the crest more with age.
        const float softness = 0.02F + 0.2F * (1 - freshness);
        const float blend = std::max(softness - std::abs(rim - bowl), 0.0F);
        const float profile = std::min(rim, bowl) - blend * blend / (4 * softness) * 0.5F;

        // Rubble roughens and brightens the walls and ejecta of fresh craters.
        const float debris =
            freshness * ejecta_strength * smoothstep(0.2F, 0.9F, radial) / std::max(radial * radial, 1.0F);
        const float lumps = debris > 0.02F ? (debris - 0.02F) * sample.local_noise(rubble, 5, 3) : 0;
        const float brightening =
            0.6F * freshness * freshness * ejecta_strength * streaks(sample, radial) + 0.25F * lumps;
        return {
            math::lerp(background.color, sample.color, brightening),
            background.height + sample.radius * (relief_scale * ejecta_strength * profile + 0.014F * lumps),
            background.roughness - 0.2F * freshness * ejecta_strength};
    }

    [[nodiscard]] bool is_cavity() const override { return true; }

private:
    /// The brightness pattern: even on the crater's walls, and in radial rays on the ejecta.
    static float streaks(const ShapeSample& sample, float radial) {
        ShapeSample on_unit_circle = sample;
        on_unit_circle.local /= std::max(math::length(sample.local), 1e-9);
        const float ray =
            0.5F + 0.5F * on_unit_circle.local_noise(rays, 3.5, 3) * smoothstep(0.3F, 1.4F, radial);
        return ray * smoothstep(0.1F, 0.9F, radial) / std::max(radial, 1.0F);
    }

    glm::vec3 dust_color_;
    float largest_size_;  ///< Metres.
    float pixel_size_;    ///< Metres.
    TilingNoise height_noise_;
    TilingNoise albedo_noise_;
    TilingNoise grit_noise_;
};

}  // namespace

std::unique_ptr<const FinishPainter> make_crater_painter(const PaintSetup& setup) {
    return std::make_unique<CraterPainter>(setup);
}

}  // namespace tafoni::fill
