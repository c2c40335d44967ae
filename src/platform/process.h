// What the command line and the viewer need of the operating system: signals, the terminal, other programs.
#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <system_error>
#include <vector>

namespace tafoni::platform {

/// The exit status after an interrupt: 128 plus SIGINT, as shells report it.
inline constexpr int interrupted_status = 130;

/// Returns a token whose stop is requested by Ctrl-C, SIGTERM or a closed terminal. A later signal ends the
/// process at once. Call this once, before any other thread starts.
std::stop_token stop_on_interrupt();

/// Makes a write past the user's file size limit fail as on a full disk, instead of ending the process.
void ignore_file_size_signal();

/// Whether stderr is a terminal that understands escape sequences.
bool stderr_is_terminal();

/// The folder of this program's executable. Empty if the system does not say.
std::filesystem::path executable_folder();

/// Replaces this process with `command`, searching the PATH for a bare name. Returns only on failure.
std::error_code replace_process(std::vector<std::string> command);

}  // namespace tafoni::platform
