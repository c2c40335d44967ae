// Parameters are declared once: a plain struct whose member initialisers are the defaults, and a static
// `schema()` with one `describe` a member. Flags, recipes, validation and help are loops over that table.
#pragma once

#include <tafoni/core/bounds.h>
#include <tafoni/core/value_type.h>

#include <functional>
#include <initializer_list>
#include <limits>
#include <string_view>
#include <utility>
#include <vector>

namespace tafoni {

/// `lat_lon` is for a vector: a place on a globe, in degrees.
enum class Unit { none, metres, lat_lon };

/// Optional parameters that settle the same thing, so that at most `most` of one `name` may have a value.
struct Alternatives {
    std::string_view name;
    int most = 1;
};

/// A word that may be typed for a number.
struct NamedValue {
    std::string_view name;
    double value = 0;
};

/// One word that stands for a group or for an element of a list, such as "star:2".
struct Shorthand {
    /// The name and the text of each part that a word sets.
    using Parts = std::vector<std::pair<std::string_view, std::string>>;

    std::string_view form;  ///< For help, such as "NAME[:WEIGHT]".
    /// Throws an Error of kind `bad_value` for a word that it cannot read.
    Parts (*expand)(std::string_view word) = nullptr;
};

/// What a person needs to know of a parameter.
struct Description {
    std::string_view name;  ///< Lower case with hyphens.
    std::string_view help;
    Unit unit = Unit::none;
    /// Of the number, or of each component.
    Range limits = {std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max()};
    /// One number may stand for both ends of a range.
    bool single = false;
    /// The names of an enumeration's values, in order.
    std::vector<std::string_view> choices;
    std::vector<NamedValue> named_values;
    /// The flag of a nested parameter that deserves one. Top-level parameters use their name by default.
    std::string_view flag;
    Shorthand shorthand;
    Alternatives alternatives;
    /// The recipe revision that added the parameter, and the value that older recipes imply.
    int since = 1;
    std::string_view implied;
};

/// A description bound to a member of a struct.
struct Parameter : Description {
    const ValueType* type = nullptr;
    /// From the struct's address to the member's.
    std::function<void*(void*)> member;
    /// The heading it stands under in help and in panels.
    std::string_view section;
};

struct Schema {
    std::vector<Parameter> parameters;
};

template <class Owner, class T>
Parameter describe(T Owner::*member, Description description) {
    return {std::move(description), &value_type<T>,
            [member](void* owner) -> void* { return &(static_cast<Owner*>(owner)->*member); }};
}

/// The parameters of a member struct as if they were the owner's own, under the heading `title` unless they
/// have one.
template <class Owner, Described T>
Schema section(T Owner::*member, std::string_view title) {
    Schema schema = T::schema();
    for (Parameter& parameter : schema.parameters) {
        if (parameter.section.empty()) parameter.section = title;
        parameter.member = [member, inner = parameter.member](void* owner) {
            return inner(&(static_cast<Owner*>(owner)->*member));
        };
    }
    return schema;
}

Schema join(std::initializer_list<Schema> sections);

/// Throws an Error of kind `bad_value` for the first parameter of `object` that is outside its limits.
void validate(const Schema& schema, const void* object);

template <Described T>
void validate(const T& params) {
    validate(T::schema(), &params);
}

}  // namespace tafoni
