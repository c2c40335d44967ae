// What a plug-in needs to be a good guest in a game.
#pragma once

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <dlfcn.h>
#endif
#ifdef __linux__
#include <sched.h>
#include <sys/resource.h>
#endif

namespace tafoni::platform {

/// On Linux, has the calling thread and those that it starts give way to others. Engines do that themselves
/// on other systems.
inline void make_background_thread() {
#ifdef __linux__
    constexpr int niceness = 10;
    // A batch thread does not displace the one that wakes it.
    const sched_param no_priority = {};
    sched_setscheduler(0, SCHED_BATCH, &no_priority);
    setpriority(PRIO_PROCESS, 0, niceness);
#endif
}

/// Keeps the library that holds `address` loaded until the process ends. A pool's idle threads cannot be
/// joined, and would crash if their code were unloaded.
inline void keep_library_loaded(const void* address) {
#ifdef _WIN32
    HMODULE library = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                       static_cast<LPCWSTR>(address), &library);
#else
    if (Dl_info library = {}; dladdr(address, &library) != 0)
        dlopen(library.dli_fname, RTLD_LAZY | RTLD_NODELETE);
#endif
}

}  // namespace tafoni::platform
