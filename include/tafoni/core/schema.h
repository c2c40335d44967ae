// Descriptions of parameters at run time: names, help, units and limits, for front ends that list them.
#pragma once

#include <tafoni/core/value_type.h>

#include <functional>
#include <limits>
#include <string_view>
#include <utility>
#include <vector>

namespace tafoni {

/// `lat_lon` is for a vector: a place on a globe, in degrees.
enum class Unit { none, metres, lat_lon };

/// A named set of optional parameters that determine the same quantity. At most `most` of a set may have a
/// value.
struct Alternatives {
    std::string_view name;
    int most = 1;
};

/// A word that may be typed for a number.
struct NamedValue {
    std::string_view name;
    double value = 0;
};

/// A compact syntax that sets several members of a nested struct from one word: "star:2" sets a shape's kind
/// and weight.
struct Shorthand {
    std::string_view form;  ///< For help, such as "NAME[:WEIGHT]".
    /// Throws an Error of kind `bad_value` for a word that it cannot read.
    ShorthandParts (*expand)(std::string_view word) = nullptr;
};

/// A parameter's name, help and limits.
struct Description {
    std::string_view name;  ///< Lower case with hyphens.
    std::string_view help;
    Unit unit = Unit::none;
    /// The allowed range of the number, or of each component.
    Range limits = {std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max()};
    /// For a range: whether a single number N is accepted, meaning N..N.
    bool single = false;
    /// The names of an enumeration's values, in order.
    std::vector<std::string_view> choices;
    std::vector<NamedValue> named_values;
    /// The command-line flag. Nested parameters have none by default, and top-level ones use their name.
    std::string_view flag;
    Shorthand shorthand;
    Alternatives alternatives;
    /// `since` is the version of the recipe file format that added the parameter. When an older recipe is
    /// loaded, the parameter is set to `implied`, which keeps the old behaviour.
    int since = 1;
    std::string_view implied;
};

/// A description bound to a member of a struct.
struct Parameter : Description {
    const ValueType* type = nullptr;
    /// Maps the struct's address to the member's.
    std::function<void*(void*)> member;
    /// The heading it stands under in help and in panels.
    std::string_view section;
};

struct Schema {
    std::vector<Parameter> parameters;
};

}  // namespace tafoni
