// The interface between the viewer's loop and its three kinds of subject (the generated thing to show): land,
// which is terrain or a planet; an asteroid belt; and a model.
#pragma once

#include "viewer/camera.h"
#include "viewer/ground_on_screen.h"
#include "viewer/quality.h"
#include "viewer/render_target.h"
#include "viewer/subject.h"

namespace tafoni::viewer {

/// The rendering options that the user can change.
struct DisplaySettings {
    cli::Quality quality = cli::Quality::medium;
    bool wireframe = false;
    bool level_colors = false;  ///< Colours the ground and the stones by their level of detail.
    glm::vec2 sun = default_sun;
    float pixel_error = 2;  ///< The screen-space error that LOD selection tolerates, in pixels.
};

/// The settings that the command line asks for.
inline DisplaySettings display_settings(const cli::ViewParams& params) {
    return {.quality = params.quality,
            .pixel_error =
                static_cast<float>(params.pixel_error.value_or(render_quality(params.quality).pixel_error))};
}

struct PresenterOptions {
    AutopilotSpeed autopilot_speed;
    /// Each frame waits for all its detail, so that recordings are reproducible.
    bool is_blocking = false;
    Context context;  ///< The threads, memory budget and stop token to work with.
    /// If not, the caller takes the orders of its `streamer`.
    bool makes_tiles = true;
    double handover_seconds = 1.5;  ///< The longest that edited land waits to be shown.
};

/// When new land takes the place of the old.
enum class Handover {
    edit,        ///< Soon, though it is still coarse. If it is another world, as for `new_world`.
    refinement,  ///< Once it is as fine.
    new_world    ///< At once, and the camera starts again.
};

/// Shows a subject, with the renderer and the camera that suit it.
class Presenter {
public:
    virtual ~Presenter() = default;

    /// Switches to a new subject. Returns false if that needs a new presenter.
    virtual bool replace_subject(const Subject& subject, Handover handover) = 0;

    /// Moves the camera and any animation on by one frame of `seconds`.
    virtual void advance(const CameraControls& controls, double seconds) = 0;
    /// Takes in and asks for detail, as `draw` does, but draws nothing. Returns whether the picture has yet
    /// to come to rest.
    virtual bool refine(Extent<int> /*pixels*/, const DisplaySettings& /*display*/) { return false; }
    virtual void draw(const RenderTarget& target, const DisplaySettings& display) = 0;

    /// The switch that makes the camera fly a path of its own.
    virtual bool& autopilot() = 0;
    /// The switch for how the camera moves, and the newest subject's streamer. Null unless that is land.
    virtual Travel* travel() { return nullptr; }
    virtual Streamer* streamer() { return nullptr; }
    /// The land as it was last drawn, if the subject is land. It lasts until the next `draw` or `refine`.
    [[nodiscard]] virtual std::optional<GroundOnScreen> ground() const { return std::nullopt; }
    /// Puts the camera back at the start of the autopilot's path.
    virtual void restart() = 0;
    /// Moves it to where all of land's exported window shows.
    virtual void show_window() {}

    /// The camera's position, and lines about what is loaded, for the user to read.
    [[nodiscard]] virtual std::string position_text() const = 0;
    [[nodiscard]] virtual std::string statistics_text() const { return {}; }
};

std::unique_ptr<Presenter> make_land_presenter(const Subject& subject, const PresenterOptions& options);
std::unique_ptr<Presenter> make_belt_presenter(const Subject& subject, const PresenterOptions& options);
std::unique_ptr<Presenter> make_model_presenter(const Subject& subject, const PresenterOptions& options);

inline std::unique_ptr<Presenter> make_presenter(const Subject& subject, const PresenterOptions& options) {
    if (std::holds_alternative<BeltSubject>(subject.content)) return make_belt_presenter(subject, options);
    return std::holds_alternative<LandSubject>(subject.content) ? make_land_presenter(subject, options)
                                                                : make_model_presenter(subject, options);
}

}  // namespace tafoni::viewer
