// Parameter values and their types at run time, for code that does not know a parameter's C++ type.
#pragma once

#include <tafoni/core/params.h>

#include <typeinfo>
#include <variant>

namespace tafoni {

/// An optional parameter left for the generator to choose. Written "auto".
using Auto = std::monostate;

/// A parameter's value as front ends exchange it. `Kind` says which alternative belongs to which parameter.
using Value = std::variant<Auto, bool, std::int64_t, double, std::string, std::vector<double>>;

/// The category of a parameter's type. Each comment gives what its `Value` holds.
enum class Kind {
    flag,     ///< bool
    integer,  ///< int64
    real,     ///< double
    seed,     ///< string
    text,     ///< string
    choice,   ///< string: one of the description's choices
    color,    ///< string: #rrggbb
    vector,   ///< `components` doubles
    range,    ///< two doubles
    extent,   ///< two doubles, or three for a box
    ratio,    ///< three doubles
    series,   ///< one or more doubles, or any number of pairs
    group,    ///< A nested struct. It has members, but no value of its own.
    list,     ///< int64: the length of a vector of structs. Setting it resets them all to their defaults.
    input,    ///< string: the file's path. Its children are the reading options.
};

/// How to read and write one C++ type of parameter through an untyped pointer.
struct ValueType {
    Kind kind = Kind::group;
    int components = 1;                  ///< 0 for any number of them.
    bool whole = false;                  ///< The numbers are integers.
    bool optional = false;               ///< The value may be `Auto`.
    bool in_pairs = false;               ///< A series holds points.
    const std::type_info* id = nullptr;  ///< The C++ type.

    /// Unchecked access to the member at an address. A choice is exchanged as its index.
    Value (*get)(const void* member) = nullptr;
    void (*set)(void* member, const Value& value) = nullptr;

    /// For groups, lists and inputs only. `children` returns the schema of the nested struct, and `child` its
    /// address. For a list, `index` selects the element, and an index equal to the length appends one.
    const Schema& (*children)() = nullptr;
    void* (*child)(void* member, std::size_t index) = nullptr;

    InputFile* (*file)(void* member) = nullptr;  ///< For inputs: the member's `file`.
};

}  // namespace tafoni
