#include "recipe/flags.h"

#include "core/parameter_tools.h"

#include <fmt/core.h>

#include <algorithm>

namespace tafoni {

std::vector<Flag> flags_of(const Parameters& parameters) {
    std::vector<Flag> flags;
    const Parameter* top = nullptr;
    for (const Entry& entry : parameters.entries()) {
        const Parameter& parameter = *entry.parameter;
        const bool nested = top && entry.path != parameter.name;
        if (!nested) top = &parameter;
        const bool has_parts = parameter.type->kind == Kind::group || top->type->kind == Kind::list;
        if (has_parts && (nested || !parameter.shorthand.expand)) continue;
        if (!parameter.flag.empty()) {
            flags.push_back({parameter.flag, top->section, entry});
        } else if (!nested) {
            flags.push_back({parameter.name, top->section, entry});
        }
    }
    return flags;
}

void add_shorthand(std::vector<Setting>& settings, const Entry& entry, const std::string& word, int use) {
    if (use == 0 || entry.parameter->type->kind != Kind::list) return settings.push_back({entry.path, word});
    std::ranges::move(spelled_out(*entry.parameter, fmt::format("{}.{}", entry.path, use), word),
                      std::back_inserter(settings));
}

}  // namespace tafoni
