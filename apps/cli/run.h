// What a generator's command and `make` share.
#pragma once

#include "job.h"

namespace tafoni::cli {

/// Reads the inputs, generates, writes the outputs and prints the report.
void run(Job job, const Arguments& arguments);

}  // namespace tafoni::cli
