#include "cli/progress_bar.h"
#include "core/work.h"
#include "viewer/headless.h"
#include "viewer/modes.h"
#include "viewer/stage.h"

#include <fmt/core.h>

namespace tafoni::viewer {
namespace {

constexpr double frame_seconds = 1.0 / 30;

}  // namespace

void record(const Subject& subject, const cli::ViewRequest& request) {
    const cli::ViewParams& params = request.params;
    const HeadlessContext context;
    const Canvas canvas(params.window);
    const Display display = {.pixel_error = static_cast<float>(params.pixel_error)};
    const Pace pace = {params.speed, std::max(params.frames - 1, 1) * frame_seconds};
    const std::unique_ptr<Stage> stage = make_stage(subject, {pace, true, request.context});
    const auto path_of = [&](int frame) {
        return std::filesystem::path(params.record) / fmt::format("frame_{:04}.png", frame);
    };
    cli::ProgressBar bar;
    for (int frame = 0; frame < params.frames; ++frame) {
        throw_if_stopped(request.context);
        if (!request.quiet) bar.show("recording", static_cast<double>(frame) / params.frames);
        stage->advance({}, frame == 0 ? 0 : frame_seconds);
        stage->draw(canvas, display);
        canvas.write(path_of(frame));
    }
    bar.erase();
    if (request.quiet) return;
    if (std::error_code ignored; std::filesystem::exists(path_of(params.frames), ignored))
        fmt::print(stderr, "Note: The frames from {} on are left from before.\n",
                   path_of(params.frames).string());
    fmt::print("Wrote {} frames to {}, ending at {}.\n", params.frames, params.record, stage->place());
}

}  // namespace tafoni::viewer
