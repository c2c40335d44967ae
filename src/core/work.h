// What long work does with its Context.
#pragma once

#include <tafoni/core/context.h>

#include <cstddef>
#include <functional>
#include <string_view>

namespace tafoni {

/// Runs body(0) to body(count - 1) on the context's executor, in the standard float mode. After a throw or a
/// stop request the tasks not yet begun are skipped, and the exception reaches the caller.
void parallel_for(const Context& context, std::size_t count, const std::function<void(std::size_t)>& body);

/// The same in batches, with a report of progress before each.
void parallel_stage(const Context& context, std::string_view stage, std::size_t count, std::size_t batch,
                    const std::function<void(std::size_t)>& body);

/// For things whose making is partly serial, such as rocks. Where there are enough, and each one's share of
/// the memory holds `bytes_each`, each has a thread to itself. `make` is given the context for that.
void make_each(const Context& context, std::string_view stage, std::size_t count, std::size_t bytes_each,
               const std::function<void(std::size_t index, const Context& own)>& make);

/// For one of many pieces of work that already run side by side: the calling thread, and no progress.
Context alone(const Context& context);

/// For a step of work that reports its own progress.
inline Context quiet(Context context) {
    context.progress = nullptr;
    return context;
}

void throw_if_stopped(const Context& context);

/// Reports progress, and throws if the caller has asked to stop.
void report_progress(const Context& context, std::string_view stage, double done);

/// Refuses `what` ("a mesh of 9000 x 9000 vertices") if it needs more than the memory budget.
void require_memory(const Context& context, double bytes, std::string_view what);

}  // namespace tafoni
