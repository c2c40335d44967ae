// One parameter's value: from what a person typed or a front end passed, to what the member holds.
#pragma once

#include <tafoni/core/schema.h>

#include <string_view>

namespace tafoni {

/// `given` as the alternative that the parameter's kind calls for, within its limits. Otherwise throws an
/// Error of kind `bad_value` that names `path` and shows how to write one.
Value checked_value(const Parameter& parameter, const Value& given, std::string_view path);

Value read_member(const Parameter& parameter, const void* member);

/// `value` must come from `checked_value`.
void write_member(const Parameter& parameter, void* member, const Value& value);

}  // namespace tafoni
