// Holes in a cut crumb. They take the shape's colour as they deepen, and their walls are dimpled by smaller
// ones.
#include "core/math.h"
#include "fill/paint/painter.h"

namespace tafoni::fill {
namespace {

enum Trait { dimples };

class PorePainter final : public Painter {
public:
    explicit PorePainter(const Easel& easel)
        : crumb_(easel.background),
          largest_(static_cast<float>(easel.largest)),
          pixel_(static_cast<float>(easel.frame.pixel_size().x)),
          bake_(easel.grain("bake", 2, 3)),
          tear_(easel.grain("tear", 0.35, 5, 0.6)),
          fibres_(easel.fine_grain("fibres", 4.5, 2, 0.8)) {}

    [[nodiscard]] Texel ground(const glm::dvec2& place) const override {
        const float fibre = fibres_(place);
        const glm::vec3 tint = 1.0F + glm::vec3(0.03F, 0.05F, 0.1F) * (bake_(place) + 1.2F * fibre);
        return {crumb_ * tint, 0.009F * largest_ * tear_(place) + 0.55F * pixel_ * fibre, 0.95F};
    }

    [[nodiscard]] Texel inside(const Spot& spot, const Texel& ground) const override {
        // A hole that widens under the cut shows as a bowl, since light comes through its thin roof.
        const float bowl = std::sqrt(std::max(spot.depth * (2 * spot.radius - spot.depth), 0.0F));
        const float dimple = spot.pattern(dimples, 1.9, 4);
        const float wall = std::min(spot.depth / spot.radius * 6, 1.0F);
        const float depth = (0.12F * spot.bulge + 0.62F * bowl) * (1 + 0.06F * dimple * wall);
        const float tint = std::min(std::sqrt(depth / largest_) * 2.2F, 1.0F);
        // A hole's wall was a bubble's skin, so it is smoother than the cut.
        return {glm::mix(ground.color, spot.color * (1 - 0.05F * dimple), tint),
                ground.height * (1 - 0.55F * tint) - depth, 0.6F};
    }

    [[nodiscard]] bool digs() const override { return true; }

private:
    glm::vec3 crumb_;
    float largest_;
    float pixel_;
    Grain bake_;
    Grain tear_;
    Grain fibres_;
};

}  // namespace

std::unique_ptr<const Painter> make_pore_painter(const Easel& easel) {
    return std::make_unique<PorePainter>(easel);
}

}  // namespace tafoni::fill
