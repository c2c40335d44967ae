#include "io/point_table.h"

#include "core/progress.h"
#include "core/text.h"
#include "io/table.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>

namespace tafoni::io {
namespace {

using Axes = PointTable::Axes;

struct PointColumns {
    /// The column index of each of the three coordinates, or -1 if the table lacks it.
    std::array<int, 3> index = {-1, -1, -1};
    Axes axes = Axes::unnamed;
    bool has_up_column = false;

    bool operator==(const PointColumns&) const = default;
};

/// The index of the last column with one of the names, or -1. "X (m)" and "x_m" both count as x.
int column_named(const TableRow& row, std::initializer_list<std::string_view> names) {
    const auto found = std::find_if(row.fields.rbegin(), row.fields.rend(), [&](std::string_view label) {
        return std::ranges::count(names, lower_case(label.substr(0, label.find_first_of(" _([")))) > 0;
    });
    return static_cast<int>(row.fields.rend() - found) - 1;
}

/// The columns that a header row names. Empty if the row is not such a header.
std::optional<PointColumns> header_columns(const TableRow& row) {
    const int x = column_named(row, {"x"});
    const int y = column_named(row, {"y"});
    const int z = column_named(row, {"z"});
    const int up = column_named(row, {"up"});
    const int height = column_named(row, {"elevation", "elev", "ele", "height", "altitude", "alt", "h", "z"});
    // In order of preference: x and z, x and y, easting and northing, longitude and latitude.
    if (x >= 0 && z >= 0)
        return PointColumns{
            .index = {x, y >= 0 ? y : up, z}, .axes = Axes::world, .has_up_column = y < 0 && up >= 0};
    if (x >= 0 && y >= 0) return PointColumns{{x, y, height}, height >= 0 ? Axes::map : Axes::world};
    for (const PointColumns& columns : {PointColumns{{column_named(row, {"easting", "east", "e"}),
                                                      column_named(row, {"northing", "north", "n"}), height},
                                                     Axes::map},
                                        PointColumns{{column_named(row, {"longitude", "long", "lon", "lng"}),
                                                      column_named(row, {"latitude", "lat"}), height},
                                                     Axes::degrees}}) {
        if (columns.index[0] >= 0 && columns.index[1] >= 0) return columns;
    }
    return std::nullopt;
}

/// The number of fields, not counting empty ones at the end.
std::size_t used_fields(const TableRow& row) {
    std::size_t count = row.fields.size();
    while (count > 0 && row.fields[count - 1].empty()) --count;
    return count;
}

/// The columns of a table without a header: x, y and z for three fields, or x and z for two.
PointColumns default_columns(const TableRow& row, bool is_grid) {
    const std::size_t count = used_fields(row);
    if (count == 3 || is_grid) return {{0, 1, 2}};
    if (count == 2) return {{0, -1, 1}};
    reject("Line {} has {} fields. Give X,Z or X,Y,Z on each line, or a header that names x and z.", row.line,
           count);
}

glm::dvec3 parse_point(const TableRow& row, const PointColumns& columns, const NumberStyle& style,
                       bool is_grid) {
    glm::dvec3 point(0);
    for (int axis = 0; axis < 3; ++axis) {
        const int column = columns.index[axis];
        if (column < 0) continue;
        const bool is_present = column < std::ssize(row.fields);
        const std::string_view field = is_present ? row.fields[column] : "";
        const std::optional<double> number = style.read(field);
        // Only a grid's height may be NaN or infinite, which marks missing data.
        if (!number || !(std::isfinite(*number) || (is_grid && is_present && axis == 2)))
            reject("Line {} has '{:.40}' for {}. Give a number, or delete the line.", row.line, field,
                   "XYZ"[axis]);
        point[axis] = *number;
    }
    return point;
}

}  // namespace

PointTable read_point_table(std::string_view text, bool is_grid, ReadState& state) {
    TextTable table = split_table(text, state);
    std::vector<TableRow>& rows = table.rows;
    std::erase_if(rows, [](const TableRow& row) { return used_fields(row) == 0; });
    const NumberStyle style(table, state.context);
    if (!style.note().empty()) state.notes.push_back(style.note());
    const auto count_numbers = [&](const TableRow& row) {
        return std::ranges::count_if(
            row.fields, [&](auto field) { return std::isfinite(style.read(field).value_or(NAN)); });
    };
    // The data start at the first row with two numbers. Any header is above that row.
    auto first_data_row =
        std::ranges::find_if(rows, [&](const TableRow& row) { return count_numbers(row) >= 2; });
    if (first_data_row == rows.end()) return {};

    const auto header = std::find_if(rows.begin(), first_data_row, header_columns);
    const bool has_header = header != first_data_row;
    if (has_header) {
        // Skip rows of units under the header.
        const auto has_digit = [](std::string_view field) {
            return field.find_first_of("0123456789") != std::string_view::npos;
        };
        first_data_row = std::find_if(header + 1, first_data_row, [&](const TableRow& row) {
            return std::ranges::any_of(row.fields, has_digit);
        });
    } else if (first_data_row != rows.begin()) {
        if (count_numbers(first_data_row[-1]) > 0)
            state.reject_or_warn("Line {} has only one number of a point. Complete it, or delete the line.",
                                 first_data_row[-1].line);
        state.notes.push_back(
            fmt::format("No header names x and z, so all before line {} was skipped.", first_data_row->line));
    }
    const PointColumns columns =
        has_header ? *header_columns(*header) : default_columns(*first_data_row, is_grid);
    PointTable points = {.axes = columns.axes,
                         .has_y = columns.index[1] >= 0,
                         .has_z = columns.index[2] >= 0,
                         .has_up_column = columns.has_up_column};
    state.reserve_memory(static_cast<double>(rows.size() * (sizeof(glm::dvec3) + sizeof(std::size_t))));
    points.points.reserve(rows.size());
    points.lines.reserve(rows.size());
    ProgressMeter meter(state.context, reading_stage, static_cast<double>(rows.size()));
    for (const TableRow& row : std::span(first_data_row, rows.end())) {
        meter.advance();
        if (!has_header && default_columns(row, is_grid) != columns)
            reject("Line {} has not as many fields as line {}. Make them alike.", row.line,
                   first_data_row->line);
        if (&row == &rows.back() && is_labelled_summary(row)) {
            state.reject_or_warn("Line {} sums up the others, and is no point. Delete it.", row.line);
            state.note_misreading_in_v0_1("it took a row of totals for a point");
            break;
        }
        points.points.push_back(parse_point(row, columns, style, is_grid));
        points.lines.push_back(row.line);
    }
    assert(points.points.size() == points.lines.size());
    return points;
}

}  // namespace tafoni::io
