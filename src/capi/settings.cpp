#include "capi/settings.h"

#include "capi/guard.h"
#include "core/text.h"
#include "recipe/flags.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace tafoni::capi {
namespace {

/// A parameter, and the index of the parameter set that holds it.
struct NamedParameter {
    std::size_t set_index;
    Entry entry;
};

/// A lookup table from names[i] to parameters[i]. The names are the command-line flags and the top-level
/// parameter names of all the sets. If two are equal, the first wins.
struct ParameterNames {
    explicit ParameterNames(std::span<Parameters* const> parameter_sets) {
        for (std::size_t set_index = 0; set_index < parameter_sets.size(); ++set_index) {
            for (const Flag& flag : flags_of(*parameter_sets[set_index]))
                add(flag.name, {set_index, flag.entry});
            for (const Parameter& parameter : parameter_sets[set_index]->schema().parameters)
                add(parameter.name, {set_index, {std::string(parameter.name), &parameter}});
        }
    }

    void add(std::string_view name, NamedParameter parameter) {
        if (std::ranges::count(names, name) > 0) return;
        names.push_back(name);
        parameters.push_back(std::move(parameter));
    }

    std::vector<std::string_view> names;
    std::vector<NamedParameter> parameters;
};

Value value_in(const tafoni_setting& setting) {
    if (setting.text) return std::string(setting.text);
    if (setting.count == 0)
        fail(ErrorKind::bad_value, "{} has no value. Give text or numbers.", setting.name);
    const std::span numbers = required(setting.numbers, setting.count, "numbers");
    // A single whole number is passed as an integer, so that it can also be a seed. Doubles are exact up to
    // 2^53. -0 stays a double, to keep its sign.
    const double first = numbers.front();
    const bool is_whole =
        first == std::floor(first) && std::abs(first) <= 0x1p53 && !(first == 0 && std::signbit(first));
    if (numbers.size() == 1 && is_whole) return static_cast<std::int64_t>(first);
    return std::vector(numbers.begin(), numbers.end());
}

}  // namespace

void apply_settings(std::span<Parameters* const> parameter_sets, const tafoni_setting* settings,
                    std::size_t count) {
    const ParameterNames known(parameter_sets);
    std::vector<std::vector<Setting>> settings_by_set(parameter_sets.size());
    std::map<std::string, int> shorthand_uses;
    for (const tafoni_setting& setting : required(settings, count, "settings")) {
        const std::string_view name = required(setting.name, "name");
        const std::string_view first_component = name.substr(0, name.find('.'));
        const auto& [set_index, entry] = known.parameters[choose(first_component, known.names, "parameter")];
        // A shorthand is one string that expands to several nested settings. Repeating a list's shorthand
        // adds to the list, so its uses are counted.
        if (first_component == name && setting.text && entry.parameter->shorthand.expand) {
            add_shorthand(settings_by_set[set_index], entry, setting.text, shorthand_uses[entry.path]++);
        } else {
            settings_by_set[set_index].push_back(
                {entry.path + std::string(name.substr(first_component.size())), value_in(setting)});
        }
    }
    // Apply to copies first, so that a failure changes nothing.
    std::vector<Parameters> changed;
    for (std::size_t set_index = 0; set_index < parameter_sets.size(); ++set_index)
        changed.emplace_back(*parameter_sets[set_index]).apply(settings_by_set[set_index]);
    for (std::size_t set_index = 0; set_index < parameter_sets.size(); ++set_index)
        *parameter_sets[set_index] = std::move(changed[set_index]);
}

}  // namespace tafoni::capi
