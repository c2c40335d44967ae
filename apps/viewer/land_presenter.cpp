// The viewer's `Presenter` (a camera and a renderer for one kind of subject) for land: a planet, or endless
// terrain on a plane. It streams the tiles for a `LandCamera`, and swaps in regenerated land once enough of
// it has loaded.
//
// A frame's coarseness is the worst screen-space error in view over the tolerance. It is at most 1 once all
// detail has arrived, and infinite while some ground has no tile.
#include <tafoni/planet/planet.h>

#include "asset/clouds.h"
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
/// The least metres between height samples. The ground's textures take over below this spacing.
constexpr double default_finest_spacing = 0.1;
/// The tolerance for a texel's size on screen, as a multiple of the tolerance for geometric error.
constexpr double texel_per_error = 2.5;
/// A streamed tile takes at least this many bytes.
constexpr std::size_t least_tile_bytes = 1 << 20;
/// Ground this many times too coarse is replaced at once rather than geomorphed.
constexpr double snap_coarseness = 6;
/// Ground that rushes past hides its own morphing: by this many pixels, if the camera travels its own height
/// in one frame.
constexpr double jump_per_clearance = 64;
/// Regenerated land replaces the old once its coarseness is below this, or after this many seconds.
constexpr double swap_coarseness = 2;
constexpr double max_swap_seconds = 1.5;
/// When recording, finer ground can move the camera, which can in turn need other tiles. This limits the
/// repetitions of that in one frame.
constexpr int max_refits = 8;

/// The finest spacing of height samples to stream, in metres. A tile shows only stones that are at least
/// `stone_samples` spacings across, so small stones need a finer spacing than the default.
double finest_spacing_for(const Land& land) {
    return land.scatter ? std::min(default_finest_spacing, land.scatter->sizes().low / stone_samples / 2)
                        : default_finest_spacing;
}

