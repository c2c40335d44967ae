#include "fill/paint/painter.h"

#include "core/noise.h"

namespace tafoni::fill {
namespace {

class PlainPainter final : public Painter {
public:
    explicit PlainPainter(const Easel& easel) : background_(easel.background) {}

    [[nodiscard]] Texel ground(const glm::dvec2& /*place*/) const override { return {background_, 0, 0.9F}; }

    [[nodiscard]] Texel inside(const Spot& spot, const Texel& /*ground*/) const override {
        return {spot.color, 0.5F * spot.bulge, 0.55F};
    }

private:
    glm::vec3 background_;
};

}  // namespace

float Spot::pattern(int which, double features, int octaves) const {
    return static_cast<float>(
        fractal_noise(random, local.x * features + 100 * which, local.y * features, octaves));
}

std::unique_ptr<const Painter> make_painter(Finish finish, const Easel& easel) {
    switch (finish) {
        case Finish::stone:
            return make_stone_painter(easel);
        case Finish::bubble:
            return make_bubble_painter(easel);
        case Finish::pore:
            return make_pore_painter(easel);
        case Finish::leaf:
            return make_leaf_painter(easel);
        case Finish::crater:
            return make_crater_painter(easel);
        case Finish::plain:
            break;
    }
    return std::make_unique<PlainPainter>(easel);
}

}  // namespace tafoni::fill
