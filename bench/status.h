#pragma once

#include <cstdio>
#include <exception>
#include <functional>

namespace tafoni::bench {

/// Runs `work`, prints what it throws, and gives the status for the process to end with.
inline int status_of(const std::function<void()>& work) {
    try {
        work();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

}  // namespace tafoni::bench
