// The pipeline shared by `tafoni GENERATOR` and `tafoni make`.
#pragma once

#include "job.h"

namespace tafoni::cli {

/// Runs the job's recipe (a generator and its parameters): reads the input files, generates, writes the
/// outputs and prints the report.
void run(Job job, const Arguments& arguments);

}  // namespace tafoni::cli
