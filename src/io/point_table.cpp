#include "io/point_table.h"

#include "core/progress.h"
#include "core/text.h"
#include "io/table.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tafoni::io {
namespace {

using Axes = PointTable::Axes;

struct Columns {
    /// Of each axis, or -1.
    std::array<int, 3> of = {-1, -1, -1};
    Axes axes = Axes::unnamed;
    bool names_up = false;

    bool operator==(const Columns&) const = default;
};

/// The last column with one of the names, or -1. "X (m)" and "x_m" both name x.
int column_named(const TableRow& row, std::initializer_list<std::string_view> names) {
    const auto found = std::find_if(row.fields.rbegin(), row.fields.rend(), [&](std::string_view label) {
        return std::ranges::count(names, lower_case(label.substr(0, label.find_first_of(" _([")))) > 0;
    });
    return static_cast<int>(row.fields.rend() - found) - 1;
}

std::optional<Columns> header_columns(const TableRow& row) {
    const int x = column_named(row, {"x"});
    const int y = column_named(row, {"y"});
    const int z = column_named(row, {"z"});
    const int up = column_named(row, {"up"});
    const int height = column_named(row, {"elevation", "elev", "ele", "height", "altitude", "alt", "h", "z"});
    if (x >= 0 && z >= 0) return Columns{{x, y >= 0 ? y : up, z}, Axes::world, y < 0 && up >= 0};
    if (x >= 0 && y >= 0) return Columns{{x, y, height}, height >= 0 ? Axes::map : Axes::world};
    for (const Columns& columns : {Columns{{column_named(row, {"easting", "east", "e"}),
                                            column_named(row, {"northing", "north", "n"}), height},
                                           Axes::map},
                                   Columns{{column_named(row, {"longitude", "long", "lon", "lng"}),
                                            column_named(row, {"latitude", "lat"}), height},
                                           Axes::degrees}}) {
        if (columns.of[0] >= 0 && columns.of[1] >= 0) return columns;
    }
    return std::nullopt;
}

std::size_t used_fields(const TableRow& row) {
    std::size_t count = row.fields.size();
    while (count > 0 && row.fields[count - 1].empty()) --count;
    return count;
}

Columns plain_columns(const TableRow& row, bool is_grid) {
    const std::size_t count = used_fields(row);
    if (count == 3 || is_grid) return {{0, 1, 2}};
    if (count == 2) return {{0, -1, 1}};
    reject("Line {} has {} fields. Give X,Z or X,Y,Z on each line, or a header that names x and z.", row.line,
           count);
}

glm::dvec3 point_in(const TableRow& row, const Columns& columns, const NumberStyle& style, bool is_grid) {
    glm::dvec3 point(0);
    for (int axis = 0; axis < 3; ++axis) {
        const int column = columns.of[axis];
        if (column < 0) continue;
        const bool is_there = column < std::ssize(row.fields);
        const std::string_view field = is_there ? row.fields[column] : "";
        const std::optional<double> number = style.read(field);
        if (!number || !(std::isfinite(*number) || (is_grid && is_there && axis == 2)))
            reject("Line {} has '{:.40}' for {}. Give a number, or delete the line.", row.line, field,
                   "XYZ"[axis]);
        point[axis] = *number;
    }
    return point;
}

}  // namespace

PointTable read_point_table(std::string_view text, bool is_grid, Intake& intake) {
    TextTable table = split_table(text, intake);
    std::vector<TableRow>& rows = table.rows;
    std::erase_if(rows, [](const TableRow& row) { return used_fields(row) == 0; });
    const NumberStyle style(table, intake.context);
    if (!style.note().empty()) intake.notes.push_back(style.note());
    const auto numbers_in = [&](const TableRow& row) {
        return std::ranges::count_if(
            row.fields, [&](auto field) { return std::isfinite(style.read(field).value_or(NAN)); });
    };
    auto first = std::ranges::find_if(rows, [&](const TableRow& row) { return numbers_in(row) >= 2; });
    if (first == rows.end()) return {};

    const auto header = std::find_if(rows.begin(), first, header_columns);
    const bool named = header != first;
    if (named) {
        // Units may stand under the names.
        const auto has_digit = [](std::string_view field) {
            return field.find_first_of("0123456789") != std::string_view::npos;
        };
        first = std::find_if(header + 1, first,
                             [&](const TableRow& row) { return std::ranges::any_of(row.fields, has_digit); });
    } else if (first != rows.begin()) {
        if (numbers_in(first[-1]) > 0)
            intake.doubt("Line {} has only one number of a point. Complete it, or delete the line.",
                         first[-1].line);
        intake.notes.push_back(
            fmt::format("No header names x and z, so all before line {} was skipped.", first->line));
    }
    const Columns columns = named ? *header_columns(*header) : plain_columns(*first, is_grid);
    PointTable points = {columns.axes, columns.of[1] >= 0, columns.of[2] >= 0, columns.names_up};
    intake.claim(static_cast<double>(rows.size() * (sizeof(glm::dvec3) + sizeof(std::size_t))));
    points.points.reserve(rows.size());
    points.lines.reserve(rows.size());
    ProgressMeter meter(intake.context, reading_stage, static_cast<double>(rows.size()));
    for (const TableRow& row : std::span(first, rows.end())) {
        meter.advance();
        if (!named && plain_columns(row, is_grid) != columns)
            reject("Line {} has not as many fields as line {}. Make them alike.", row.line, first->line);
        if (&row == &rows.back() && is_labelled_summary(row)) {
            intake.doubt("Line {} sums up the others, and is no point. Delete it.", row.line);
            intake.corrections.emplace_back("it took a row of totals for a point");
            break;
        }
        points.points.push_back(point_in(row, columns, style, is_grid));
        points.lines.push_back(row.line);
    }
    return points;
}

}  // namespace tafoni::io
