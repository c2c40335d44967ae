// Parses delimited text (CSV, TSV and the like) as spreadsheets and data tools save it.
#pragma once

#include "io/read_state.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tafoni::io {

struct TableRow {
    std::size_t line = 0;                  ///< Counted from 1.
    std::vector<std::string_view> fields;  ///< Views of the text, without quotes and padding.
};

struct TextTable {
    char delimiter = ',';
    std::vector<TableRow> rows;
};

/// Splits text at tabs, semicolons, bars, commas or runs of spaces, whichever most lines have. Blank lines
/// are dropped, and a quoted field may hold line breaks. The table's memory counts against the budget.
TextTable split_table(std::string_view text, ReadState& state);

/// Whether the row opens with a label such as "Total" or "Mean".
bool is_labelled_summary(const TableRow& row);

/// Detects whether a table writes 1,234.5 or 1.234,5, and parses its numbers accordingly.
class NumberStyle {
public:
    /// Rejects a table whose decimal mark is ambiguous.
    NumberStyle(const TextTable& table, const Context& context);

    /// Returns NaN for an empty field or a word such as NA, and nothing for other text that is not a number.
    [[nodiscard]] std::optional<double> read(std::string_view field) const;

    /// A note for the user if the decimal mark was guessed, and otherwise empty.
    [[nodiscard]] const std::string& note() const { return note_; }

private:
    char decimal_mark_ = '.';
    std::string note_;
};

}  // namespace tafoni::io
