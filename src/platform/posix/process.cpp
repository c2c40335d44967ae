#include "platform/process.h"

#include "platform/utf8.h"

#include <unistd.h>
#ifdef __APPLE__
#include <libproc.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace tafoni::platform {
namespace {

/// Leaves out signals that the parent process has set to be ignored, as `nohup` does.
sigset_t interrupting_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action = {};
        sigaction(number, nullptr, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&signals, number);
    }
    return signals;
}

std::filesystem::path this_program() {
    std::error_code ignored;
#ifdef __APPLE__
    std::array<char, PROC_PIDPATHINFO_MAXSIZE> path = {};
    proc_pidpath(getpid(), path.data(), path.size());
    return std::filesystem::canonical(path_from_utf8(path.data()), ignored);
#else
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
#endif
}

}  // namespace

std::stop_token stop_on_interrupt() {
    // A signal handler may not request a stop, so the signals are blocked and a thread waits for them.
    const sigset_t signals = interrupting_signals();
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::stop_source source;
    std::thread([source, signals]() mutable {
        int number = 0;
        sigwait(&signals, &number);
        source.request_stop();
        const auto deadline = std::chrono::steady_clock::now() + grace_period;
        // Swallow repeats until the deadline. The first signal after it ends the loop, and the process.
        for (bool is_late = false; !is_late; is_late = std::chrono::steady_clock::now() >= deadline)
            sigwait(&signals, &number);
        std::_Exit(interrupted_status);
    }).detach();
    return source.get_token();
}

void prepare_process() {
    // A write past the user's file size limit should fail as on a full disk, and not end the process.
    std::signal(SIGXFSZ, SIG_IGN);
}

bool stderr_is_terminal() {
    const char* terminal = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 && !(terminal && std::string_view(terminal) == "dumb");
}

std::filesystem::path program_beside_this(std::string_view name) {
    return this_program().parent_path() / path_from_utf8(name);
}

std::error_code replace_process(std::vector<std::string> command) {
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
    execvp(arguments.front(), arguments.data());
    return {errno, std::generic_category()};
}

}  // namespace tafoni::platform
