#include "recipe/flags.h"

#include "core/parameter_tools.h"

#include <fmt/format.h>

#include <algorithm>

namespace tafoni {

std::vector<Flag> flags_of(const Parameters& parameters) {
    std::vector<Flag> flags;
    // Entries come depth first, so `top_level` is the current entry's top-level ancestor, or the entry
    // itself.
    const Parameter* top_level = nullptr;
    for (const Entry& entry : parameters.entries()) {
        const Parameter& parameter = *entry.parameter;
        const bool nested = top_level && entry.path != parameter.name;
        if (!nested) top_level = &parameter;
        // Structs and lists get a flag only at the top level, and only with a shorthand. Members of list
        // elements never do.
        const bool is_struct_or_in_list =
            parameter.type->kind == Kind::group || top_level->type->kind == Kind::list;
        if (is_struct_or_in_list && (nested || !parameter.shorthand.expand)) continue;
        if (!parameter.flag.empty()) {
            flags.push_back({parameter.flag, top_level->section, entry});
        } else if (!nested) {
            flags.push_back({parameter.name, top_level->section, entry});
        }
    }
    return flags;
}

void add_shorthand(std::vector<Setting>& settings, const Entry& entry, const std::string& word,
                   int occurrence) {
    if (occurrence == 0 || entry.parameter->type->kind != Kind::list)
        return settings.push_back({entry.path, word});
    std::ranges::move(expand_shorthand(*entry.parameter, fmt::format("{}.{}", entry.path, occurrence), word),
                      std::back_inserter(settings));
}

}  // namespace tafoni
