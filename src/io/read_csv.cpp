// Reads a matrix of heights from CSV as a DEM (digital elevation model), north row first. Spreadsheets
// surround the heights with titles, headers, labels and totals. `CsvMatrix` starts with the whole table and
// trims rows and columns from its edges, with one heuristic for each of those.
//
// `reject_or_warn` refuses an ambiguous file, but only warns when loading settings saved by Tafoni 0.1. In
// messages, "it" is the file.
#include "core/progress.h"
#include "core/text.h"
#include "core/work.h"
#include "io/dem_readers.h"
#include "io/table.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <numeric>

namespace tafoni::io {
namespace {

using CsvFields = std::span<const std::string_view>;

bool is_blank_row(const TableRow& row) {
    return std::all_of(row.fields.begin(), row.fields.end(),
                       [](std::string_view field) { return field.empty(); });
}

/// Whether `numbers` are an arithmetic progression with a non-zero step.
bool is_evenly_spaced(const std::vector<double>& numbers) {
    // Coordinates are rounded when they are printed.
    constexpr double tolerance = 0.01;
    if (numbers.size() < 2) return false;
    const double step = numbers[1] - numbers[0];
    const auto breaks_step = [&](double a, double b) {
        return !(std::abs(b - a - step) < tolerance * std::abs(step));
    };
    return std::adjacent_find(numbers.begin(), numbers.end(), breaks_step) == numbers.end();
}

/// Whether the edge row or column `outer` is an index: 0, 1, 2... or 1, 2, 3... It is not if its neighbour
/// `inner` is evenly spaced too, since both are then probably heights on a slope.
bool is_numbering(const std::vector<double>& outer, const std::vector<double>& inner) {
    return outer.size() >= 3 && (outer[0] == 0 || outer[0] == 1) && outer[1] == outer[0] + 1 &&
           is_evenly_spaced(outer) && !is_evenly_spaced(inner);
}

/// Whether the last number is the sum of the others. At least three others are required, since a slope such
/// as 1, 2, 3 would pass by chance.
bool ends_in_sum(const std::vector<double>& numbers) {
    constexpr double tolerance = 1e-3;  // Relative to the sum without its last term.
    if (numbers.size() < 4) return false;
    const double sum = std::accumulate(
        numbers.begin(), numbers.end() - 1, 0.0,
        [](double so_far, double number) { return std::isnan(number) ? so_far : so_far + number; });
    const double last_term = numbers[numbers.size() - 2];
    return std::abs(numbers.back() - sum) < tolerance * std::abs(sum - last_term);
}

/// Narrows a table's rows and columns down to the rectangle that holds the heights.
class CsvMatrix {
public:
    CsvMatrix(std::string_view text, ReadState& state)
        : table_(split_table(text, state)), style_(table_, state.context), rows_(table_.rows), state_(state) {
        if (!style_.note().empty()) notes_.push_back(style_.note());
        skip_text_rows();
        skip_empty_columns();
        skip_text_columns();
    }

    /// Whether the table is a list of x, y and z, which could be mistaken for a DEM a few samples wide.
    [[nodiscard]] bool is_point_list() const {
        // Without a header, only a long and narrow table can be a list.
        constexpr std::size_t max_narrow_dem_rows = 24;
        constexpr std::size_t max_list_columns = 8;
        // In a DEM, values differ about as much between columns as between rows. In a list they differ far
        // more between columns, which hold different quantities.
        constexpr double max_anisotropy = 5;
        const auto names_axis = [](const TableRow& row, std::string_view letter, std::string_view degrees,
                                   std::string_view metres) {
            return std::ranges::any_of(row.fields, [&](std::string_view field) {
                const std::string name = lower_case(field);
                return name == letter || name.starts_with(degrees) || name.starts_with(metres);
            });
        };
        // First look in the rows above the numbers for a header that names coordinates.
        for (const TableRow& row : std::span(table_.rows.data(), rows_.data())) {
            const bool is_header = row.fields.size() > 1 || row.fields.data() == header_.data();
            if (is_header && names_axis(row, "x", "lon", "east") &&
                (width() <= 4 || (width() <= max_list_columns && names_axis(row, "y", "lat", "north"))))
                return true;
        }
        if (width() < 3 || width() > max_list_columns || rows_.size() <= max_narrow_dem_rows) return false;
        // Leave out the first column, which may be a row index.
        return width() == 3 || mean_difference(0, 1, first_column_ + 1) >
                                   max_anisotropy * mean_difference(1, 0, first_column_ + 1);
    }

