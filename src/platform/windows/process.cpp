#include "platform/process.h"

#include "platform/utf8.h"
#include "platform/windows/win32.h"

#include <fcntl.h>
#include <io.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

#ifdef __MINGW32__
// Windows' shells leave *.tif for the program to expand, which this asks of its start-up code.
extern "C" {
int _dowildcard = 1;
}
#endif

namespace tafoni::platform {
namespace {

/// Never destroyed, since Windows calls `on_interrupt` on a thread of its own, even as the process exits.
std::stop_source& interrupt_source() {
    static auto* const source = new std::stop_source;
    return *source;
}

BOOL WINAPI on_interrupt(DWORD event) {
    static const auto deadline = std::chrono::steady_clock::now() + grace_period;
    if (std::chrono::steady_clock::now() > deadline) std::_Exit(interrupted_status);
    interrupt_source().request_stop();
    // When the console closes, returning would end the process before it has cleaned up.
    if (event == CTRL_CLOSE_EVENT) Sleep(INFINITE);
    return TRUE;
}

/// Quotes a word so that the new program's start-up code reads it back whole. Backslashes are doubled only
/// before a quote.
std::string quoted_argument(const std::string& word) {
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
        if (letter == '"') quoted.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        quoted += letter;
    }
    return quoted.append(backslashes, '\\') + '"';
}

}  // namespace

// The arguments are UTF-8 already, by program.manifest.
void prepare_process() {
    // So that redirected text has the same bytes as on other systems.
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
}

std::stop_token stop_on_interrupt() {
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    return interrupt_source().get_token();
}

bool stderr_is_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

std::filesystem::path program_beside_this(std::string_view name) {
    return folder_of(nullptr) / path_from_utf8(name) += ".exe";
}

// Windows cannot replace a process, so this one waits, and leaves Ctrl-C to the other.
std::error_code replace_process(std::vector<std::string> command) {
    std::string words;
    for (const std::string& word : command) words += quoted_argument(word) + ' ';
    std::wstring line = path_from_utf8(words).native();
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION process = {};
    if (!CreateProcessW(path_from_utf8(command.front()).c_str(), line.data(), nullptr, nullptr, TRUE, 0,
                        nullptr, nullptr, &startup, &process))
        return last_error();
    SetConsoleCtrlHandler(nullptr, TRUE);
    WaitForSingleObject(process.hProcess, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(process.hProcess, &status);
    std::exit(static_cast<int>(status));
}

}  // namespace tafoni::platform
