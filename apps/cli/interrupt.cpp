#include "interrupt.h"

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace tafoni::cli {
namespace {

/// Supervisors such as `timeout` signal twice in a row. A repeat this soon is no call to skip the clean-up.
constexpr std::chrono::seconds grace(1);

/// Leaves out those that the parent has us ignore, as `nohup` does.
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
    // A handler may not request a stop, so the signals are blocked and a thread waits for them.
    const sigset_t signals = interrupting_signals();
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::stop_source source;
    std::thread([source, signals]() mutable {
        int number = 0;
        sigwait(&signals, &number);
        source.request_stop();
        const auto patience_ends = std::chrono::steady_clock::now() + grace;
        while (std::chrono::steady_clock::now() < patience_ends) sigwait(&signals, &number);
        std::_Exit(interrupted_status);
    }).detach();
    return source.get_token();
}

}  // namespace tafoni::cli
