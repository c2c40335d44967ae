#pragma once

#include <tafoni/core/context.h>
#include <tafoni/core/parameters.h>
#include <tafoni/output/remark.h>

namespace tafoni {

/// Decodes each input that has a path and no value yet, and records its hash. Paths and outlines are put
/// where they lie on the map of a pile's ground. Throws an Error of kind `bad_input` if a file is missing,
/// cannot be understood, or does not match the hash it already has, and of kind `bad_value` if the inputs
/// together would not fit the context's memory budget.
void read_inputs(Parameters& parameters, const RemarkListener& remark = {}, const Context& context = {});

}  // namespace tafoni
