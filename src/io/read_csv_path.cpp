// A path as a table: a point a line, in columns that a header names or else as X,Z or X,Y,Z.
#include "core/text.h"
#include "io/figure_readers.h"
#include "io/input_file.h"
#include "io/table.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tafoni::io {
namespace {

/// The column of each axis, or -1.
using Columns = std::array<int, 3>;

/// "X (m)" and "x_m" both name X.
int axis_named(std::string_view label) {
    const std::string name = lower_case(label.substr(0, label.find_first_of(" _([")));
    return name == "x" ? 0 : name == "y" ? 1 : name == "z" ? 2 : -1;
}

std::optional<Columns> header_columns(const TableRow& row) {
    Columns columns = {-1, -1, -1};
    for (int column = 0; column < std::ssize(row.fields); ++column) {
        if (const int axis = axis_named(row.fields[column]); axis >= 0) columns[axis] = column;
    }
    if (columns[0] < 0 || std::max(columns[1], columns[2]) < 0) return std::nullopt;
    return columns;
}

std::size_t used_fields(const TableRow& row) {
    std::size_t count = row.fields.size();
    while (count > 0 && row.fields[count - 1].empty()) --count;
    return count;
}

Columns plain_columns(const TableRow& row) {
    const std::size_t count = used_fields(row);
    if (count == 2) return {0, -1, 1};
    if (count == 3) return {0, 1, 2};
    reject("Line {} has {} fields. Give X,Z or X,Y,Z on each line, or a header that names x and z.", row.line,
           count);
}

glm::dvec3 point_in(const TableRow& row, const Columns& columns, const NumberStyle& style) {
    glm::dvec3 point(0);
    for (int axis = 0; axis < 3; ++axis) {
        if (columns[axis] < 0) continue;
        const std::string_view field =
            columns[axis] < std::ssize(row.fields) ? row.fields[columns[axis]] : "";
        const std::optional<double> number = style.read(field);
        if (!number || !std::isfinite(*number))
            reject("Line {} has '{:.40}' for {}. Give a number, or delete the line.", row.line, field,
                   "XYZ"[axis]);
        point[axis] = *number;
    }
    return point;
}

}  // namespace

Polyline read_csv_path(std::string_view text, Notes& notes) {
    if (text.find('\0') != std::string_view::npos) reject("It is not text. Give a CSV or GeoJSON file.");
    TextTable table = split_table(text);
    std::erase_if(table.rows, [](const TableRow& row) { return used_fields(row) == 0; });
    const NumberStyle style(table);
    if (!style.note().empty()) notes.push_back(style.note());
    const auto holds_point = [&](const TableRow& row) {
        const auto is_number = [&](std::string_view field) {
            return std::isfinite(style.read(field).value_or(NAN));
        };
        return std::ranges::count_if(row.fields, is_number) >= 2;
    };
    auto first = std::ranges::find_if(table.rows, holds_point);
    if (first == table.rows.end()) return {};

    const auto header = std::find_if(table.rows.begin(), first, header_columns);
    const bool named = header != first;
    if (named) {
        // Units may stand under the names.
        const auto has_digit = [](std::string_view field) {
            return field.find_first_of("0123456789") != std::string_view::npos;
        };
        first = std::find_if(header + 1, first,
                             [&](const TableRow& row) { return std::ranges::any_of(row.fields, has_digit); });
    } else if (first != table.rows.begin()) {
        notes.push_back(
            fmt::format("No header names x and z, so all before line {} was skipped.", first->line));
    }
    Columns columns = named ? *header_columns(*header) : plain_columns(*first);
    if (columns[2] < 0) {
        std::swap(columns[1], columns[2]);
        notes.emplace_back("It has no z, so y was taken as Z, which runs south.");
    }
    Polyline path;
    for (auto row = first; row != table.rows.end(); ++row) {
        if (!named && plain_columns(*row) != columns)
            reject("Line {} has not as many fields as line {}. Make them alike.", row->line, first->line);
        path.points.push_back(point_in(*row, columns, style));
    }
    return path;
}

}  // namespace tafoni::io
