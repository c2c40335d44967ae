#include "fill/paint/painter.h"

#include "core/noise.h"

#include <cassert>

namespace tafoni::fill {
namespace {

/// The plain finish: smooth cushions of one colour each, on a flat background.
class PlainPainter final : public FinishPainter {
public:
    explicit PlainPainter(const PaintSetup& setup) : background_color_(setup.background) {}

    [[nodiscard]] MapTexel background(const glm::dvec2& /*uv*/) const override {
        return {background_color_, 0, 0.9F};
    }

    [[nodiscard]] MapTexel inside(const ShapeSample& sample, const MapTexel& /*background*/) const override {
        return {sample.color, 0.5F * sample.dome_height, 0.55F};
    }

private:
    glm::vec3 background_color_;
};

}  // namespace

float ShapeSample::local_noise(int index, double frequency, int octaves) const {
    // Each index reads a distant part of the same noise field.
    return static_cast<float>(
        fractal_noise(random, local.x * frequency + 100 * index, local.y * frequency, octaves));
}

std::unique_ptr<const FinishPainter> make_painter(Finish finish, const PaintSetup& setup) {
    switch (finish) {
        case Finish::stone:
            return make_stone_painter(setup);
        case Finish::bubble:
            return make_bubble_painter(setup);
        case Finish::pore:
            return make_pore_painter(setup);
        case Finish::leaf:
            return make_leaf_painter(setup);
        case Finish::crater:
            return make_crater_painter(setup);
        default:
            assert(finish == Finish::plain && "Ground finishes have no FinishPainter");
            return std::make_unique<PlainPainter>(setup);
    }
}

}  // namespace tafoni::fill
