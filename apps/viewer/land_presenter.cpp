// The viewer's `Presenter` (a camera and a renderer for one kind of subject) for land: a planet, or endless
// terrain on a plane. It streams the tiles for a `LandCamera`, and swaps in regenerated land once enough of
// it has loaded.
//
// A frame's coarseness is the worst screen-space error in view over the tolerance. It is at most 1 once all
// detail has arrived, and infinite while some ground has no tile.
#include <tafoni/planet/planet.h>

#include "core/math.h"
#include "core/text.h"
#include "viewer/futures.h"
#include "viewer/land_camera.h"
#include "viewer/land_renderer.h"

#include <fmt/format.h>

#include <cassert>

namespace tafoni::viewer {
namespace {

/// A plane is drawn curved, which brings into view ground up to this many degrees outside the frustum.
constexpr double curvature_margin_degrees = 2;
/// The tolerance for a texel's size on screen, as a multiple of the tolerance for geometric error.
constexpr double texel_per_error = 2.5;
/// A streamed tile takes at least this many bytes.
constexpr std::size_t least_tile_bytes = 1 << 20;
/// Ground this many times too coarse is replaced at once rather than geomorphed.
constexpr double snap_coarseness = 6;
/// Ground that rushes past hides its own morphing: by this many pixels, if the camera travels its own height
/// in one frame.
constexpr double jump_per_clearance = 64;
/// Regenerated land replaces the old once its coarseness is below this.
constexpr double swap_coarseness = 2;
constexpr double clearing_metres = 600;  ///< Below the clouds.
/// When recording, finer ground can move the camera, which can in turn need other tiles. This limits the
/// repetitions of that in one frame.
constexpr int max_refits = 8;

/// The land to show, and the streamer of its tiles.
struct StreamedLand {
    StreamedLand(LandSubject subject, const PresenterOptions& options)
        : land_subject(std::move(subject)),
          streamer(
              land_subject.land.surface,
              {.memory_budget =
                   std::min(options.context.memory_budget / 3, least_tile_bytes * TileArrays::max_tiles()),
               .workers =
                   options.makes_tiles ? std::clamp(options.context.executor->concurrency() - 1, 1, 16) : 0,
               .horizon = LandRenderer::horizon,
               .finest_spacing = land_subject.finest_spacing,
               .scatter = land_subject.land.scatter,
               .materials = true}) {}

    void update(View view, bool is_blocking) {
        // The coarser the ground is, the faster it may morph. `jump` is the most pixels that a vertex may
        // move in this frame.
        view.jump = frame->coarseness > snap_coarseness ? INFINITY : std::max(frame->coarseness, view.jump);
        view.field_of_view += curvature_margin_degrees;
        frame = is_blocking ? &streamer.settle(view) : &streamer.update(view);
    }

    static inline const Frame empty_frame;
    LandSubject land_subject;
    Streamer streamer;
    const Frame* frame = &empty_frame;
};

/// The seed, and the planet's radius (0 for a plane). While they stay the same, the land is similar enough
/// for the camera to stay where it is.
auto seed_and_radius_of(const Subject& subject) {
    return std::pair(subject.recipe.parameters.get("seed").value,
                     std::get<LandSubject>(subject.content).land.surface->datum().radius);
}

std::string length_text(double metres) {
    return std::abs(metres) < 10000 ? fmt::format("{:.1f} m", metres)
                                    : fmt::format("{:.0f} km", metres / 1000);
}

class LandPresenter final : public Presenter {
public:
    LandPresenter(const Subject& subject, const PresenterOptions& options)
        : options_(options),
          seed_and_radius_(seed_and_radius_of(subject)),
          shown_(std::make_unique<StreamedLand>(std::get<LandSubject>(subject.content), options)),
          sun_basis_(shown_->land_subject.sun),
          camera_(shown_->land_subject, options.autopilot_speed) {
        load_shown();
    }

    bool replace_subject(const Subject& subject, Handover handover) override {
        const auto* land_subject = std::get_if<LandSubject>(&subject.content);
        if (!land_subject) return false;
        const bool is_other_world =
            std::exchange(seed_and_radius_, seed_and_radius_of(subject)) != seed_and_radius_of(subject);
        if (StreamedLand& latest = next_ ? *next_ : *shown_;
            handover != Handover::new_world &&
            land_subject->edited_from.lock() == latest.land_subject.land.surface) {
            latest.streamer.replace(land_subject->land.surface, land_subject->changed);
            latest.land_subject = *land_subject;
            if (!next_ && handover == Handover::refinement) load_shown();
            return true;
        }
        if (!next_) swap_time_ = INFINITY;
        if (handover == Handover::edit) swap_time_ = std::min(swap_time_, time_ + options_.handover_seconds);
        destroy_in_background(std::exchange(next_, std::make_unique<StreamedLand>(*land_subject, options_)));
        if (is_other_world || handover == Handover::new_world) {
            show_next();
            restart();
        }
        return true;
    }

    void advance(const CameraControls& controls, double seconds) override {
        time_ += seconds;
        camera_.advance(controls, seconds, *shown_->frame);
        if (camera_.travel != Travel::orbit) return;
        // The sun comes along, or half of a planet could not be seen.
        sun_basis_.up = shown_->land_subject.land.surface->datum().vertical_at(camera_.pose().eye);
        sun_basis_.heading = horizontal_direction(sun_basis_.heading, sun_basis_.up);
    }

