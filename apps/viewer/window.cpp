// The interactive viewer's loop.
#include <tafoni/core/error.h>

#include "core/work.h"
#include "viewer/glfw_window.h"
#include "viewer/modes.h"
#include "viewer/panel.h"

#include <fmt/core.h>

#include <random>

namespace tafoni::viewer {
namespace {

/// After a longer stall, the camera goes on from where it was.
constexpr double longest_frame_seconds = 0.25;

std::function<void(const Notice&)> printer(bool quiet) {
    return [quiet](const Notice& notice) {
        if (notice.is_error || !quiet)
            fmt::print(stderr, "{}{}\n", notice.is_error ? "tafoni: " : "", notice.text);
    };
}

class Viewer {
public:
    Viewer(const Subject& subject, const cli::ViewRequest& request)
        : window_(request.params.window),
          canvas_(window_.pixels()),
          options_{.pace = {request.params.speed}, .context = request.context},
          stage_(make_stage(subject, options_)),
          session_(request, subject.recipe, printer(request.quiet)),
          display_{.pixel_error = static_cast<float>(request.params.pixel_error)} {}

    void run() {
        auto before = std::chrono::steady_clock::now();
        while (!has_quit_ && window_.begin_frame(options_.context.stop)) {
            const auto now = std::chrono::steady_clock::now();
            show_frame(std::min(std::chrono::duration<double>(now - before).count(), longest_frame_seconds));
            before = now;
        }
        // The session may have files to finish.
        window_.hide();
    }

private:
    void show_subject(double seconds) {
        if (const auto subject = session_.poll(); subject && !stage_->take(*subject))
            stage_ = make_stage(*subject, options_);
        if (canvas_.pixels() != window_.pixels()) canvas_ = Canvas(window_.pixels());
        stage_->advance(window_.input().take_controls(seconds), seconds);
        stage_->draw(canvas_, display_);
    }

    void show_frame(double seconds) {
        try {
            show_subject(seconds);
        } catch (const Error& error) {
            // The window stays, so that the recipe can still be put right or saved.
            session_.complain(error.what());
        }
        for (const Action action : panel_.draw(session_, *stage_, display_)) act(action);
        for (const Action action : window_.input().take_actions()) act(action);
        canvas_.show();
        window_.end_frame(
            fmt::format("Tafoni: {} at {}", session_.recipe().generator->name, stage_->place()));
    }

    [[nodiscard]] std::string take_screenshot() const {
        const std::string name = unused_name("screenshot", ".png");
        canvas_.write(name);
        return "Wrote " + name;
    }

    void act(Action action) {
        const auto flip = [](bool& flag) { flag = !flag; };
        switch (action) {
            case Action::autopilot:
                return flip(stage_->autopilot());
            case Action::restart:
                return stage_->restart();
            case Action::new_seed:
                return session_.change({"seed", std::to_string(std::random_device()() % 1'000'000)});
            case Action::wireframe:
                return flip(display_.wireframe);
            case Action::level_colors:
                return flip(display_.level_colors);
            case Action::panel:
                return flip(panel_.is_shown);
            case Action::save:
                return session_.write({panel_.recipe_path(), "recipe"});
            case Action::screenshot:
                return session_.attempt([this] { return take_screenshot(); });
            case Action::quit:
                has_quit_ = true;
        }
    }

    GlfwWindow window_;
    Canvas canvas_;
    StageOptions options_;
    std::unique_ptr<Stage> stage_;
    Session session_;
    Panel panel_;
    Display display_;
    bool has_quit_ = false;
};

}  // namespace

void show_in_window(const Subject& subject, const cli::ViewRequest& request) {
    Viewer(subject, request).run();
    throw_if_stopped(request.context);
}

}  // namespace tafoni::viewer