    /// Skips the remaining labels and totals, and converts the rest to heights.
    Dem read() && {
        skip_index_row_and_column();
        skip_summaries();
        skip_coordinate_row();
        if (!rows_.empty() && rows_.front().fields.front().find('\n') != std::string_view::npos)
            state_.note_misreading_in_v0_1("it dropped the row whose label has a line break");
        if (rows_.size() < 2 || width() < 2) {
            reject(
                "It holds {} x {} heights, and a grid needs 2 x 2 at least. Put one row of the grid on each "
                "line.",
                width(), rows_.size());
        }
        assert(first_column_ < end_column_);
        Grid<float> heights =
            allocate_grid(static_cast<double>(width()), static_cast<double>(rows_.size()), state_);
        ProgressMeter meter(state_.context, reading_stage, static_cast<double>(heights.size()));
        float* next = heights.data();
        for (const TableRow& row : rows_) {
            meter.advance(width());
            for (std::size_t column = first_column_; column < end_column_; ++column)
                *next++ = height_at(row, column);
        }
        return {.format = "CSV", .values = std::move(heights), .notes = std::move(notes_)};
    }

private:
    [[nodiscard]] std::size_t width() const { return end_column_ - first_column_; }

    [[nodiscard]] bool is_text(std::string_view field) const { return !style_.read(field); }

    /// NaN for text or an empty field.
    [[nodiscard]] double number_in(std::string_view field) const {
        return style_.read(field).value_or(no_data);
    }

    [[nodiscard]] float height_at(const TableRow& row, std::size_t column) const {
        const auto height = style_.read(row.fields[column]);
        if (!height) {
            reject("Line {}, field {} has '{:.40}' where a height belongs. Correct it, or leave it empty.",
                   row.line, column + 1, row.fields[column]);
        }
        return static_cast<float>(*height);
    }

    /// Whether the row is a title, header or footer. `typical_row` is a typical row of heights.
    [[nodiscard]] bool is_text_row(const TableRow& row, const TableRow& typical_row) const {
        const CsvFields fields = row.fields;
        const bool labelled = is_text(typical_row.fields.front());
        const auto words =
            std::count_if(fields.begin(), fields.end(), [&](auto field) { return is_text(field); });
        // Dashes count as empty fields: they underline a header, or stand for a missing unit.
        const auto empty = std::ranges::count(fields, "") + std::ranges::count(fields, "-");
        const auto numbers = std::ssize(fields) - words - empty;
        if (numbers == 0 || words - (labelled ? 1 : 0) > numbers) return true;
        // A row that alone starts with text is a header if it is short or numbers the columns. Otherwise it
        // is a row of heights with a typo, which is rejected later.
        return is_text(fields.front()) && !labelled &&
               (numbers + 1 < std::ssize(typical_row.fields) || are_column_indices(fields.subspan(1)));
    }

    /// Whether the fields are evenly spaced numbers, such as column indices.
    [[nodiscard]] bool are_column_indices(CsvFields fields) const {
        std::vector<double> numbers;
        for (const std::string_view field : fields) numbers.push_back(number_in(field));
        return is_evenly_spaced(numbers);
    }

    /// The row with the most numbers, which is taken as a typical row of heights.
    [[nodiscard]] const TableRow& find_typical_row() const {
        // For speed, only fields with a digit in their first two characters are parsed.
        const auto numbers = [&](const TableRow& row) {
            return std::count_if(row.fields.begin(), row.fields.end(), [&](std::string_view field) {
                return field.find_first_of("0123456789") < 2 && !is_text(field);
            });
        };
        const TableRow* best = nullptr;
        std::ptrdiff_t max_count = 0;
        for (const TableRow& row : rows_) {
            if (std::ssize(row.fields) <= max_count) continue;
            throw_if_stopped(state_.context);
            if (const auto count = numbers(row); count > max_count) {
                max_count = count;
                best = &row;
            }
        }
        if (!best) reject("It holds no numbers. A CSV needs one row of heights on each line.");
        return *best;
    }

    void skip_text_rows() {
        const TableRow& typical_row = find_typical_row();
        for (; &rows_.front() != &typical_row && is_text_row(rows_.front(), typical_row);
             rows_ = rows_.subspan(1)) {
            if (!is_blank_row(rows_.front())) header_ = rows_.front().fields;
        }
        while (&rows_.back() != &typical_row && is_text_row(rows_.back(), typical_row))
            rows_ = rows_.first(rows_.size() - 1);
        if (&rows_.front() != &table_.rows.front()) {
            notes_.push_back(fmt::format("What stands above line {} was skipped as a title or header.",
                                         rows_.front().line));
        }
        if (&rows_.back() != &table_.rows.back()) {
            notes_.push_back(
                fmt::format("What stands below line {} was skipped as a footer.", rows_.back().line));
        }
    }

