// Impact craters in dust. A fresh one is a fifth as deep as it is wide, with a sharp rim and bright ejecta.
// Most are old: shallow, soft and as dark as the plain.
#include "core/math.h"
#include "fill/paint/painter.h"

namespace tafoni::fill {
namespace {

using math::smoothstep;

enum Trait { age, outline, rays, rubble };

/// In radii: a fresh crater's depth and rim height, and how far its ejecta reach beyond the rim.
constexpr float fresh_depth = 0.42F;
constexpr float fresh_rim = 0.085F;
constexpr float ejecta_reach = 1.6F;

class CraterPainter final : public Painter {
public:
    explicit CraterPainter(const Easel& easel)
        : dust_(easel.background),
          largest_(static_cast<float>(easel.largest)),
          pixel_(static_cast<float>(easel.frame.pixel_size().x)),
          swells_(easel.grain("swells", 1.2, 7, 0.5)),
          soils_(easel.grain("soils", 2, 6, 0.62)),
          grit_(easel.fine_grain("grit", 3.5, 2, 0.9)) {}

    [[nodiscard]] Texel ground(const glm::dvec2& place) const override {
        const float grit = grit_(place);
        return {dust_ * (1 + 0.13F * soils_(place) + 0.08F * grit),
                0.03F * largest_ * swells_(place) + 0.14F * pixel_ * grit, 0.92F + 0.04F * grit};
    }

    [[nodiscard]] Texel inside(const Spot& spot, const Texel& ground) const override {
        return outside(spot, ground);
    }

    [[nodiscard]] double halo() const override { return ejecta_reach; }

    [[nodiscard]] Texel outside(const Spot& spot, const Texel& ground) const override {
        const float youth = spot.trait(age);
        const float freshness = youth * youth * youth;
        const float true_out = 1 - spot.depth / spot.radius;
        const float fade = smoothstep(1 + ejecta_reach, 1.2F, true_out);
        const float out = true_out * (1 + 0.035F * spot.pattern(outline, 1.8, 3));
        const float wear = 0.3F + 0.7F * youth * youth;
        const float rim = fresh_rim / std::max(out * out * out, 0.3F);
        const float bowl = fresh_rim + fresh_depth * (out * out - 1);
        // The lower of the two, with the crest between them rounded by age.
        const float softness = 0.02F + 0.2F * (1 - freshness);
        const float near = std::max(softness - std::abs(rim - bowl), 0.0F);
        const float profile = std::min(rim, bowl) - near * near / (4 * softness) * 0.5F;

        const float debris = freshness * fade * smoothstep(0.2F, 0.9F, out) / std::max(out * out, 1.0F);
        const float lumps = debris > 0.02F ? (debris - 0.02F) * spot.pattern(rubble, 5, 3) : 0;
        const float bright = 0.6F * freshness * freshness * fade * streaks(spot, out) + 0.25F * lumps;
        return {glm::mix(ground.color, spot.color, bright),
                ground.height + spot.radius * (wear * fade * profile + 0.014F * lumps),
                ground.roughness - 0.2F * freshness * fade};
    }

    [[nodiscard]] bool digs() const override { return true; }

private:
    /// The walls are bright all round, and the ejecta in rays.
    static float streaks(const Spot& spot, float out) {
        Spot bearing = spot;
        bearing.local /= std::max(glm::length(spot.local), 1e-9);
        const float ray = 0.5F + 0.5F * bearing.pattern(rays, 3.5, 3) * smoothstep(0.3F, 1.4F, out);
        return ray * smoothstep(0.1F, 0.9F, out) / std::max(out, 1.0F);
    }

    glm::vec3 dust_;
    float largest_;
    float pixel_;
    Grain swells_;
    Grain soils_;
    Grain grit_;
};

}  // namespace

std::unique_ptr<const Painter> make_crater_painter(const Easel& easel) {
    return std::make_unique<CraterPainter>(easel);
}

}  // namespace tafoni::fill
