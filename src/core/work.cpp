#include "core/work.h"

#include "core/fail.h"
#include "core/text.h"
#include "platform/float_mode.h"

#include <atomic>
#include <cassert>
#include <exception>

namespace tafoni {

void parallel_for(const Context& context, std::size_t count, const std::function<void(std::size_t)>& body) {
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    const auto task = [&](std::size_t index) {
        if (failed) return;
        try {
            const StandardFloatMode mode;
            throw_if_stopped(context);
            body(index);
        } catch (...) {
            if (!failed.exchange(true)) failure = std::current_exception();
        }
    };
    // An executor's tasks must not throw, so `task` stores the first exception for rethrowing below.
    if (count == 1) {
        task(0);
    } else {
        context.executor->run(count, task);
    }
    if (failure) std::rethrow_exception(failure);
}

void parallel_stage(const Context& context, std::string_view stage, std::size_t count, std::size_t batch,
                    const std::function<void(std::size_t)>& body) {
    assert(batch > 0);
    for (std::size_t first = 0; first < count; first += batch) {
        report_progress(context, stage, static_cast<double>(first) / static_cast<double>(count));
        parallel_for(context, std::min(batch, count - first), [&](std::size_t i) { body(first + i); });
    }
}

void make_each(const Context& context, std::string_view stage, std::size_t count, std::size_t bytes_each,
               const std::function<void(std::size_t index, const Context& item_context)>& make) {
    constexpr std::size_t batch_per_thread = 8;
    if (count == 0) return;
    if (count == 1) return make(0, context);
    const auto threads = static_cast<std::size_t>(context.executor->concurrency());
    const std::size_t budget_each = context.memory_budget / std::min(count, threads);
    const bool one_thread_each = 2 * count > threads && budget_each >= bytes_each;
    Context item_context = one_thread_each ? alone(context) : quiet(context);
    if (one_thread_each) item_context.memory_budget = budget_each;
    parallel_stage(context, stage, count, one_thread_each ? batch_per_thread * threads : 1,
                   [&](std::size_t index) { make(index, item_context); });
}

Context alone(const Context& context) {
    return {make_executor(1), context.memory_budget, nullptr, context.stop};
}

void throw_if_stopped(const Context& context) {
    if (context.stop.stop_requested()) throw Error(ErrorKind::cancelled, "Cancelled.");
}

void report_progress(const Context& context, std::string_view stage, double done) {
    if (context.progress) context.progress(stage, done);
    throw_if_stopped(context);
}

void require_memory(const Context& context, double bytes, std::string_view what) {
    const auto budget = static_cast<double>(context.memory_budget);
    if (bytes <= budget) return;
    fail(ErrorKind::bad_value,
         "{} needs about {} of memory, and the budget is {}. Ask for less, or raise --memory.", what,
         bytes_text(bytes), bytes_text(budget));
}

}  // namespace tafoni
