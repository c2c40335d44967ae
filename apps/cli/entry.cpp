#include "entry.h"

#include <tafoni/core/simd.h>

#include "core/fail.h"
#include "platform/process.h"

#include <cstdio>
#include <cstdlib>

namespace tafoni::cli {
namespace {

constexpr const char* unwritable_output = "Cannot write to standard output.";

/// The environment variable TAFONI_SIMD names the widest instruction set to use.
void cap_simd_from_environment() {
    const char* widest = std::getenv("TAFONI_SIMD");
    if (!widest || *widest == '\0') return;
    try {
        cap_simd(widest);
    } catch (const Error& error) {
        fail(error.kind(), "TAFONI_SIMD: {}", error.what());
    }
}

int exit_status_of(ErrorKind kind) {
    switch (kind) {
        case ErrorKind::bad_value:
            return 2;
        // The generator could not fit all that was asked for.
        case ErrorKind::out_of_room:
            return 3;
        case ErrorKind::cancelled:
            return platform::interrupted_status;
        case ErrorKind::bad_input:
        case ErrorKind::bad_output:
            break;
    }
    return 1;
}

int print_error(const char* message, int status) {
    print_to_stderr(fmt::format("tafoni: {}\n", message));
    return status;
}

}  // namespace

void print_to_stderr(std::string_view text) noexcept try {
    // Unlike `fputs`, this gives a Windows console its text as UTF-16.
    fmt::print(stderr, "{}", text);
} catch (const std::exception&) {
    return;
}

int enter(int argc, char** argv, const std::function<void(CommandLine)>& work) {
    platform::prepare_process();
    try {
        cap_simd_from_environment();
        work(std::vector<std::string>(argv + 1, argv + argc));
        return std::fflush(stdout) == 0 && std::ferror(stdout) == 0 ? 0 : print_error(unwritable_output, 1);
    } catch (const Error& error) {
        return print_error(error.what(), exit_status_of(error.kind()));
    } catch (const std::bad_alloc&) {
        return print_error("Out of memory. Ask for less, or set --memory to what is free.", 1);
    } catch (const std::exception& error) {
        // A report that is longer than the stream's buffer fails as it is printed.
        return print_error(std::ferror(stdout) != 0 ? unwritable_output : error.what(), 1);
    }
}

}  // namespace tafoni::cli
