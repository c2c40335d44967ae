// The viewer's `Presenter` (a camera and a renderer for one kind of subject) for a static scene, such as a
// rock, a pile of rocks or a shape filled with smaller ones, seen from an `OrbitCamera`. The autopilot
// circles the scene until the user steers. Camera and renderer measure lengths in radii of the scene, and
// `renderer_.radius()` converts those to metres.
#include "viewer/model_renderer.h"
#include "viewer/orbit_camera.h"

#include <fmt/format.h>

namespace tafoni::viewer {
namespace {

class ModelPresenter final : public Presenter {
public:
    ModelPresenter(const Scene& scene, const AutopilotSpeed& autopilot_speed)
        : autopilot_speed_(autopilot_speed),
          renderer_(scene),
          camera_(autopilot_speed, renderer_.half_height()) {}

    bool replace_subject(const Subject& subject, Handover /*handover*/) override {
        const Scene* scene = std::get_if<Scene>(&subject.content);
        if (scene) renderer_.load(*scene);
        return scene != nullptr;
    }

    void advance(const CameraControls& controls, double seconds) override {
        camera_.advance(controls, seconds, renderer_.radius());
    }

    void draw(const RenderTarget& target, const DisplaySettings& display) override {
        renderer_.draw(target, camera_.pose(), camera_.distance(), display);
    }

    bool& autopilot() override { return camera_.autopilot; }
    void restart() override { camera_ = OrbitCamera(autopilot_speed_, renderer_.half_height()); }

    [[nodiscard]] std::string position_text() const override {
        return fmt::format("{:.3g} m away", camera_.distance() * renderer_.radius());
    }

private:
    AutopilotSpeed autopilot_speed_;
    ModelRenderer renderer_;
    OrbitCamera camera_;
};

}  // namespace

std::unique_ptr<Presenter> make_model_presenter(const Subject& subject, const PresenterOptions& options) {
    return std::make_unique<ModelPresenter>(std::get<Scene>(subject.content), options.autopilot_speed);
}

}  // namespace tafoni::viewer
