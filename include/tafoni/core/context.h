// Threads, memory, progress and cancellation for long calls.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <stop_token>
#include <string_view>

namespace tafoni {

/// Runs independent tasks. Implement it to put Tafoni's work on your own job system.
class Executor {
public:
    virtual ~Executor() = default;

    /// Calls task(0) to task(count - 1), in any order and on any threads, and returns when all have returned.
    /// Tasks never throw. Several threads may be in `run` at once.
    virtual void run(std::size_t count, const std::function<void(std::size_t)>& task) = 0;

    /// The most tasks that run at once.
    [[nodiscard]] virtual int concurrency() const = 0;
};

/// The built-in executor, on at most `threads` threads, the caller's among them. 0 means one per core.
std::shared_ptr<Executor> make_executor(int threads = 0);

/// One process-wide `make_executor()`.
std::shared_ptr<Executor> default_executor();

/// The resources and callbacks of a long call. Nothing here changes a result.
struct Context {
    std::shared_ptr<Executor> executor = default_executor();
    /// Bytes that the work may allocate. Work that cannot fit is refused before it starts.
    std::size_t memory_budget = std::size_t{2} << 30;
    /// Receives the fraction done, 0 to 1, of the stage under way, on the thread that made the call.
    std::function<void(std::string_view stage, double done)> progress;
    /// Once a stop is requested, the work throws an Error of kind `cancelled`.
    std::stop_token stop;
};

}  // namespace tafoni
