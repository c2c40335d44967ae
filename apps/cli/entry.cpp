#include "entry.h"

#include <tafoni/core/simd.h>

#include "core/fail.h"
#include "interrupt.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace tafoni::cli {
namespace {

void cap_simd_from_environment() {
    const char* widest = std::getenv("TAFONI_SIMD");
    if (!widest || *widest == '\0') return;
    try {
        cap_simd(widest);
    } catch (const Error& error) {
        fail(error.kind(), "TAFONI_SIMD: {}", error.what());
    }
}

int status_of(ErrorKind kind) {
    switch (kind) {
        case ErrorKind::bad_value:
            return 2;
        case ErrorKind::out_of_room:
            return 3;
        case ErrorKind::cancelled:
            return interrupted_status;
        case ErrorKind::bad_input:
        case ErrorKind::bad_output:
            break;
    }
    return 1;
}

int complain(const char* message, int status) {
    std::fprintf(stderr, "tafoni: %s\n", message);
    return status;
}

}  // namespace

int enter(int argc, char** argv, const std::function<void(Words)>& work) {
    // A file over the user's size limit should fail as on a full disk, and not end the program.
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        cap_simd_from_environment();
        work(std::vector<std::string>(argv + 1, argv + argc));
        return std::fflush(stdout) == 0 && std::ferror(stdout) == 0
                   ? 0
                   : complain("Cannot write to standard output.", 1);
    } catch (const Error& error) {
        return complain(error.what(), status_of(error.kind()));
    } catch (const std::bad_alloc&) {
        return complain("Out of memory. Ask for less, or set --memory to what is free.", 1);
    } catch (const std::exception& error) {
        return complain(error.what(), 1);
    }
}

}  // namespace tafoni::cli
