// The viewer's `Presenter` (a camera and the renderers for one kind of subject) for an asteroid belt:
// instanced asteroids, dust and stars, seen from a `BeltCamera`. An asteroid's visible distance grows with
// its size, and it shrinks to nothing as it nears that distance.
#include "viewer/belt_camera.h"
#include "viewer/stone_renderer.h"

#include <fmt/format.h>

#include <cassert>

namespace tafoni::viewer {
namespace {

/// The first shadow cascade's radius, as a fraction of the shortest visible distance.
constexpr double belt_cascade_fraction = 0.25;
/// The distance at which dust hides half of an asteroid's light, as a fraction of the longest visible
/// distance.
constexpr double dust_distance_fraction = 0.2;
constexpr int belt_cascades = 3;

class BeltPresenter final : public Presenter {
public:
    BeltPresenter(const BeltSubject& belt, PresenterOptions options)
        : options_(std::move(options)),
          sector_(belt.sector),
          nearby_(sector_.belt),
          camera_(sector_, options_.autopilot_speed) {
        load(belt);
    }

    /// Switches to a regenerated belt without moving the camera. Returns false, to ask for a new presenter,
    /// if the starting position or the range of sizes has changed.
    bool replace_subject(const Subject& subject, Handover /*handover*/) override {
        const BeltSubject* belt = std::get_if<BeltSubject>(&subject.content);
        if (!belt || belt->sector.place != sector_.place ||
            belt->sector.belt.params().rock_size != sector_.belt.params().rock_size)
            return false;
        sector_ = belt->sector;
        nearby_ = NearbyAsteroids(sector_.belt);
        load(*belt);
        return true;
    }

    void advance(const CameraControls& controls, double seconds) override {
        time_ += seconds;
        nearby_.update(camera_.pose().eye, options_.is_blocking);
        camera_.advance(controls, seconds, nearby_);
    }

    void draw(const RenderTarget& target, const DisplaySettings& display) override {
        const CameraPose pose = camera_.pose();
        const auto [width, height] = target.pixels();
        // The camera, and the direction of the sun, whose azimuth counts from -Z.
        const SkyEnvironment environment = {
            {pose.eye, pose.forward, pose.up, flying_field_of_view, width, height},
            SunBasis().sun(display.sun)};
        stones_.begin(environment, display);
        // An asteroid's transform is that after spinning for `time_` seconds.
        nearby_.for_each(pose.eye, [&](const Asteroid& asteroid, double visibility) {
            Transform transform = asteroid.at(time_);
            transform.scale *= visibility;
            stones_.add(static_cast<int>(sector_.belt.shape_of(asteroid.id) % shape_count_), transform);
        });
        const CascadeLayout layout = {.first_radius = belt_cascade_fraction * nearby_.visible_distance().low,
                                      .count = belt_cascades,
                                      .pixels = render_quality(display.quality).cascade_pixels};
        shadows_.render(environment, layout, [&](const ShadowView& map) { stones_.draw_casters(map); });
        target.begin();
        stones_.draw(sky_, shadows_, dust_distance_fraction * nearby_.visible_distance().high);
        sky_.draw(environment);
    }

    bool& autopilot() override { return camera_.autopilot; }
    void restart() override { camera_ = BeltCamera(sector_, options_.autopilot_speed); }

    [[nodiscard]] std::string position_text() const override {
        const glm::dvec3 eye = camera_.pose().eye;
        return fmt::format("{:.0f},{:.0f},{:.0f}", eye.x, eye.y, eye.z);
    }

private:
    void load(const BeltSubject& belt) {
        assert(!belt.models.empty());
        shape_count_ = std::ssize(belt.models);
        stones_.load(belt.models);
        nearby_.update(camera_.pose().eye, /*is_blocking=*/true);
    }

    PresenterOptions options_;
    Sector sector_;  ///< The belt, and the point in it where the camera starts.
    NearbyAsteroids nearby_;
    BeltCamera camera_;
    std::int64_t shape_count_ = 1;  ///< The number of models that the asteroids share.
    StoneRenderer stones_;
    ShadowCascades shadows_;
    SkyRenderer sky_;
    double time_ = 0;  ///< Seconds since the start, which drive the asteroids' spin.
};

}  // namespace

std::unique_ptr<Presenter> make_belt_presenter(const Subject& subject, const PresenterOptions& options) {
    return std::make_unique<BeltPresenter>(std::get<BeltSubject>(subject.content), options);
}

}  // namespace tafoni::viewer
