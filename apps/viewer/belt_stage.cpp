#include "viewer/stone_painter.h"
#include "viewer/voyage.h"

#include <fmt/core.h>

namespace tafoni::viewer {
namespace {

/// The nearest map of shadows reaches this share of the distance to which the smallest asteroids show.
constexpr double shadow_share = 0.25;
/// Dust hides half of what lies at this share of the distance to which the largest show.
constexpr double dust_share = 0.2;
/// An asteroid that is so many of its radii behind the eye neither shows nor casts a shadow worth its cost.
constexpr double radii_behind = 10;

class BeltStage final : public Stage {
public:
    BeltStage(const Field& field, StageOptions options)
        : options_(std::move(options)),
          sector_(field.sector),
          around_(sector_.belt),
          voyage_(sector_, options_.pace) {
        load(field);
    }

    bool take(const Subject& subject) override {
        const Field* field = std::get_if<Field>(&subject.content);
        if (!field || field->sector.place != sector_.place ||
            field->sector.belt.params().rock_size != sector_.belt.params().rock_size)
            return false;
        sector_ = field->sector;
        around_ = Neighbourhood(sector_.belt);
        load(*field);
        return true;
    }

    void advance(const Controls& controls, double seconds) override {
        time_ += seconds;
        around_.update(voyage_.pose().eye, options_.waits);
        voyage_.advance(controls, seconds, around_);
    }

    void draw(const Canvas& canvas, const Display& display) override {
        const Pose pose = voyage_.pose();
        const auto [width, height] = canvas.pixels();
        const Outdoors outdoors = {{pose.eye, pose.forward, pose.up, flying_field_of_view, width, height},
                                   display.sun({0, 0, -1}, {0, 1, 0})};
        const double near = shadow_share * around_.reach().low;
        std::vector<StonePainter::Copy> copies;
        around_.for_each(pose.eye, [&](const Asteroid& asteroid, double presence) {
            const glm::dvec3 away = asteroid.transform.translation - pose.eye;
            if (glm::dot(away, pose.forward) < -radii_behind * asteroid.transform.scale) return;
            copies.push_back(
                {static_cast<int>(sector_.belt.shape_of(asteroid.id) % shapes_), asteroid.at(time_)});
            copies.back().transform.scale *= presence;
        });
        stones_.cast_shadows(copies, outdoors, near);
        canvas.begin();
        stones_.draw(copies, outdoors, display, dust_share * around_.reach().high);
        sky_.draw(outdoors);
    }

    bool& autopilot() override { return voyage_.autopilot; }
    void restart() override { voyage_ = Voyage(sector_, options_.pace); }

    [[nodiscard]] std::string place() const override {
        const glm::dvec3 eye = voyage_.pose().eye;
        return fmt::format("{:.0f},{:.0f},{:.0f}", eye.x, eye.y, eye.z);
    }
    [[nodiscard]] std::string summary() const override {
        return fmt::format("{} triangles, {} asteroids", stones_.triangles(), stones_.stones());
    }

private:
    void load(const Field& field) {
        shapes_ = std::ssize(field.models);
        stones_.load(field.models);
        around_.update(voyage_.pose().eye, true);
    }

    StageOptions options_;
    Sector sector_;
    Neighbourhood around_;
    Voyage voyage_;
    std::int64_t shapes_ = 1;
    StonePainter stones_;
    SkyPainter sky_;
    double time_ = 0;
};

}  // namespace

std::unique_ptr<Stage> make_belt_stage(const Subject& subject, const StageOptions& options) {
    return std::make_unique<BeltStage>(std::get<Field>(subject.content), options);
}

}  // namespace tafoni::viewer
