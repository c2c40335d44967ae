#include "core/progress.h"

#include "core/work.h"

#include <algorithm>

namespace tafoni {

Context progress_range(const Context& context, double from, double to) {
    Context step_context = context;
    if (!context.progress) return step_context;
    step_context.progress = [report_stage = context.progress, from, to](std::string_view stage, double done) {
        report_stage(stage, std::min(from + (to - from) * done, to));
    };
    return step_context;
}

Context with_stage_prefix(Context context, std::string prefix) {
    if (!context.progress) return context;
    context.progress = [report = context.progress, prefix = std::move(prefix)](std::string_view stage,
                                                                               double done) {
        report(prefix + ": " + std::string(stage), done);
    };
    return context;
}

void ProgressMeter::report() {
    next_report_ = done_ + steps_per_report_;
    report_progress(context_, stage_, total_ > 0 ? std::min(static_cast<double>(done_) / total_, 1.0) : 1);
}

}  // namespace tafoni
