// Polling of futures, for a render loop that must not wait.
#pragma once

#include <chrono>
#include <future>

namespace tafoni::viewer {

/// Whether `get` would return without waiting.
template <class T>
bool is_done(const std::future<T>& future) {
    return future.valid() && future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace tafoni::viewer
