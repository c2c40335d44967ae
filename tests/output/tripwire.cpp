// A fault injector for LD_PRELOAD, which logs each sync and rename to standard error. At rename number
// TRIP_AT, it does what TRIP says: "kill", "fail" or "pause".
#include <dlfcn.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <string>

namespace {

void log_call(const std::string& line) {
    if (write(STDERR_FILENO, (line + "\n").data(), line.size() + 1) < 0) std::abort();
}

bool should_fail(const char* from, const char* to) {
    static std::atomic<int> count = 0;
    log_call(std::string("rename ") + from + " " + to);
    const char* at = std::getenv("TRIP_AT");
    const char* action = std::getenv("TRIP");
    if (!at || !action || std::to_string(++count) != at) return false;
    if (action != std::string("fail")) raise(action == std::string("kill") ? SIGKILL : SIGSTOP);
    errno = EACCES;
    return action == std::string("fail");
}

template <class... Arguments>
int call_real(const char* name, Arguments... arguments) {
    return reinterpret_cast<int (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

}  // namespace

// These have names of their own, since the C library's declarations vary in parameters and exception
// specifications.
extern "C" {
int trip_rename(const char* from, const char* to) __asm__("rename");
int trip_renameat2(int at, const char* from, int to_at, const char* to, unsigned flags) __asm__("renameat2");
int trip_fsync(int descriptor) __asm__("fsync");
}

int trip_rename(const char* from, const char* to) {
    return should_fail(from, to) ? -1 : call_real("rename", from, to);
}

int trip_renameat2(int at, const char* from, int to_at, const char* to, unsigned flags) {
    return should_fail(from, to) ? -1 : call_real("renameat2", at, from, to_at, to, flags);
}

int trip_fsync(int descriptor) {
    std::array<char, 4096> path = {};
    if (readlink(("/proc/self/fd/" + std::to_string(descriptor)).c_str(), path.data(), path.size() - 1) > 0)
        log_call(std::string("sync ") + path.data());
    return call_real("fsync", descriptor);
}
