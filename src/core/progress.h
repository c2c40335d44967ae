// Progress through work that has several steps, or that is one long loop.
#pragma once

#include <tafoni/core/context.h>

#include <cstddef>
#include <string>
#include <string_view>

namespace tafoni {

/// A context that maps a step's progress, 0 to 1, onto the range `from` to `to` of its stage.
Context progress_range(const Context& context, double from, double to);

/// A context whose stages are reported as "PREFIX: STAGE".
Context with_stage_prefix(Context context, std::string prefix);

/// Reports the progress of a serial loop every so many steps, and so throws soon after a stop request.
class ProgressMeter {
public:
    /// `context` and `stage` must outlive the meter. `total` may be an estimate.
    ProgressMeter(const Context& context, std::string_view stage, double total,
                  std::size_t steps_per_report = std::size_t{1} << 18)
        : context_(context), stage_(stage), total_(total), steps_per_report_(steps_per_report) {}

    void advance(std::size_t steps = 1) {
        done_ += steps;
        if (done_ >= next_report_) report();
    }

private:
    void report();

    const Context& context_;
    std::string_view stage_;
    double total_;  ///< The expected number of steps.
    std::size_t steps_per_report_;
    std::size_t done_ = 0;  ///< Steps so far.
    std::size_t next_report_ = 0;
};

}  // namespace tafoni
