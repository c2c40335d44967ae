// Common ground for the structs that hold a generator's parameters. Each has a static `schema()`, a table of
// its members' names, types and limits, which `validate` checks it against. docs/parameters.md gives each
// parameter's meaning, default and limits.
#pragma once

#include <tafoni/core/bounds.h>
#include <tafoni/core/color.h>
#include <tafoni/core/input.h>
#include <tafoni/core/random.h>

#include <glm/vec2.hpp>

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tafoni {

/// Describes a struct's members to front ends. Only code that lists parameters needs tafoni/core/schema.h.
struct Schema;

/// A shorthand is one word that sets several parameters. This is its expansion into (name, value) pairs:
/// "star:2" gives the kind "star" and the weight "2".
using ShorthandParts = std::vector<std::pair<std::string, std::string>>;

/// A struct of parameters: its member initialisers are the defaults, and its `schema()` describes them.
template <class T>
concept Described = requires {
    { T::schema() } -> std::same_as<const Schema&>;
};

/// Throws an Error of kind `bad_value` for the first parameter of `object` that is outside its limits.
void validate(const Schema& schema, const void* object);

template <Described T>
void validate(const T& params) {
    validate(T::schema(), &params);
}

}  // namespace tafoni