    /// Skips empty columns, which come from margins and trailing delimiters. Rejects rows that are too short.
    void skip_empty_columns() {
        const auto filled = [](std::string_view field) { return !field.empty(); };
        first_column_ = std::numeric_limits<std::size_t>::max();
        for (const TableRow& row : rows_) {
            const auto& fields = row.fields;
            if (is_blank_row(row)) continue;
            first_column_ = std::min<std::size_t>(
                first_column_, std::find_if(fields.begin(), fields.end(), filled) - fields.begin());
            end_column_ = std::max<std::size_t>(
                end_column_, fields.rend() - std::find_if(fields.rbegin(), fields.rend(), filled));
        }
        for (const TableRow& row : rows_) {
            if (row.fields.size() >= end_column_) continue;
            reject("Line {} has {} fields where others have {}. Give every row the same number.", row.line,
                   row.fields.size(), end_column_);
        }
    }

    /// Skips columns of text to the right of the heights.
    void skip_text_columns() {
        const auto ends_in_text = [&](const TableRow& row) {
            const std::string_view field = row.fields[end_column_ - 1];
            return field.empty() || is_text(field);
        };
        const std::size_t old_end_column = end_column_;
        while (width() > 1 && std::ranges::all_of(rows_, ends_in_text)) --end_column_;
        if (end_column_ < old_end_column)
            notes_.push_back(fmt::format("What stands after field {} was skipped as remarks.", end_column_));
    }

    /// The mean absolute difference between numbers `rows` and `columns` apart.
    [[nodiscard]] double mean_difference(std::size_t rows, std::size_t columns,
                                         std::size_t first_column) const {
        double sum = 0;
        double count = 0;
        for (std::size_t row = rows; row < rows_.size(); ++row) {
            throw_if_stopped(state_.context);
            for (std::size_t column = first_column + columns; column < end_column_; ++column) {
                const double change = number_in(rows_[row].fields[column]) -
                                      number_in(rows_[row - rows].fields[column - columns]);
                if (std::isnan(change)) continue;
                sum += std::abs(change);
                ++count;
            }
        }
        return sum / count;
    }

    // The numbers in one row or one column. Empty if that row or column does not exist.
    [[nodiscard]] std::vector<double> numbers_in_row(std::size_t row, std::size_t first_column) const {
        std::vector<double> numbers;
        for (std::size_t column = first_column; row < rows_.size() && column < end_column_; ++column) {
            numbers.push_back(number_in(rows_[row].fields[column]));
        }
        return numbers;
    }

    [[nodiscard]] std::vector<double> numbers_in_column(std::size_t column, std::size_t first_row = 0) const {
        std::vector<double> numbers;
        for (std::size_t row = first_row; column < end_column_ && row < rows_.size(); ++row) {
            numbers.push_back(number_in(rows_[row].fields[column]));
        }
        return numbers;
    }

    /// Whether the header leaves the first column unnamed, or gives it a name unlike those of the rest.
    [[nodiscard]] bool header_sets_first_column_apart() const {
        constexpr auto names =
            std::to_array<std::string_view>({"", "index", "id", "row", "y", "lat", "unnamed: 0"});
        // A header that is one field short omits the index column, as R writes it.
        if (header_.size() + 1 == end_column_) return true;
        if (header_.size() < end_column_) return false;
        return !is_text(header_[end_column_ - 1]) ||
               std::find(names.begin(), names.end(), lower_case(header_[first_column_])) != names.end();
    }

    /// Whether the first column holds row labels: text, a count, or evenly spaced coordinates.
    [[nodiscard]] bool has_index_column() const {
        const auto labelled = [&](const TableRow& row) { return is_text(row.fields[first_column_]); };
        const std::vector<double> first = numbers_in_column(first_column_);
        return std::all_of(rows_.begin(), rows_.end(), labelled) ||
               is_numbering(first, numbers_in_column(first_column_ + 1)) ||
               (is_evenly_spaced(first) && header_sets_first_column_apart());
    }

    /// Whether the first row is a labelled row of heights, although its numbers are evenly spaced like column
    /// indices. That is so if a text header already names the columns, and the numbers do not start at 0
    /// or 1.
    [[nodiscard]] bool first_row_is_labelled_heights() const {
        return header_.size() >= end_column_ && is_text(header_[end_column_ - 1]) &&
               is_text(rows_.front().fields[first_column_]) &&
               std::abs(number_in(rows_.front().fields[first_column_ + 1])) > 1;
    }

