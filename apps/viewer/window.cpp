// The interactive viewer's main loop. The subject is the generated terrain, asteroid belt or model on screen,
// and the recipe is the generator and parameters that it came from.
#include <tafoni/core/error.h>

#include "core/work.h"
#include "platform/utf8.h"
#include "viewer/glfw_window.h"
#include "viewer/landmark_widgets.h"
#include "viewer/modes.h"
#include "viewer/panel.h"

#include <fmt/format.h>

#include <random>

namespace tafoni::viewer {
namespace {

/// Caps the time step, so that the camera does not leap after a stall.
constexpr double max_frame_seconds = 0.25;

std::function<void(const Notice&)> notice_printer(bool quiet) {
    return [quiet](const Notice& notice) {
        if (notice.is_error || !quiet)
            fmt::print(stderr, "{}{}\n", notice.is_error ? "tafoni: " : "", notice.text);
    };
}

class Viewer {
public:
    Viewer(const Subject& subject, const cli::ViewRequest& request)
        : window_(request.params.window),
          render_target_(window_.pixels(), render_quality(request.params.quality).pixel_samples),
          options_{.autopilot_speed = {request.params.speed}, .context = request.context},
          presenter_(make_presenter(subject, options_)),
          session_(request, subject, notice_printer(request.quiet)),
          display_(display_settings(request.params)) {}

    void run() {
        auto before = std::chrono::steady_clock::now();
        while (!has_quit_ && window_.begin_frame(options_.context.stop)) {
            const auto now = std::chrono::steady_clock::now();
            show_frame(std::min(std::chrono::duration<double>(now - before).count(), max_frame_seconds));
            before = now;
        }
        // Hide the window now, since the session may still have files to finish.
        window_.hide();
    }

private:
    void show_subject(double seconds) {
        // A regenerated subject gets a new presenter only if the current one cannot take it.
        if (const auto subject = session_.poll();
            subject && !presenter_->replace_subject(*subject, Handover::edit))
            presenter_ = make_presenter(*subject, options_);
        const int samples = render_quality(display_.quality).pixel_samples;
        if (render_target_.pixels() != window_.pixels() || render_target_.samples() != samples)
            render_target_ = RenderTarget(window_.pixels(), samples);
        presenter_->advance(window_.input().take_controls(seconds, !is_editing_), seconds);
        presenter_->draw(render_target_, display_);
        const std::optional<GroundOnScreen> ground = panel_.is_shown ? presenter_->ground() : std::nullopt;
        is_editing_ = ground && edit_landmarks_on_screen(panel_.editor, *ground, session_);
        // The ground must hold still to be clicked on.
        if (is_editing_ || !panel_.editor.prompt().empty()) presenter_->autopilot() = false;
    }

    void show_frame(double seconds) {
        try {
            show_subject(seconds);
        } catch (const Error& error) {
            // The window stays open, so that the recipe can still be corrected or saved.
            session_.report_error(error.what());
        }
        for (const ViewerAction action : panel_.draw(session_, *presenter_, display_)) perform(action);
        for (const ViewerAction action : window_.input().take_actions()) perform(action);
        render_target_.show();
        window_.end_frame(
            fmt::format("Tafoni: {} at {}", session_.recipe().generator->name, presenter_->position_text()));
    }

    [[nodiscard]] std::string take_screenshot() const {
        const std::string name = unused_name("screenshot", ".png");
        render_target_.write(path_from_utf8(name));
        return "Wrote " + name;
    }

    void toggle_travel(Travel way) {
        if (Travel* travel = presenter_->travel()) *travel = *travel == way ? Travel::fly : way;
    }

    void perform(ViewerAction action) {
        const auto toggle = [](bool& flag) { flag = !flag; };
        switch (action) {
            case ViewerAction::autopilot:
                return toggle(presenter_->autopilot());
            case ViewerAction::walk:
                return toggle_travel(Travel::walk);
            case ViewerAction::orbit:
                return toggle_travel(Travel::orbit);
            case ViewerAction::restart:
                return presenter_->restart();
            case ViewerAction::new_seed:
                return session_.change({"seed", std::to_string(std::random_device()() % 1'000'000)});
            case ViewerAction::wireframe:
                return toggle(display_.wireframe);
            case ViewerAction::level_colors:
                return toggle(display_.level_colors);
            case ViewerAction::panel:
                return toggle(panel_.is_shown);
            case ViewerAction::save:
                return session_.write({path_from_utf8(panel_.recipe_path()), "recipe"});
            case ViewerAction::screenshot:
                return session_.attempt([this] { return take_screenshot(); });
            case ViewerAction::undo:
                return session_.undo();
            case ViewerAction::redo:
                return session_.redo();
            case ViewerAction::delete_landmark:
                return panel_.editor.delete_selected(session_);
            case ViewerAction::cancel:
                return panel_.editor.cancel();
            case ViewerAction::quit:
                has_quit_ = true;
                return;
            default:
                if (!session_.landmarks()) return;
                panel_.is_shown = true;
                panel_.editor.begin_adding(static_cast<LandmarkKind>(
                    static_cast<int>(action) - static_cast<int>(ViewerAction::add_landmark)));
        }
    }

    GlfwWindow window_;
    RenderTarget render_target_;
    PresenterOptions options_;
    std::unique_ptr<Presenter> presenter_;  ///< The camera and the renderer that suit the subject.
    Session session_;  ///< Holds the recipe, and regenerates and saves it in the background.
    Panel panel_;      ///< The Dear ImGui controls.
    DisplaySettings display_;
    bool is_editing_ = false;  ///< The mouse is on a landmark.
    bool has_quit_ = false;
};

}  // namespace

void show_in_window(const Subject& subject, const cli::ViewRequest& request) {
    Viewer(subject, request).run();
    throw_if_stopped(request.context);
}

}  // namespace tafoni::viewer
