// The pore finish: a procedural material that paints the packed shapes of a space filling as holes in the cut
// face of bread. Holes take the shape's colour as they deepen, and their walls are dimpled by smaller holes.
// Shading functions return {linear colour, height in metres, roughness}.
#include "core/math.h"
#include "core/vector_math.h"
#include "fill/paint/painter.h"

namespace tafoni::fill {
namespace {

class PorePainter final : public FinishPainter {
    /// Names the noise pattern (`ShapeSample::local_noise`) of each hole.
    enum RandomIndex { dimples };

public:
    explicit PorePainter(const PaintSetup& setup)
        : crumb_color_(setup.background),
          largest_size_(static_cast<float>(setup.largest_size)),
          pixel_size_(static_cast<float>(setup.frame.pixel_size().x)),
          tint_noise_(setup.scaled_noise("bake", 2, 3)),
          height_noise_(setup.scaled_noise("tear", 0.35, 5, 0.6)),
          fibre_noise_(setup.pixel_noise("fibres", 4.5, 2, 0.8)) {}

    [[nodiscard]] MapTexel background(const glm::dvec2& uv) const override {
        const float fibre = fibre_noise_(uv);
        const glm::vec3 tint = 1.0F + glm::vec3(0.03F, 0.05F, 0.1F) * (tint_noise_(uv) + 1.2F * fibre);
        return {crumb_color_ * tint, 0.009F * largest_size_ * height_noise_(uv) + 0.55F * pixel_size_ * fibre,
                0.95F};
    }

    [[nodiscard]] MapTexel inside(const ShapeSample& sample, const MapTexel& background) const override {
        // The hole's depth is mostly that of a hemispherical bowl, with a little of its true depth below the
        // cut (`sample.dome_height`). That hides overhangs, which in real bread are thin and translucent.
        // `sample.depth` is the horizontal distance inside the hole's edge.
        const float bowl = std::sqrt(std::max(sample.depth * (2 * sample.radius - sample.depth), 0.0F));
        const float dimple = sample.local_noise(dimples, 1.9, 4);
        // Dimples fade in over the outer sixth of the radius.
        const float dimple_strength = std::min(sample.depth / sample.radius * 6, 1.0F);
        const float hole_depth =
            (0.12F * sample.dome_height + 0.62F * bowl) * (1 + 0.06F * dimple * dimple_strength);
        const float tint = std::min(std::sqrt(hole_depth / largest_size_) * 2.2F, 1.0F);
        // A hole's wall was a bubble's skin, so it is smoother than the cut.
        return {math::lerp(background.color, sample.color * (1 - 0.05F * dimple), tint),
                background.height * (1 - 0.55F * tint) - hole_depth, 0.6F};
    }

    [[nodiscard]] bool is_cavity() const override { return true; }

private:
    glm::vec3 crumb_color_;
    float largest_size_;  ///< Metres.
    float pixel_size_;    ///< Metres.
    TilingNoise tint_noise_;
    TilingNoise height_noise_;
    TilingNoise fibre_noise_;
};

}  // namespace

std::unique_ptr<const FinishPainter> make_pore_painter(const PaintSetup& setup) {
    return std::make_unique<PorePainter>(setup);
}

}  // namespace tafoni::fill
