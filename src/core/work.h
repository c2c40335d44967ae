// Parallel loops, progress, cancellation and the memory budget, on a `Context`.
#pragma once

#include <tafoni/core/context.h>

#include <cstddef>
#include <functional>
#include <string_view>

namespace tafoni {

/// Runs body(0) to body(count - 1) on the context's executor, in IEEE 754's default floating-point mode.
/// After a throw or a stop request the tasks not yet begun are skipped, and the exception reaches the caller.
void parallel_for(const Context& context, std::size_t count, const std::function<void(std::size_t)>& body);

/// A `parallel_for` in batches of `batch` tasks, which reports the progress of `stage` before each batch.
void parallel_stage(const Context& context, std::string_view stage, std::size_t count, std::size_t batch,
                    const std::function<void(std::size_t)>& body);

/// Calls `make` for `count` items that parallelise poorly on their own, such as rocks. If there are enough
/// items to occupy the threads, and `bytes_each` of memory for each thread, several items run at once on one
/// thread each. Otherwise they run one after another, each on all threads. `make` must do its work on
/// `item_context`.
void make_each(const Context& context, std::string_view stage, std::size_t count, std::size_t bytes_each,
               const std::function<void(std::size_t index, const Context& item_context)>& make);

/// A single-threaded copy of the context, without progress, for work inside a parallel loop.
Context alone(const Context& context);

/// The context without its progress callback, for a step whose caller reports progress itself.
inline Context quiet(Context context) {
    context.progress = nullptr;
    return context;
}

void throw_if_stopped(const Context& context);

/// Reports progress, and throws if the caller has asked to stop.
void report_progress(const Context& context, std::string_view stage, double done);

/// Throws an Error of kind `bad_value` if `bytes` exceeds the memory budget. `what` opens the message, as in
/// "A mesh of 9000 x 9000 vertices".
void require_memory(const Context& context, double bytes, std::string_view what);

}  // namespace tafoni
