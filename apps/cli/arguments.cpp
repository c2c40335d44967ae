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

/// Throws if a flag that needs a value has none. CLI11 would take the next word as the value even if it is
/// another flag. A word with a single dash, such as "-5km", is a valid value, except for "-o".
void reject_missing_values(std::span<const Option> options, CommandLine words) {
    for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
        const bool has_value_after =
            i + 1 < words.size() && !words[i + 1].starts_with("--") && words[i + 1] != "-o";
        for (const Option& option : options) {
            if (option.placeholder.empty()) continue;
            const std::string flag = "--" + option.name;
            const bool is_this_flag = words[i] == flag || words[i] == std::string{'-', option.letter};
            if ((is_this_flag && !has_value_after) || words[i] == flag + "=") {
                fail(ErrorKind::bad_value, "{0} needs a value: {0} {1}.", is_this_flag ? words[i] : flag,
                     option.placeholder);
            }
        }
    }
}

void run_parser(CLI::App& app, CommandLine words) {
    try {
        // CLI11 takes the words in reverse order.
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
        fail(ErrorKind::bad_value, "{}. See --help.", error.what());
    }
}

/// Operands are taken from the words that CLI11 left over, since it would split a file named "[a,b]" as a
/// list.
std::vector<std::string> operands_among(const std::vector<std::string>& leftovers,
                                        std::span<const Option> options) {
    const auto flags_end = std::find(leftovers.begin(), leftovers.end(), "--");
    std::vector<std::string> operands(leftovers.begin(), flags_end);
    for (const std::string& word : operands) {
        if (word.starts_with('-')) reject_unknown(word, options);
    }
    if (flags_end != leftovers.end()) operands.insert(operands.end(), flags_end + 1, leftovers.end());
    return operands;
}

}  // namespace

std::optional<std::string> Arguments::last(std::string_view name) const {
    const auto found = std::find_if(options.rbegin(), options.rend(),
                                    [name](const GivenOption& option) { return option.name == name; });
    return found == options.rend() ? std::nullopt : std::optional(found->value);
}

void Arguments::limit_operands(std::size_t max_count) const {
    if (operands.size() <= max_count) return;
    fail(ErrorKind::bad_value,
         "Unexpected argument '{}'. Outputs follow -o, and a value with spaces needs quotes.",
         operands[max_count]);
}

Arguments parse_arguments(std::span<const Option> options, CommandLine words) {
    CLI::App app;
    app.set_help_flag();
    app.allow_extras();
    std::map<const CLI::Option*, const Option*> declared;
    for (const Option& option : options) declared[declare(app, option)] = &option;
    reject_missing_values(options, words);
    run_parser(app, words);

    Arguments arguments = {.operands = operands_among(app.remaining(), options)};
    // CLI11 groups the values by flag. Count each flag's uses to put them back in the order given.
    std::map<const CLI::Option*, std::size_t> values_read;
    for (const CLI::Option* parsed : app.parse_order()) {
        const Option& option = *declared.at(parsed);
        const std::string& value = parsed->results().at(values_read[parsed]++);
        if (option.placeholder.empty() && !option.negatable && value != "true") {
            fail(ErrorKind::bad_value, "--{} takes no value. Give it alone, or leave it out.", option.name);
        }
        arguments.options.push_back({option.name, value});
    }
    return arguments;
}

}  // namespace tafoni::cli