    /// Skips a row that numbers the columns, and a column that numbers or names the rows.
    void skip_index_row_and_column() {
        // A table with both indices has no number in its top-left corner, evenly spaced numbers along its
        // top, and evenly spaced numbers or text down its side.
        const bool empty_corner = std::isnan(number_in(rows_.front().fields[first_column_]));
        const bool has_both_indices = empty_corner &&
                                      is_evenly_spaced(numbers_in_row(0, first_column_ + 1)) &&
                                      (is_evenly_spaced(numbers_in_column(first_column_, 1)) ||
                                       is_text(rows_.back().fields[first_column_]));
        if (has_both_indices && first_row_is_labelled_heights()) {
            state_.note_misreading_in_v0_1("it took the first row of heights for a header");
        } else if (has_both_indices ||
                   is_numbering(numbers_in_row(0, first_column_), numbers_in_row(1, first_column_))) {
            notes_.push_back(
                fmt::format("Line {} numbers the columns, and was skipped.", rows_.front().line));
            rows_ = rows_.subspan(1);
        }
        if (has_both_indices || has_index_column()) {
            notes_.emplace_back("The first column labels the rows, and was skipped.");
            ++first_column_;
        }
    }

    /// Skips a first row of evenly spaced numbers, such as eastings, that are far from the heights below
    /// them.
    void skip_coordinate_row() {
        constexpr double min_jump_ratio = 20;
        if (rows_.size() < 3 || width() < 3) return;
        const std::vector<double> first = numbers_in_row(0, first_column_);
        const std::vector<double> second = numbers_in_row(1, first_column_);
        const auto distance_from_second = [&](const std::vector<double>& other) {
            return std::inner_product(second.begin(), second.end(), other.begin(), 0.0, std::plus(),
                                      [](double a, double b) { return std::abs(a - b); });
        };
        // Coordinates are evenly spaced, unlike the second row, and differ from it far more than the third
        // row does.
        if (!is_evenly_spaced(first) || is_evenly_spaced(second) ||
            second == numbers_in_row(2, first_column_) ||
            !(distance_from_second(first) >
              min_jump_ratio * distance_from_second(numbers_in_row(2, first_column_))))
            return;
        state_.reject_or_warn("Line {} looks like the columns' coordinates, not like heights. Delete it.",
                              rows_.front().line);
        state_.note_misreading_in_v0_1("it took a row of coordinates for heights");
        rows_ = rows_.subspan(1);
    }

    /// Skips a spreadsheet's rows and column of totals.
    void skip_summaries() {
        const auto report_summary = [&](std::string_view what, std::size_t number) {
            state_.reject_or_warn("{} {} sums up the others, and holds no heights. Delete it.", what, number);
            state_.note_misreading_in_v0_1("it took totals for heights");
        };
        const auto all_columns_end_in_sum = [&] {
            for (std::size_t column = first_column_; column < end_column_; ++column) {
                if (!ends_in_sum(numbers_in_column(column))) return false;
            }
            return width() > 0;
        };
        while (rows_.size() > 2 && (is_labelled_summary(rows_.back()) || all_columns_end_in_sum())) {
            report_summary("Line", rows_.back().line);
            rows_ = rows_.first(rows_.size() - 1);
        }
        for (; rows_.size() > 2 && is_labelled_summary(rows_.front()); rows_ = rows_.subspan(1))
            report_summary("Line", rows_.front().line);
        // The last column holds totals if every row ends in its sum, or if its header says so.
        bool is_summary = !rows_.empty();
        for (std::size_t row = 0; is_summary && row < rows_.size(); ++row)
            is_summary = ends_in_sum(numbers_in_row(row, first_column_));
        if (is_summary || (header_.size() >= end_column_ && width() > 2 &&
                           is_labelled_summary({0, {header_[end_column_ - 1]}})))
            report_summary("Field", end_column_--);
    }

    TextTable table_;
    NumberStyle style_;               ///< Parses numbers with the table's decimal mark.
    std::span<const TableRow> rows_;  ///< The rows of `table_` that have not been skipped.
    ReadState& state_;
    std::size_t first_column_ = 0;  ///< The heights are in columns [first_column_, end_column_).
    std::size_t end_column_ = 0;
    CsvFields header_;  ///< The last row of text above the heights.
    std::vector<std::string> notes_;
};

}  // namespace

Dem read_csv(std::string_view text, const std::filesystem::path& path, ReadState& state) {
    CsvMatrix matrix(text, state);
    if (!matrix.is_point_list()) return std::move(matrix).read();
    const auto system = read_prj_sidecar(path, state);
    try {
        Dem grid = read_xyz(text, system, state);
        if (std::ranges::none_of(grid.values, [](float height) { return std::isnan(height); })) {
            state.note_misreading_in_v0_1("it took a list of points for a matrix of heights");
            return grid;
        }
    } catch (const Error& error) {
        // Bad input means that the points form no grid, which is reported below.
        if (error.kind() != ErrorKind::bad_input) throw;
    }
    state.reject_or_warn(
        "It looks like a list of points, not a matrix of heights. Name it .xyz if they lie on a grid with "
        "gaps, or else make one with gdal_grid.");
    return std::move(matrix).read();
}

}  // namespace tafoni::io
