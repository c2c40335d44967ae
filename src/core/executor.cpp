// The built-in executors: serial, and parallel on oneTBB or on std::thread.
#include <tafoni/core/context.h>

#include <algorithm>
#include <thread>

#ifdef TAFONI_PLAIN_THREADS
#include <atomic>
#include <vector>
#else
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#endif

namespace tafoni {
namespace {

using Task = std::function<void(std::size_t)>;

class SerialExecutor final : public Executor {
public:
    void run(std::size_t count, const Task& task) override {
        for (std::size_t i = 0; i < count; ++i) task(i);
    }
    [[nodiscard]] int concurrency() const override { return 1; }
};

#ifdef TAFONI_PLAIN_THREADS

/// Starts its threads anew for each `run`. They take task indices from a shared counter.
class ParallelExecutor final : public Executor {
public:
    explicit ParallelExecutor(int threads)
        : threads_(threads > 0 ? threads : std::max(1U, std::thread::hardware_concurrency())) {}

    void run(std::size_t count, const Task& task) override {
        std::atomic<std::size_t> next = 0;
        const auto work = [&] {
            for (std::size_t i = next++; i < count; i = next++) task(i);
        };
        std::vector<std::jthread> helpers;
        for (int i = 1; i < threads_; ++i) helpers.emplace_back(work);
        work();
    }
    [[nodiscard]] int concurrency() const override { return threads_; }

private:
    int threads_;
};

#else

class ParallelExecutor final : public Executor {
public:
    // oneTBB prints a warning when it is asked for more threads than there are cores.
    explicit ParallelExecutor(int threads)
        : threads_(std::min(threads > 0 ? threads : cores(), cores())), arena_(threads_) {}

    void run(std::size_t count, const Task& task) override {
        // Isolation stops a waiting thread from stealing an outer task that needs a lock it holds.
        arena_.execute([&] {
            tbb::this_task_arena::isolate(
                [&] { tbb::parallel_for(std::size_t{0}, count, task, tbb::simple_partitioner{}); });
        });
    }
    [[nodiscard]] int concurrency() const override { return threads_; }

private:
    static int cores() { return tbb::this_task_arena::max_concurrency(); }

    int threads_;
    tbb::task_arena arena_;
};

#endif

}  // namespace

std::shared_ptr<Executor> make_executor(int threads) {
    if (threads == 1) return std::make_shared<SerialExecutor>();
    return std::make_shared<ParallelExecutor>(threads);
}

std::shared_ptr<Executor> default_executor() {
    static const std::shared_ptr<Executor> executor = make_executor();
    return executor;
}

}  // namespace tafoni
