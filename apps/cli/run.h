// What a generator's command and `make` share.
#pragma once

#include <tafoni/recipe/recipe.h>

#include "arguments.h"

#include <string>
#include <vector>

namespace tafoni::cli {

struct Job {
    Recipe recipe;
    /// Where the recipe came from, if it is all that the job was told. It is then to blame for a wrong value.
    std::string sole_source;
    std::vector<std::string> remarks;
};

/// Reads the inputs, generates, writes the outputs and prints the report.
void run(Job job, const Arguments& arguments);

}  // namespace tafoni::cli
