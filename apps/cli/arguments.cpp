#include "arguments.h"

#include "core/fail.h"
#include "core/text.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <map>

namespace tafoni::cli {
namespace {

CLI::Option* declare(CLI::App& app, const Option& option) {
    std::string names = "--" + option.name;
    if (option.letter != 0) names += fmt::format(",-{}", option.letter);
    if (option.negatable) names += fmt::format(",!--no-{}", option.name);
    CLI::Option* declared = option.placeholder.empty() ? app.add_flag(names) : app.add_option(names);
    return declared->take_all();
}

[[noreturn]] void reject_unknown(std::string_view word, std::span<const Option> options) {
    std::vector<std::string_view> names;
    for (const Option& option : options) names.push_back(option.name);
    const std::string_view flag = word.substr(0, word.find('='));
    const std::string_view name = flag.substr(std::min(flag.find_first_not_of('-'), flag.size()));
    if (const auto nearest = nearest_name(name, names)) {
        fail(ErrorKind::bad_value, "Unknown flag '{}'. Did you mean '--{}'?", flag, *nearest);
    }
    fail(ErrorKind::bad_value, "Unknown flag '{}'. --help lists them all.", flag);
}

/// CLI11 takes the next word as a value whatever it is. That suits "-5km", but not another flag.
void check_values_are_there(std::span<const Option> options, Words words) {
    for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
        const bool followed = i + 1 < words.size() && !words[i + 1].starts_with("--") && words[i + 1] != "-o";
        for (const Option& option : options) {
            if (option.placeholder.empty()) continue;
            const std::string flag = "--" + option.name;
            const bool named = words[i] == flag || words[i] == std::string{'-', option.letter};
            if ((named && !followed) || words[i] == flag + "=") {
                fail(ErrorKind::bad_value, "{0} needs a value: {0} {1}.", named ? words[i] : flag,
                     option.placeholder);
            }
        }
    }
}

void run_parser(CLI::App& app, Words words) {
    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
        fail(ErrorKind::bad_value, "{}. See --help.", error.what());
    }
}

/// Operands are taken from what the parser left, since it would split a file named "[a,b]" as a list.
std::vector<std::string> operands_among(const std::vector<std::string>& left,
                                        std::span<const Option> options) {
    const auto flags_end = std::find(left.begin(), left.end(), "--");
    std::vector<std::string> operands(left.begin(), flags_end);
    for (const std::string& word : operands) {
        if (word.starts_with('-')) reject_unknown(word, options);
    }
    if (flags_end != left.end()) operands.insert(operands.end(), flags_end + 1, left.end());
    return operands;
}

}  // namespace

std::optional<std::string> Arguments::last(std::string_view name) const {
    const auto found = std::find_if(options.rbegin(), options.rend(),
                                    [name](const GivenOption& option) { return option.name == name; });
    return found == options.rend() ? std::nullopt : std::optional(found->value);
}

void Arguments::limit_operands(std::size_t most) const {
    if (operands.size() <= most) return;
    fail(ErrorKind::bad_value,
         "Unexpected argument '{}'. Outputs follow -o, and a value with spaces needs quotes.",
         operands[most]);
}

Arguments parse_arguments(std::span<const Option> options, Words words) {
    CLI::App app;
    app.set_help_flag();
    app.allow_extras();
    std::map<const CLI::Option*, const Option*> declared;
    for (const Option& option : options) declared[declare(app, option)] = &option;
    check_values_are_there(options, words);
    run_parser(app, words);

    Arguments arguments = {.operands = operands_among(app.remaining(), options)};
    std::map<const CLI::Option*, std::size_t> taken;
    for (const CLI::Option* parsed : app.parse_order()) {
        const Option& option = *declared.at(parsed);
        const std::string& value = parsed->results().at(taken[parsed]++);
        if (option.placeholder.empty() && !option.negatable && value != "true") {
            fail(ErrorKind::bad_value, "--{} takes no value. Give it alone, or leave it out.", option.name);
        }
        arguments.options.push_back({option.name, value});
    }
    return arguments;
}

}  // namespace tafoni::cli
