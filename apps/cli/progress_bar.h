// The terminal progress bar.
#pragma once

#include <chrono>
#include <string_view>

namespace tafoni::cli {

/// One line on standard error, redrawn in place. Draws nothing unless standard error is a terminal.
class ProgressBar {
public:
    ProgressBar();
    ~ProgressBar() { erase(); }
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    /// `stage` names the current step, and `done` is its progress from 0 to 1.
    void show(std::string_view stage, double done);

    /// Frees the line for other text.
    void erase();

private:
    bool on_terminal_;
    std::size_t width_ = 0;                             ///< At least the columns that it has drawn in.
    std::chrono::steady_clock::time_point next_frame_;  ///< The earliest time for the next redraw.
};

}  // namespace tafoni::cli
