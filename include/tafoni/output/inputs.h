// Loads the input files (heightmaps, outlines, meshes, images) that a generator's parameters name.
#pragma once

#include <tafoni/core/context.h>
#include <tafoni/core/parameters.h>
#include <tafoni/output/remark.h>

namespace tafoni {

/// Decodes each file parameter that has a path but no data yet, and records the file's hash. For a rock pile
/// on a georeferenced heightmap, it also aligns the pile's polyline and outline with that heightmap.
///
/// Throws an Error of kind `bad_input` if a file is missing, is unreadable or differs from its recorded hash,
/// and of kind `bad_value` if the files together exceed the context's memory budget.
void read_inputs(Parameters& parameters, const RemarkListener& remark = {}, const Context& context = {});

}  // namespace tafoni
