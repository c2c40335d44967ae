// The viewer's `--record` mode: flies the camera along its automatic path (the autopilot) without a window,
// and renders each frame to a numbered PNG file. A `Presenter` is the camera and renderer that suit the
// subject, which is the generated terrain, belt or model.
#include "cli/progress_bar.h"
#include "core/work.h"
#include "platform/utf8.h"
#include "viewer/headless.h"
#include "viewer/modes.h"
#include "viewer/presenter.h"

#include <fmt/format.h>

namespace tafoni::viewer {
namespace {

constexpr double recorded_frame_seconds = 1.0 / 30;

}  // namespace

void record(const Subject& subject, const cli::ViewRequest& request) {
    const cli::ViewParams& params = request.params;
    const HeadlessContext context;
    const RenderTarget target(params.window, render_quality(params.quality).pixel_samples);
    const DisplaySettings display = display_settings(params);
    // Unless the user gave a speed, one descent to a planet, a route or one orbit of a model lasts the whole
    // recording.
    const AutopilotSpeed autopilot_speed = {params.speed,
                                            std::max(params.frames - 1, 1) * recorded_frame_seconds};
    // Blocking makes each frame wait for all its detail, so that recordings are reproducible.
    const std::unique_ptr<Presenter> presenter = make_presenter(
        subject, {.autopilot_speed = autopilot_speed, .is_blocking = true, .context = request.context});
    const auto path_of = [&](int frame) {
        return path_from_utf8(params.record) / path_from_utf8(fmt::format("frame_{:04}.png", frame));
    };
    cli::ProgressBar bar;
    gl::DrawCounts most;
    for (int frame = 0; frame < params.frames; ++frame) {
        throw_if_stopped(request.context);
        if (!request.quiet) bar.show("recording", static_cast<double>(frame) / params.frames);
        presenter->advance({}, frame == 0 ? 0 : recorded_frame_seconds);
        presenter->draw(target, display);
        target.write(path_of(frame));
        const gl::DrawCounts drawn = gl::take_draw_counts();
        most = {std::max(most.triangles, drawn.triangles), std::max(most.calls, drawn.calls)};
    }
    bar.erase();
    if (request.quiet) return;
    // Warn if the folder still holds later frames from a longer recording.
    if (std::error_code ignored; std::filesystem::exists(path_of(params.frames), ignored))
        fmt::print(stderr, "Note: The frames from {} on are left from before.\n",
                   to_utf8(path_of(params.frames)));
    fmt::print("Wrote {} frames to {}, ending at {}.\n", params.frames, params.record,
               presenter->position_text());
    fmt::print("A frame took at most {} triangles and {} draw calls, with its shadows.\n", most.triangles,
               most.calls);
}

}  // namespace tafoni::viewer
