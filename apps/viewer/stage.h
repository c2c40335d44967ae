#pragma once

#include "viewer/canvas.h"
#include "viewer/pose.h"
#include "viewer/subject.h"

namespace tafoni::viewer {

/// How a subject is shown.
struct Display {
    bool wireframe = false;
    bool level_colors = false;
    /// Degrees above the horizon, and to the right of where the camera first looks.
    float sun_height = 24;
    float sun_bearing = -92;
    float pixel_error = 2;

    [[nodiscard]] glm::dvec3 sun(const glm::dvec3& heading, const glm::dvec3& up) const {
        return pitched(turned(heading, up, sun_bearing * full_turn / 360), up, sun_height * full_turn / 360);
    }
};

struct StageOptions {
    Pace pace;
    /// Each frame waits for all its detail, so that frames repeat.
    bool waits = false;
    Context context;
};

/// A subject, with a camera that suits it.
class Stage {
public:
    virtual ~Stage() = default;

    /// Shows a new subject from where the camera is. False if it needs a stage of its own.
    virtual bool take(const Subject& subject) = 0;

    virtual void advance(const Controls& controls, double seconds) = 0;
    virtual void draw(const Canvas& canvas, const Display& display) = 0;

    virtual bool& autopilot() = 0;
    /// Puts the camera back at the start of its automatic path.
    virtual void restart() = 0;

    /// Where the camera is, and what is drawn, for a person to read.
    [[nodiscard]] virtual std::string place() const = 0;
    [[nodiscard]] virtual std::string summary() const = 0;
};

std::unique_ptr<Stage> make_land_stage(const Subject& subject, const StageOptions& options);
std::unique_ptr<Stage> make_belt_stage(const Subject& subject, const StageOptions& options);
std::unique_ptr<Stage> make_model_stage(const Subject& subject, const StageOptions& options);

inline std::unique_ptr<Stage> make_stage(const Subject& subject, const StageOptions& options) {
    if (std::holds_alternative<Field>(subject.content)) return make_belt_stage(subject, options);
    return std::holds_alternative<Country>(subject.content) ? make_land_stage(subject, options)
                                                            : make_model_stage(subject, options);
}

}  // namespace tafoni::viewer
