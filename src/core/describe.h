// Helpers for writing a parameter struct's `schema()`: the table of its members' names, help and limits.
// Command-line flags, recipe files, validation and help are all driven by that table.
#pragma once

#include <tafoni/core/schema.h>

#include "core/codecs.h"

#include <initializer_list>

namespace tafoni {

/// Binds a description (name, help and limits) to a data member.
template <class Owner, class T>
Parameter describe(T Owner::*member, Description description) {
    return {std::move(description), &value_type<T>,
            [member](void* owner) -> void* { return &(static_cast<Owner*>(owner)->*member); }};
}

/// Exposes the parameters of a nested struct as if they were direct members of `Owner`. `title` becomes the
/// heading, in help and in the viewer, of those that have none yet.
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

/// The parameters of several schemas, in order.
Schema join(std::initializer_list<Schema> sections);

}  // namespace tafoni
