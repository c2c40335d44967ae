// What the command line and the viewer need of the operating system: signals, the terminal, other programs.
#pragma once

#include <chrono>
#include <filesystem>
#include <stop_token>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace tafoni::platform {

/// The exit status after an interrupt: 128 plus SIGINT, as shells report it.
inline constexpr int interrupted_status = 130;

/// Supervisors such as `timeout` interrupt twice in a row. A repeat this soon does not skip the clean-up.
inline constexpr std::chrono::seconds grace_period(1);

/// Sets up what a program's output needs. Call this first.
void prepare_process();

/// Returns a token whose stop is requested by Ctrl-C, SIGTERM or a closed terminal. A later signal ends the
/// process at once. Call this once, before any other thread starts.
std::stop_token stop_on_interrupt();

/// Whether stderr is a terminal, on which a line can be drawn again.
bool stderr_is_terminal();

/// The program of that name in this one's folder. The name stays bare if the system does not tell the folder.
std::filesystem::path program_beside_this(std::string_view name);

/// Replaces this process with `command`, searching the PATH for a bare name. Returns only on failure.
std::error_code replace_process(std::vector<std::string> command);

}  // namespace tafoni::platform
