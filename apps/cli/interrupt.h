#pragma once

#include <stop_token>

namespace tafoni::cli {

/// 128 plus SIGINT, as shells report it.
inline constexpr int interrupted_status = 130;

/// A token that Ctrl-C, SIGTERM or a closed terminal stops. A later signal ends the process there and then.
/// Call it once, before any other thread starts.
std::stop_token stop_on_interrupt();

}  // namespace tafoni::cli
