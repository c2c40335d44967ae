// Turns a benchmark's exceptions into an exit status.
#pragma once

#include <cstdio>
#include <exception>
#include <functional>

namespace tafoni::bench {

/// Runs `work`, prints any exception that it throws, and returns the process's exit status.
inline int exit_status_of(const std::function<void()>& work) {
    try {
        work();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

}  // namespace tafoni::bench
