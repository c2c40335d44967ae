#include "monitor.h"

#include "common_options.h"
#include "platform/process.h"

#include <fmt/format.h>

#include <cstdio>

namespace tafoni::cli {

ConsoleMonitor::ConsoleMonitor(const Arguments& arguments) {
    // This must come before `context_from`, which starts threads.
    const std::stop_token stop = platform::stop_on_interrupt();
    context_ = context_from(arguments);
    context_.stop = stop;
    if (!arguments.has("quiet"))
        context_.progress = [this](std::string_view stage, double done) { bar_.show(stage, done); };
    remark_ = [this, is_silent = arguments.has("quiet") || arguments.has("json")](const std::string& text) {
        remarks_.push_back(text);
        if (is_silent) return;
        bar_.erase();
        fmt::print(stderr, "Note: {}\n", text);
    };
}

double ConsoleMonitor::seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void ConsoleMonitor::print(std::string_view text) {
    bar_.erase();
    fmt::print("{}", text);
    // A failure to write is reported when the program ends.
    std::fflush(stdout);
}

}  // namespace tafoni::cli
