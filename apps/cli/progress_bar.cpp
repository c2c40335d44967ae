#include "progress_bar.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace tafoni::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// Also the wait for the first frame, so that quick work shows no bar.
constexpr std::chrono::milliseconds frame_time(100);
constexpr int bar_cells = 24;
/// A line that wrapped could not be redrawn.
constexpr int longest_stage = 40;
constexpr const char* erase_line = "\r\x1b[K";

bool on_terminal() {
    const char* terminal = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 && !(terminal && std::string_view(terminal) == "dumb");
}

}  // namespace

ProgressBar::ProgressBar() : on_terminal_(on_terminal()), next_frame_(Clock::now() + frame_time) {}

void ProgressBar::show(std::string_view stage, double done) {
    if (!on_terminal_ || Clock::now() < next_frame_) return;
    next_frame_ = Clock::now() + frame_time;
    done = std::clamp(done, 0.0, 1.0);
    const std::string filled(static_cast<std::size_t>(done * bar_cells), '=');
    const std::string line = fmt::format("{}[{:<{}}] {:3.0f}%  {:.{}}", erase_line, filled, bar_cells,
                                         100 * done, stage, longest_stage);
    std::fputs(line.c_str(), stderr);
    drawn_ = true;
}

void ProgressBar::erase() {
    if (drawn_) std::fputs(erase_line, stderr);
    drawn_ = false;
}

}  // namespace tafoni::cli
