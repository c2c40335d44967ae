#include "viewer/model_painter.h"
#include "viewer/orbit.h"

#include <fmt/core.h>

namespace tafoni::viewer {
namespace {

class ModelStage final : public Stage {
public:
    ModelStage(const Scene& scene, const Pace& pace)
        : pace_(pace), painter_(scene), orbit_(pace, painter_.half_height()) {}

    bool take(const Subject& subject) override {
        const Scene* scene = std::get_if<Scene>(&subject.content);
        if (scene) painter_.load(*scene);
        return scene != nullptr;
    }

    void advance(const Controls& controls, double seconds) override {
        orbit_.advance(controls, seconds, painter_.radius());
    }

    void draw(const Canvas& canvas, const Display& display) override {
        painter_.draw(canvas, orbit_.pose(), orbit_.distance(), display);
    }

    bool& autopilot() override { return orbit_.autopilot; }
    void restart() override { orbit_ = Orbit(pace_, painter_.half_height()); }

    [[nodiscard]] std::string place() const override {
        return fmt::format("{:.3g} m away", orbit_.distance() * painter_.radius());
    }
    [[nodiscard]] std::string summary() const override {
        return fmt::format("{} triangles", painter_.triangles());
    }

private:
    Pace pace_;
    ModelPainter painter_;
    Orbit orbit_;
};

}  // namespace

std::unique_ptr<Stage> make_model_stage(const Subject& subject, const StageOptions& options) {
    return std::make_unique<ModelStage>(std::get<Scene>(subject.content), options.pace);
}

}  // namespace tafoni::viewer
