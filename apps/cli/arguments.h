// Parses a command's arguments into options and operands. Only arguments.cpp includes CLI11, which is slow to
// compile.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tafoni::cli {

/// Unparsed command-line arguments, as in argv. Each is called a word.
using CommandLine = std::span<const std::string>;

/// The declaration of a flag. A flag that takes no value is a switch.
struct Option {
    std::string name;         ///< Without the dashes.
    std::string placeholder;  ///< Stands for the value in help. Empty for a switch.
    std::string help;
    std::string section = "Flags";  ///< The heading under which help lists it.
    char letter = 0;                ///< The short form, as in -o. 0 if there is none.
    bool negatable = false;         ///< A switch that --no-NAME turns off.
};

/// One use of a flag on the command line.
struct GivenOption {
    std::string name;
    std::string value;  ///< For a switch, "true" or "false".
};

struct Arguments {
    std::vector<GivenOption> options;   ///< In the order given.
    std::vector<std::string> operands;  ///< The arguments that are neither flags nor their values.

    [[nodiscard]] bool has(std::string_view name) const { return last(name).has_value(); }
    /// The value of the flag's last use, if it was given.
    [[nodiscard]] std::optional<std::string> last(std::string_view name) const;

    /// Throws if there are more than `max_count` operands.
    void limit_operands(std::size_t max_count) const;
};

/// Throws an Error of kind `bad_value` for an unknown flag or a missing value.
Arguments parse_arguments(std::span<const Option> options, CommandLine words);

}  // namespace tafoni::cli
