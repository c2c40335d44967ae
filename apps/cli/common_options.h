// The flags that belong to no generator.
#pragma once

#include <tafoni/core/context.h>

#include "arguments.h"

#include <vector>

namespace tafoni::cli {

Option help_option();
Option json_option();

/// Those of every command that makes something of a recipe.
std::vector<Option> recipe_options();

/// Those of every command that writes it to files.
std::vector<Option> run_options();

/// As --threads and --memory ask.
Context context_from(const Arguments& arguments);

}  // namespace tafoni::cli
