// Delimited text as spreadsheets and data tools save it.
#pragma once

#include "io/intake.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tafoni::io {

struct TableRow {
    std::size_t line = 0;                  ///< Counted from 1.
    std::vector<std::string_view> fields;  ///< Without their quotes and padding.
};

struct TextTable {
    char delimiter = ',';
    std::vector<TableRow> rows;
};

/// Splits at tabs, semicolons, bars, commas or runs of spaces, whichever most lines have. Blank lines are
/// dropped, and a field in quotes may hold line breaks. The table's memory is claimed from the intake.
TextTable split_table(std::string_view text, Intake& intake);

/// Whether the row opens with a label such as "Total" or "Mean".
bool is_labelled_summary(const TableRow& row);

/// Whether a table writes 1,234.5 or 1.234,5.
class NumberStyle {
public:
    /// Rejects a table that leaves it open.
    NumberStyle(const TextTable& table, const Context& context);

    /// NaN for an empty field or a word such as NA, and nothing for any other text.
    [[nodiscard]] std::optional<double> read(std::string_view field) const;

    /// What was assumed, if anything.
    [[nodiscard]] const std::string& note() const { return note_; }

private:
    char decimal_mark_ = '.';
    std::string note_;
};

}  // namespace tafoni::io