    bool refine(Extent<int> pixels, const DisplaySettings& display) override {
        std::erase_if(pending_destructions_, is_done<void>);
        View view = view_for(pixels, display);
        const double travel = glm::distance(view.eye, last_view_.eye);
        view.jump = std::max(1.0, jump_per_clearance * travel / std::max(camera_.clearance(), 1.0));
        shown_->update(view, options_.is_blocking);
        // When recording, the camera can move so far in one frame that its height was based on coarse ground.
        // Adjust it to the ground that has just loaded.
        for (int round = 0; options_.is_blocking && round < max_refits && camera_.refit(*shown_->frame);
             ++round) {
            view = view_for(pixels, display);
            shown_->update(view, /*is_blocking=*/true);
        }
        if (next_) stream_next_land(view);
        last_view_ = view;
        return next_ || !shown_->frame->is_settled || camera_.is_settling(*shown_->frame);
    }

    void draw(const RenderTarget& target, const DisplaySettings& display) override {
        refine(target.pixels(), display);
        renderer_.draw(
            target, *shown_->frame,
            {last_view_, sun_basis_.sun(display.sun), camera_.clearance(), time_, weather_in_view()},
            shown_->land_subject.land, display);
    }

    bool& autopilot() override { return camera_.autopilot; }
    Travel* travel() override { return &camera_.travel; }
    Streamer* streamer() override { return &(next_ ? next_ : shown_)->streamer; }

    [[nodiscard]] std::optional<GroundOnScreen> ground() const override {
        return GroundOnScreen{last_view_, *shown_->frame, shown_->land_subject.land.surface->datum()};
    }

    void restart() override {
        sun_basis_ = shown_->land_subject.sun;
        camera_ = LandCamera(shown_->land_subject, options_.autopilot_speed);
    }

    void show_window() override { camera_.show_window((next_ ? next_ : shown_)->land_subject); }

    [[nodiscard]] std::string position_text() const override {
        const glm::dvec3 eye = camera_.pose().eye;
        const std::string altitude = length_text(camera_.clearance());
        if (!shown_->land_subject.land.surface->datum().is_sphere())
            return fmt::format("{:.0f},{:.0f}, {} up", eye.x, eye.z, altitude);
        const LatLon lat_lon = lat_lon_of(eye);
        return fmt::format("{:.4f},{:.4f}, {} up", lat_lon.latitude, lat_lon.longitude, altitude);
    }

    [[nodiscard]] std::string statistics_text() const override {
        const Frame& frame = *shown_->frame;
        return fmt::format("{} tiles in {}, {} to come", frame.tiles,
                           bytes_text(static_cast<double>(frame.bytes)), frame.pending);
    }

private:
    void load_shown() {
        renderer_.load(shown_->land_subject);
        camera_.set_models(shown_->land_subject.models);
    }

    /// An orbit is for seeing the ground, so the clouds clear as it rises to them.
    [[nodiscard]] Weather weather_in_view() const {
        const LandSubject& shown = shown_->land_subject;
        Weather weather = shown.weather;
        if (camera_.travel != Travel::orbit || shown.land.pictures.clouds) return weather;
        const double height = shown.land.surface->datum().height_of(last_view_.eye);
        weather.clouds.cover *=
            math::smoothstep(weather.clouds.base, weather.clouds.base - clearing_metres, height);
        return weather;
    }

    void show_next() {
        destroy_in_background(std::exchange(shown_, std::move(next_)));
        load_shown();
    }

    [[nodiscard]] View view_for(Extent<int> pixels, const DisplaySettings& display) const {
        const auto [eye, forward, up] = camera_.pose();
        const auto [width, height] = pixels;
        return {eye,
                forward,
                up,
                flying_field_of_view,
                width,
                height,
                display.pixel_error,
                texel_per_error * display.pixel_error};
    }

    /// Streams the regenerated land out of sight, and shows it once it is ready.
    void stream_next_land(const View& view) {
        assert(next_);
        View instant = view;
        // It is not on screen yet, so it needs no gradual morphing.
        instant.jump = INFINITY;
        next_->frame = &next_->streamer.update(instant);
        const Frame& frame = *next_->frame;
        const bool is_due = frame.coarseness < swap_coarseness || frame.is_settled || time_ > swap_time_;
        if (is_due && std::isfinite(frame.coarseness)) show_next();
    }

    /// Destroys the streamer on another thread, since joining its workers and freeing its tiles would stall a
    /// frame.
    void destroy_in_background(std::unique_ptr<StreamedLand> streamed) {
        pending_destructions_.push_back(
            std::async(in_background, [old = std::move(streamed)]() mutable { old.reset(); }));
    }

    PresenterOptions options_;
    std::pair<Value, double> seed_and_radius_;
    std::unique_ptr<StreamedLand> shown_;
    std::unique_ptr<StreamedLand> next_;  ///< Regenerated land that is still loading, or null.
    double swap_time_ = 0;                ///< The `time_` at which `next_` is shown however coarse it is.
    std::vector<std::future<void>> pending_destructions_;
    /// Set when the flight starts, so that the sun stays put even if regenerated land has another
    /// destination.
    SunBasis sun_basis_;
    LandCamera camera_;
    LandRenderer renderer_;
    View last_view_;
    double time_ = 0;  ///< Seconds since the start.
};

}  // namespace

std::unique_ptr<Presenter> make_land_presenter(const Subject& subject, const PresenterOptions& options) {
    return std::make_unique<LandPresenter>(subject, options);
}

}  // namespace tafoni::viewer
