// Parses, checks and stores the value of one parameter. A user or front end supplies a `Value` (text such as
// "4km", a number, or a list of numbers), which is converted to the type of the struct member.
#pragma once

#include <tafoni/core/schema.h>

#include <string_view>

namespace tafoni {

/// Converts `given` to the type of `Value` that the parameter's kind calls for, and checks its limits. On
/// failure, throws an Error of kind `bad_value` that names `path` and shows how to write a value.
Value checked_value(const Parameter& parameter, const Value& given, std::string_view path);

/// The member's value. An enumeration is given by its name.
Value read_member(const Parameter& parameter, const void* member);

/// `value` must come from `checked_value`.
void write_member(const Parameter& parameter, void* member, const Value& value);

}  // namespace tafoni
