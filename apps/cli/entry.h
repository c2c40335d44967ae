// The shared body of `main` for the command line and the viewer.
#pragma once

#include "arguments.h"

#include <functional>

namespace tafoni::cli {

/// Calls `work` with the arguments after the program's name, prints any exception, and returns the exit
/// status.
int enter(int argc, char** argv, const std::function<void(CommandLine)>& work);

/// For messages whose loss must not raise another error.
void print_to_stderr(std::string_view text) noexcept;

}  // namespace tafoni::cli
