// The bubble finish: a procedural material that paints the packed shapes of a space filling as clear domes in
// foam. Each shows the liquid, in the shape's colour, under the swirling tints of thin-film interference.
// Shading functions return {linear colour, height in metres, roughness}.
#include "core/math.h"
#include "core/vector_math.h"
#include "fill/paint/painter.h"

namespace tafoni::fill {
namespace {

using math::smoothstep;

/// Thin-film interference at red, green and blue wavelengths. `thickness` is in green wavelengths.
glm::vec3 thin_film_color(float thickness) {
    const auto fringe = [thickness](double relative_frequency) {
        return static_cast<float>(math::cos(2 * math::pi * thickness * relative_frequency));
    };
    return 1.0F - glm::vec3(fringe(0.83), fringe(1), fringe(1.19));
}

class BubblePainter final : public FinishPainter {
    /// Names for the independent random values (`ShapeSample::variation`) and noise patterns (`local_noise`)
    /// of each bubble.
    enum RandomIndex { film_thickness, swirl, clearness };

public:
    explicit BubblePainter(const PaintSetup& setup)
        : foam_color_(setup.background),
          largest_radius_(static_cast<float>(setup.largest_size / 2)),
          foam_noise_(setup.pixel_noise("froth", 2.5)),
          liquid_noise_(setup.scaled_noise("depths", 1.6, 2)) {}

    [[nodiscard]] MapTexel background(const glm::dvec2& uv) const override {
        return {foam_color_ * (1 + 0.12F * foam_noise_(uv)), 0, 0.35F};
    }

    [[nodiscard]] MapTexel inside(const ShapeSample& sample, const MapTexel& background) const override {
        // The cosine of the surface's tilt: 1 at the top of the dome and 0 at its edge. The numbers below
        // were tuned for appearance.
        const float cos_tilt = std::min(sample.dome_height / sample.radius, 1.0F);
        const float relative_size = sample.radius / largest_radius_;
        // Small bubbles sit in the foam, and large ones reach down to the liquid.
        const float milkiness = 0.012F / (0.02F + relative_size * sample.variation(clearness, 0.6F, 1.5F));
        const float grazing = 1 - cos_tilt;
        const glm::vec3 liquid = sample.color * (1 + 0.3F * liquid_noise_(sample.uv));
        glm::vec3 color = math::lerp(liquid, background.color,
                                     std::min(milkiness + 1.1F * grazing * grazing * grazing, 1.0F));
        // Only larger bubbles show interference tints, which are strongest at grazing angles.
        if (relative_size > 0.06F) {
            const float thickness = sample.variation(film_thickness, 0.7F, 1.5F) + 0.9F * grazing +
                                    0.3F * sample.local_noise(swirl, 1.1, 2);
            color += thin_film_color(thickness) *
                     (smoothstep(0.06F, 0.4F, relative_size) *
                      (0.004F + 0.26F * grazing * grazing * cos_tilt + 0.08F * grazing));
        }
        return {color, 0.45F * sample.dome_height + meniscus_height * sample.radius, 0.05F};
    }

    [[nodiscard]] double halo_width() const override { return meniscus_width; }

    /// Shades the meniscus around a bubble. `sample.depth` is the distance inside its edge, so it is negative
    /// here.
    [[nodiscard]] MapTexel outside(const ShapeSample& sample, const MapTexel& background) const override {
        const float rise = std::clamp(1 + sample.depth / (meniscus_width * sample.radius), 0.0F, 1.0F);
        return {background.color, background.height + meniscus_height * sample.radius * rise * rise,
                background.roughness};
    }

private:
    /// Foam climbs a bubble's side to this height, from this far away. Both are fractions of the bubble's
    /// radius.
    static constexpr float meniscus_height = 0.08F;
    static constexpr float meniscus_width = 0.3F;

    glm::vec3 foam_color_;
    float largest_radius_;
    TilingNoise foam_noise_;
    TilingNoise liquid_noise_;
};

}  // namespace

std::unique_ptr<const FinishPainter> make_bubble_painter(const PaintSetup& setup) {
    return std::make_unique<BubblePainter>(setup);
}

}  // namespace tafoni::fill
