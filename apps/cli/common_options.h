// The command-line flags that several commands share, as opposed to those that set a generator's parameters.
#pragma once

#include <tafoni/core/context.h>

#include "arguments.h"

#include <vector>

namespace tafoni::cli {

Option help_option();
Option json_option();

/// The flags of every command that runs a generator: --preset, --set, --threads, --memory and --quiet.
std::vector<Option> recipe_options();

/// The flags of the commands that save a generator's outputs. They include `recipe_options`.
std::vector<Option> run_options();

/// A context with the limits given by --threads and --memory.
Context context_from(const Arguments& arguments);

}  // namespace tafoni::cli
