#include "help.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

namespace tafoni::cli {
namespace {

/// These two are in characters. Text is never wrapped more narrowly than `narrowest_column`.
constexpr std::size_t page_width = 100;
constexpr std::size_t narrowest_column = 60;

/// Wraps text that starts at column `indent`, and indents the following lines to match.
std::string wrapped(std::string_view text, std::size_t indent) {
    const std::size_t line_width = std::max(page_width - std::min(indent, page_width), narrowest_column);
    std::string lines;
    while (text.size() > line_width) {
        const std::size_t space = text.rfind(' ', line_width);
        if (space == std::string_view::npos) break;
        lines += std::string(text.substr(0, space)) + '\n' + std::string(indent, ' ');
        text.remove_prefix(space + 1);
    }
    return lines.append(text);
}

std::string row_text(const HelpRow& row, std::size_t term_width) {
    assert(row.term.size() <= term_width);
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

/// Joins "tafoni", the command and its arguments, skipping any that is empty.
std::string command_line(std::string_view command, std::string_view arguments) {
    std::string line = "tafoni";
    for (const std::string_view part : {command, arguments}) {
        if (!part.empty()) line += fmt::format(" {}", part);
    }
    return line;
}

}  // namespace

std::string rows_text(std::span<const HelpRow> rows) {
    std::size_t width = 0;
    for (const HelpRow& row : rows) width = std::max(width, row.term.size());
    std::string text;
    for (const HelpRow& row : rows) text += row_text(row, width);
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
