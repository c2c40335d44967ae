#pragma once

#include <tafoni/core/context.h>
#include <tafoni/output/remark.h>

#include "arguments.h"
#include "progress_bar.h"

#include <chrono>

namespace tafoni::cli {

/// Ties long work to the terminal: its progress, its remarks and Ctrl-C.
class Monitor {
public:
    explicit Monitor(const Arguments& arguments);

    [[nodiscard]] const Context& context() const { return context_; }
    [[nodiscard]] const RemarkListener& remark() const { return remark_; }

    [[nodiscard]] const std::vector<std::string>& remarks() const { return remarks_; }
    [[nodiscard]] double seconds() const;

    /// To standard output, at once.
    void print(std::string_view text);

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    ProgressBar bar_;
    Context context_ = {nullptr};
    RemarkListener remark_;
    std::vector<std::string> remarks_;
};

}  // namespace tafoni::cli
