// Connects a long-running command to the terminal.
#pragma once

#include <tafoni/core/context.h>
#include <tafoni/output/remark.h>

#include "arguments.h"
#include "progress_bar.h"

#include <chrono>

namespace tafoni::cli {

/// Provides the context and the remark listener that library calls take. The context shows a progress bar and
/// stops on Ctrl-C. The listener prints remarks: notes and warnings for the user.
class ConsoleMonitor {
public:
    explicit ConsoleMonitor(const Arguments& arguments);

    [[nodiscard]] const Context& context() const { return context_; }
    [[nodiscard]] const RemarkListener& remark() const { return remark_; }

    /// Every remark so far, printed or not.
    [[nodiscard]] const std::vector<std::string>& remarks() const { return remarks_; }
    /// The time since construction.
    [[nodiscard]] double seconds() const;

    /// Erases the progress bar, prints to standard output, and flushes.
    void print(std::string_view text);

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    ProgressBar bar_;
    Context context_ = {nullptr};
    RemarkListener remark_;
    std::vector<std::string> remarks_;
};

}  // namespace tafoni::cli
