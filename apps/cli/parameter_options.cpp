#include "parameter_options.h"

#include "core/fail.h"
#include "core/text.h"
#include "core/values.h"
#include "recipe/flags.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace tafoni::cli {
namespace {

/// The placeholder for a flag's value in help, such as "LENGTH". Some parameters define a shorthand: a custom
/// syntax in which one argument sets several nested values. Its `form` is then the placeholder.
std::string_view placeholder_of(const Parameter& parameter) {
    const bool is_length = parameter.unit == Unit::metres;
    switch (parameter.type->kind) {
        case Kind::integer:
            return "N";
        case Kind::real:
            return is_length ? "LENGTH" : "NUMBER";
        case Kind::seed:
            return "SEED";
        case Kind::text:
            return parameter.shorthand.form.empty() ? "NAME" : parameter.shorthand.form;
        case Kind::choice:
            return "NAME";
        case Kind::color:
            return "#RRGGBB";
        case Kind::vector:
            if (parameter.unit == Unit::lat_lon) return "LAT,LON";
            return parameter.type->components == 2 ? "X,Z" : "X,Y,Z";
        case Kind::range:
            // `single` means that one number may stand for the range.
            if (parameter.single) return is_length ? "LENGTH|LOW..HIGH" : "NUMBER|LOW..HIGH";
            return "LOW..HIGH";
        case Kind::ratio:
            return "A:B:C";
        case Kind::series:
            return "N[,N...]";
        case Kind::extent:
            if (parameter.type->components == 3) return "LENGTH|XxZ|XxYxZ";
            return is_length ? "LENGTH|WxH" : "N|WxH";
        case Kind::input:
            return "FILE";
        default:
            return parameter.shorthand.form;
    }
}

/// Formats a limit with a short exponent, as in 1e9.
std::string limit_text(double limit) {
    const std::string text = fmt::format("{:.7g}", limit);
    const std::size_t mark = text.find('e');
    return mark == std::string::npos
               ? text
               : fmt::format("{}e{}", text.substr(0, mark), std::stoi(text.substr(mark + 1)));
}

/// Describes the allowed values, as in "0.05 to 3", "at least 1 m" or "metres". Empty if any will do.
std::string allowed_values(const Parameter& parameter) {
    if (!parameter.choices.empty()) return list_text(parameter.choices);
    const Range limits = parameter.limits;
    const Range unlimited = Description{}.limits;
    const std::string_view unit = parameter.unit == Unit::metres ? " m" : "";
    if (limits == unlimited) return unit.empty() ? "" : "metres";
    if (limits.high == unlimited.high) return fmt::format("at least {}{}", limit_text(limits.low), unit);
    if (limits.low == unlimited.low) return fmt::format("at most {}{}", limit_text(limits.high), unit);
    return fmt::format("{} to {}{}", limit_text(limits.low), limit_text(limits.high), unit);
}

std::string help_for(const Entry& entry) {
    const Parameter& parameter = *entry.parameter;
    if (parameter.shorthand.expand)
        return fmt::format("{}{}", parameter.help, parameter.type->kind == Kind::list ? ". Repeatable" : "");
    const std::string default_text = to_text(parameter, entry.value);
    std::vector<std::string> details = {allowed_values(parameter),
                                        default_text.empty() ? "" : "default " + default_text};
    std::erase(details, "");
    if (details.empty()) return std::string(parameter.help);
    return fmt::format("{} ({})", parameter.help, fmt::join(details, "; "));
}

Setting parse_assignment(std::string_view text) {
    const std::size_t mark = text.find('=');
    if (mark == std::string_view::npos) {
        fail(ErrorKind::bad_value, "--set {0} has no value. Write --set {0}=VALUE.", text);
    }
    return {std::string(text.substr(0, mark)), std::string(text.substr(mark + 1))};
}

}  // namespace

std::vector<Option> parameter_options(const Parameters& defaults) {
    std::vector<Option> options;
    for (const auto& [name, section, entry] : flags_of(defaults)) {
        options.push_back({.name = std::string(name),
                           .placeholder = std::string(placeholder_of(*entry.parameter)),
                           .help = help_for(entry),
                           .section = std::string(section.empty() ? "Parameters" : section),
                           .negatable = entry.parameter->type->kind == Kind::flag});
    }
    return options;
}

std::vector<Setting> settings_in(const Arguments& arguments, const Parameters& defaults) {
    const std::vector<Flag> flags = flags_of(defaults);
    std::vector<Setting> settings;
    // Repeating a list's shorthand adds to the list, so each flag's uses are counted.
    std::map<std::string, int> uses;
    for (const GivenOption& given : arguments.options) {
        const auto flag = std::find_if(flags.begin(), flags.end(),
                                       [&](const Flag& known) { return known.name == given.name; });
        if (flag != flags.end() && flag->entry.parameter->shorthand.expand) {
            add_shorthand(settings, flag->entry, given.value, uses[given.name]++);
        } else if (flag != flags.end()) {
            // Checked here, so that an error names the flag as it was typed.
            settings.push_back(
                {flag->entry.path, checked_value(*flag->entry.parameter, given.value, "--" + given.name)});
        } else if (given.name == "set") {
            settings.push_back(parse_assignment(given.value));
        }
    }
    return settings;
}

}  // namespace tafoni::cli
