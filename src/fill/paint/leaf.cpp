// The leaf finish: a procedural material that paints the packed shapes of a space filling as waxy leaves on
// water. Veins fan out and fork from the middle, rims curl up and redden, and old leaves yellow. Shading
// functions return {linear colour, height in metres, roughness}.
#include "core/math.h"
#include "core/vector_math.h"
#include "fill/paint/painter.h"

namespace tafoni::fill {
namespace {

using math::smoothstep;

constexpr glm::vec3 vein_tint = {1.9F, 1.55F, 1.5F};
constexpr glm::vec3 yellowed_leaf_color = {0.3F, 0.25F, 0.04F};
constexpr glm::vec3 withered_leaf_color = {0.12F, 0.05F, 0.02F};

class LeafPainter final : public FinishPainter {
    /// Names for the independent random values (`ShapeSample::variation`) and noise patterns (`local_noise`)
    /// of each leaf.
    enum RandomIndex { brightness, age, blotches, wander, curl, redness, ribs, spots };

public:
    explicit LeafPainter(const PaintSetup& setup)
        : water_color_(setup.background),
          largest_size_(static_cast<float>(setup.largest_size)),
          pixel_size_(static_cast<float>(setup.frame.pixel_size().x)),
          ripple_noise_(setup.scaled_noise("ripples", 0.5, 3, 0.4)),
          weed_noise_(setup.scaled_noise("weed", 1.4, 4)),
          cell_noise_(setup.pixel_noise("cells", 4, 2, 1)) {}

    [[nodiscard]] MapTexel background(const glm::dvec2& uv) const override {
        return {water_color_ * (1.0F + glm::vec3(0.5F, 0.45F, 0.1F) * weed_noise_(uv)),
                0.012F * largest_size_ * ripple_noise_(uv), 0.05F};
    }

    [[nodiscard]] MapTexel inside(const ShapeSample& sample, const MapTexel& background) const override {
        // `radial` is 0 at the leaf's middle and about 1 at its edge. `sample.depth` is the distance inside
        // the edge.
        const auto radial = static_cast<float>(math::length(sample.local));
        const float rim =
            smoothstep(0.13F, 0.0F, sample.depth / sample.radius) * smoothstep(0.5F, 0.9F, radial);
        const float blotch = sample.local_noise(blotches, 1.5, 4);
        const auto [vein, swelling] = veins_of(sample, radial);
        const float cell = cell_noise_(sample.uv);

        // Colour: a mottled base, pale veins, yellowing with age, and then brown patches, rims and freckles.
        glm::vec3 color =
            sample.color * sample.variation(brightness, 0.75F, 1.25F) * (1 + 0.22F * blotch + 0.12F * cell);
        color *= math::lerp(glm::vec3(1), vein_tint, std::max(0.8F * vein, smoothstep(0.2F, 0.0F, radial)));
        const float decay = sample.variation(age, -3.4F, 0.25F) + 0.5F * blotch + 0.75F * radial * radial;
        color = math::lerp(color, yellowed_leaf_color, 0.75F * smoothstep(0.0F, 1.1F, decay));
        const float freckle =
            smoothstep(1.0F, 1.25F, sample.local_noise(spots, 9) + 0.25F * std::max(decay, -1.0F));
        color = math::lerp(color, withered_leaf_color,
                           std::max({smoothstep(0.95F, 1.35F, decay),
                                     sample.variation(redness, 0.2F, 0.85F) * rim * rim, 0.7F * freckle}));

        // Height, in leaf radii: a wavy dish that swells between the veins and curls at the rim.
        const float wave = sample.local_noise(curl, 1.6);
        const float lift = 0.11F + 0.1F * radial * radial * wave + 0.04F * radial + 0.02F * swelling +
                           0.06F * rim * rim * (1 + wave);
        return {color, background.height + sample.radius * lift + 0.04F * pixel_size_ * cell,
                0.42F + 0.08F * blotch};
    }

private:
    /// The vein coverage at this point, and the height of the swelling between veins, each from 0 to 1.
    [[nodiscard]] std::pair<float, float> veins_of(const ShapeSample& sample, float radial) const {
        // Angles are in units of the spacing between ribs (the main veins). Noise makes the ribs wander.
        const double rib_count = std::floor(sample.variation(ribs, 11, 16));
        const double angle_in_ribs =
            math::atan2(sample.local.y, sample.local.x) / (2 * math::pi) * rib_count +
            0.16 * radial * sample.local_noise(wander, 2.4);
        const auto from_rib = static_cast<float>(std::abs(angle_in_ribs - std::floor(angle_in_ribs) - 0.5));
        // Each rib forks twice on its way out: folding the angle about an offset that grows with the radius
        // splits one vein into two.
        const float from_branch = std::abs(from_rib - 0.25F * smoothstep(0.45F, 0.9F, radial));
        const float from_twig = std::abs(from_branch - 0.125F * smoothstep(0.72F, 1.05F, radial));
        const float distance = from_twig * radial * static_cast<float>(2 * math::pi / rib_count);
        // A vein thinner than a pixel is drawn wider and fainter, to avoid aliasing.
        const float width = 0.016F * (1.15F - radial);
        const float drawn_width = std::max(width, 0.6F * pixel_size_ / sample.radius);
        return {smoothstep(drawn_width, 0.0F, distance) * width / drawn_width, distance / (distance + 0.04F)};
    }

    glm::vec3 water_color_;
    float largest_size_;  ///< Metres.
    float pixel_size_;    ///< Metres.
    TilingNoise ripple_noise_;
    TilingNoise weed_noise_;
    TilingNoise cell_noise_;  ///< The fine grain of the leaf's tissue.
};

}  // namespace

std::unique_ptr<const FinishPainter> make_leaf_painter(const PaintSetup& setup) {
    return std::make_unique<LeafPainter>(setup);
}

}  // namespace tafoni::fill