/// The land to show, and the streamer of its tiles.
struct StreamedLand {
    StreamedLand(LandSubject subject, const Context& context)
        : land_subject(std::move(subject)),
          streamer(land_subject.land.surface,
                   {.memory_budget =
                        std::min(context.memory_budget / 3, least_tile_bytes * TileArrays::max_tiles()),
                    .workers = std::clamp(context.executor->concurrency() - 1, 1, 16),
                    .horizon = LandRenderer::horizon,
                    .finest_spacing = finest_spacing_for(land_subject.land),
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

/// The directions at the camera's destination, relative to which the sun is placed.
struct SunBasis {
    glm::dvec3 heading;
    glm::dvec3 up;
    /// The degrees of azimuth and elevation that turn the default sun into the recipe's. The sliders move on
    /// from there.
    glm::dvec2 offset = {0, 0};

    [[nodiscard]] glm::dvec3 sun(DisplaySettings display) const {
        display.sun_azimuth += static_cast<float>(offset.x);
        display.sun_elevation += static_cast<float>(offset.y);
        return display.sun(heading, up);
    }
};

SunBasis sun_basis_of(const LandSubject& land_subject) {
    const Land& land = land_subject.land;
    const glm::dvec3 up = land.surface->datum().vertical_at(land.place);
    if (!land.pictures.sun) return {land_subject.heading, up};
    return {land_subject.north, up,
            *land.pictures.sun - glm::dvec2(DisplaySettings{}.sun_azimuth, DisplaySettings{}.sun_elevation)};
}

/// On terrain, the clouds are those of the layer "eye".
Weather weather_of(const LandSubject& subject, const glm::dvec3& sun) {
    const Land& land = subject.land;
    const Datum datum = land.surface->datum();
    const glm::dvec3 up = datum.vertical_at(land.place);
    const glm::dmat3 axes = {glm::cross(subject.north, up), up, -subject.north};
    const glm::dvec3 origin = datum.is_sphere() ? land.place : glm::dvec3(0);
    const glm::dvec3 place = (land.place - origin) * axes;
    return {clouds_over(*land.surface, land.place, {place.x, place.z}, sun * axes, land.pictures.clouds),
            origin, axes};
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
          shown_(std::make_unique<StreamedLand>(std::get<LandSubject>(subject.content), options.context)),
          sun_basis_(sun_basis_of(shown_->land_subject)),
          camera_(shown_->land_subject, options.autopilot_speed) {
        load_shown();
    }

    bool replace_subject(const Subject& subject) override {
        if (!std::holds_alternative<LandSubject>(subject.content) ||
            seed_and_radius_of(subject) != seed_and_radius_)
            return false;
        const auto& land_subject = std::get<LandSubject>(subject.content);
        if (StreamedLand& latest = next_ ? *next_ : *shown_;
            land_subject.edited_from.lock() == latest.land_subject.land.surface) {
            latest.streamer.replace(land_subject.land.surface, land_subject.changed);
            latest.land_subject = land_subject;
            return true;
        }
        if (!next_) next_start_time_ = time_;
        destroy_in_background(
            std::exchange(next_, std::make_unique<StreamedLand>(land_subject, options_.context)));
        return true;
    }

    void advance(const CameraControls& controls, double seconds) override {
        time_ += seconds;
        camera_.advance(controls, seconds, *shown_->frame);
    }

    void draw(const RenderTarget& target, const DisplaySettings& display) override {
        View view = view_for(target, display);
        const double travel = glm::distance(view.eye, last_view_.eye);
        view.jump = std::max(1.0, jump_per_clearance * travel / std::max(camera_.clearance(), 1.0));
        shown_->update(view, options_.is_blocking);
        // When recording, the camera can move so far in one frame that its height was based on coarse ground.
        // Adjust it to the ground that has just loaded.
        for (int round = 0; options_.is_blocking && round < max_refits && camera_.refit(*shown_->frame);
             ++round) {
            view = view_for(target, display);
            shown_->update(view, /*is_blocking=*/true);
        }
        if (next_) stream_next_land(view);
        last_view_ = view;
        const LandRenderer::FrameCamera frame_camera = {view, sun_basis_.sun(display), camera_.clearance(),
                                                        time_, weather_};
        renderer_.draw(target, *shown_->frame, frame_camera, shown_->land_subject.land, display);
    }

    bool& autopilot() override { return camera_.autopilot; }
    bool* walking() override { return &camera_.is_walking; }

    [[nodiscard]] std::optional<GroundOnScreen> ground() const override {
        return GroundOnScreen{last_view_, *shown_->frame, shown_->land_subject.land.surface->datum()};
    }

    void restart() override {
        sun_basis_ = sun_basis_of(shown_->land_subject);
        camera_ = LandCamera(shown_->land_subject, options_.autopilot_speed);
    }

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
        weather_ = weather_of(shown_->land_subject, sun_basis_.sun({}));
    }

    [[nodiscard]] View view_for(const RenderTarget& target, const DisplaySettings& display) const {
        const auto [eye, forward, up] = camera_.pose();
        const auto [width, height] = target.pixels();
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
        const bool should_swap =
            next_->frame->coarseness < swap_coarseness || time_ - next_start_time_ > max_swap_seconds;
        if (!should_swap || !std::isfinite(next_->frame->coarseness)) return;
        destroy_in_background(std::exchange(shown_, std::move(next_)));
        load_shown();
    }

    /// Destroys the streamer on another thread, since joining its workers and freeing its tiles would stall a
    /// frame.
    void destroy_in_background(std::unique_ptr<StreamedLand> streamed) {
        std::erase_if(pending_destructions_, is_done<void>);
        pending_destructions_.push_back(
            std::async(std::launch::async, [old = std::move(streamed)]() mutable { old.reset(); }));
    }

    PresenterOptions options_;
    std::pair<Value, double> seed_and_radius_;
    std::unique_ptr<StreamedLand> shown_;
    std::unique_ptr<StreamedLand> next_;  ///< Regenerated land that is still loading, or null.
    double next_start_time_ = 0;          ///< The `time_` at which the wait for `next_` began.
    std::vector<std::future<void>> pending_destructions_;
    /// Set when the flight starts, so that the sun stays put even if regenerated land has another
    /// destination.
    SunBasis sun_basis_;
    Weather weather_;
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
