// Futures for a render loop that must not wait.
#pragma once

#include "platform/compiler.h"

#include <chrono>
#include <future>

namespace tafoni::viewer {

/// On another thread or, where there is none, when the result is taken.
inline constexpr std::launch in_background = is_web_build ? std::launch::deferred : std::launch::async;

/// Whether `get` would return without waiting for another thread.
template <class T>
bool is_done(const std::future<T>& future) {
    return future.valid() && future.wait_for(std::chrono::seconds(0)) != std::future_status::timeout;
}

}  // namespace tafoni::viewer
