#include "progress_bar.h"

#include "platform/process.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

namespace tafoni::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// The least time between redraws. The first one waits as long, so that quick work shows no bar.
constexpr std::chrono::milliseconds frame_time(100);
/// The bar's width, in characters.
constexpr int bar_cells = 24;
/// Stage names are cut to this many characters, since a line that wrapped could not be redrawn.
constexpr int longest_stage = 40;
/// A carriage return, and the ANSI code that erases to the end of the line.
constexpr const char* erase_line = "\r\x1b[K";

}  // namespace

ProgressBar::ProgressBar()
    : on_terminal_(platform::stderr_is_terminal()), next_frame_(Clock::now() + frame_time) {}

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
