// The layout of help pages and other lists.
#pragma once

#include <tafoni/recipe/catalogue.h>

#include "arguments.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tafoni::cli {

struct Row {
    std::string term;
    std::string text;
};

/// Two indented columns, the second wrapped.
std::string rows_text(std::span<const Row> rows);

struct HelpPage {
    std::string_view command;
    std::string operands;
    std::string_view summary;
    std::vector<Example> examples;
    std::vector<Option> options;
};

/// Examples first, then the usage, then the options by section.
std::string help_text(const HelpPage& page);

}  // namespace tafoni::cli
