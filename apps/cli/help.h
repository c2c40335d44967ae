// Formats help pages and two-column lists.
#pragma once

#include <tafoni/recipe/catalogue.h>

#include "arguments.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tafoni::cli {

struct HelpRow {
    std::string term;  ///< The left column.
    std::string text;  ///< The right column.
};

/// Formats two indented columns, and wraps the second.
std::string rows_text(std::span<const HelpRow> rows);

struct HelpPage {
    std::string_view command;
    std::string operands;  ///< Their placeholders in the usage line, such as "FILE...".
    std::string_view summary;
    std::vector<Example> examples;
    std::vector<Option> options;
};

/// Examples first, then the usage, then the options by section.
std::string help_text(const HelpPage& page);

}  // namespace tafoni::cli
