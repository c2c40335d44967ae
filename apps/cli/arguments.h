// From a command's words to its options and operands. Only arguments.cpp sees CLI11, which is slow to
// compile.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tafoni::cli {

using Words = std::span<const std::string>;

struct Option {
    std::string name;         ///< Without the dashes.
    std::string placeholder;  ///< Stands for its value in help. Empty for a switch.
    std::string help;
    std::string section = "Flags";
    char letter = 0;
    bool negatable = false;  ///< A switch that --no-NAME turns off.
};

struct GivenOption {
    std::string name;
    std::string value;  ///< For a switch, "true" or "false".
};

struct Arguments {
    std::vector<GivenOption> options;  ///< In the order given.
    std::vector<std::string> operands;

    [[nodiscard]] bool has(std::string_view name) const { return last(name).has_value(); }
    [[nodiscard]] std::optional<std::string> last(std::string_view name) const;

    /// Throws if there are more than `most` operands.
    void limit_operands(std::size_t most) const;
};

/// Throws an Error of kind `bad_value` for an unknown flag or a missing value.
Arguments parse_arguments(std::span<const Option> options, Words words);

}  // namespace tafoni::cli
