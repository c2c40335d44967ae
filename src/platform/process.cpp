#include "platform/process.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace tafoni::platform {
namespace {

/// Supervisors such as `timeout` signal twice in a row. A repeat this soon does not skip the clean-up.
constexpr std::chrono::seconds grace_period(1);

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
        while (std::chrono::steady_clock::now() < deadline) sigwait(&signals, &number);
        std::_Exit(interrupted_status);
    }).detach();
    return source.get_token();
}

void ignore_file_size_signal() {
    std::signal(SIGXFSZ, SIG_IGN);
}

bool stderr_is_terminal() {
    const char* terminal = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 && !(terminal && std::string_view(terminal) == "dumb");
}

std::filesystem::path executable_folder() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
}

std::error_code replace_process(std::vector<std::string> command) {
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
    execvp(arguments.front(), arguments.data());
    return {errno, std::generic_category()};
}

}  // namespace tafoni::platform
