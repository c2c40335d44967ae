// Throwing an `Error` with a formatted message.
#pragma once

#include <tafoni/core/error.h>

#include <fmt/format.h>

#include <utility>

namespace tafoni {

/// Throws an Error with a formatted message.
template <class... Args>
[[noreturn]] void fail(ErrorKind kind, fmt::format_string<Args...> format, Args&&... args) {
    throw Error(kind, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace tafoni
