// Threads that should never hold up a game's frame.
#pragma once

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

}  // namespace tafoni::platform
