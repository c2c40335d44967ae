#include "help.h"

#include <fmt/core.h>

#include <algorithm>

namespace tafoni::cli {
namespace {

constexpr std::size_t page_width = 100;
constexpr std::size_t narrowest_column = 60;

std::string wrapped(std::string_view text, std::size_t indent) {
    const std::size_t room = std::max(page_width - std::min(indent, page_width), narrowest_column);
    std::string lines;
    while (text.size() > room) {
        const std::size_t space = text.rfind(' ', room);
        if (space == std::string_view::npos) break;
        lines += std::string(text.substr(0, space)) + '\n' + std::string(indent, ' ');
        text.remove_prefix(space + 1);
    }
    return lines.append(text);
}

std::string row_text(const Row& row, std::size_t term_width) {
    return fmt::format("  {:<{}}  {}\n", row.term, term_width, wrapped(row.text, term_width + 4));
}

std::string term_of(const Option& option) {
    std::string term = "--" + option.name;
    if (option.letter != 0) term = fmt::format("-{}, {}", option.letter, term);
    if (option.negatable) term += ", --no-" + option.name;
    return option.placeholder.empty() ? term : term + " " + option.placeholder;
}

std::string options_text(std::span<const Option> options) {
    std::size_t width = 0;
    for (const Option& option : options) width = std::max(width, term_of(option).size());
    std::string text;
    std::string_view section;
    for (const Option& option : options) {
        if (option.section != section) text += fmt::format("\n{}:\n", option.section);
        section = option.section;
        text += row_text({term_of(option), option.help}, width);
    }
    return text;
}

/// "tafoni" and whichever of the rest are not empty.
std::string command_line(std::string_view command, std::string_view arguments) {
    std::string line = "tafoni";
    for (const std::string_view part : {command, arguments}) {
        if (!part.empty()) line += fmt::format(" {}", part);
    }
    return line;
}

}  // namespace

std::string rows_text(std::span<const Row> rows) {
    std::size_t width = 0;
    for (const Row& row : rows) width = std::max(width, row.term.size());
    std::string text;
    for (const Row& row : rows) text += row_text(row, width);
    return text;
}

std::string help_text(const HelpPage& page) {
    constexpr std::size_t effect_indent = 6;
    std::string text = "Examples:\n";
    for (const Example& example : page.examples) {
        text += fmt::format("  {}\n{:{}}{}\n", command_line(page.command, example.arguments), "",
                            effect_indent, wrapped(example.effect, effect_indent));
    }
    text += fmt::format("\nUsage: {} [flags]\n{}\n", command_line(page.command, page.operands),
                        wrapped(page.summary, 0));
    return text + options_text(page.options);
}

}  // namespace tafoni::cli
