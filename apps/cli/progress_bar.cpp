#include "progress_bar.h"

#include "entry.h"
#include "platform/process.h"

#include <fmt/format.h>

#include <algorithm>

namespace tafoni::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// The least time between redraws. The first one waits as long, so that quick work shows no bar.
constexpr std::chrono::milliseconds frame_time(100);
/// The bar's width, in characters.
constexpr int bar_cells = 24;
/// Stage names are cut to this many characters, since a line that wrapped could not be redrawn.
constexpr int longest_stage = 40;
constexpr std::size_t widest_line = 79;

}  // namespace

ProgressBar::ProgressBar()
    : on_terminal_(platform::stderr_is_terminal()), next_frame_(Clock::now() + frame_time) {}

void ProgressBar::show(std::string_view stage, double done) {
    if (!on_terminal_ || Clock::now() < next_frame_) return;
    next_frame_ = Clock::now() + frame_time;
    done = std::clamp(done, 0.0, 1.0);
    const std::string filled(static_cast<std::size_t>(done * bar_cells), '=');
    const std::string line =
        fmt::format("[{:<{}}] {:3.0f}%  {:.{}}", filled, bar_cells, 100 * done, stage, longest_stage);
    // Spaces cover the last line, since not every Windows console knows the escape sequence that erases.
    print_to_stderr(fmt::format("\r{:<{}}", line, width_));
    width_ = std::clamp(line.size(), width_, widest_line);
}

void ProgressBar::erase() {
    if (width_ > 0) print_to_stderr('\r' + std::string(width_, ' ') + '\r');
    width_ = 0;
}

}  // namespace tafoni::cli
