// A matrix of heights, north row first, amid whatever titles, headers and labels its author put around it.
#include "core/progress.h"
#include "core/text.h"
#include "core/work.h"
#include "io/readers.h"
#include "io/table.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace tafoni::io {
namespace {

using Fields = std::span<const std::string_view>;

bool is_blank(const TableRow& row) {
    return std::all_of(row.fields.begin(), row.fields.end(),
                       [](std::string_view field) { return field.empty(); });
}

/// Whether `numbers` rise or fall by one step throughout.
bool is_progression(const std::vector<double>& numbers) {
    // Coordinates are rounded when they are printed.
    constexpr double tolerance = 0.01;
    if (numbers.size() < 2) return false;
    const double step = numbers[1] - numbers[0];
    const auto strays = [&](double a, double b) {
        return !(std::abs(b - a - step) < tolerance * std::abs(step));
    };
    return std::adjacent_find(numbers.begin(), numbers.end(), strays) == numbers.end();
}

/// Whether `outer` counts from 0 or 1 while `inner`, beside it, does not show that the ground is simply a
/// ramp.
bool is_numbering(const std::vector<double>& outer, const std::vector<double>& inner) {
    return outer.size() >= 3 && (outer[0] == 0 || outer[0] == 1) && outer[1] == outer[0] + 1 &&
           is_progression(outer) && !is_progression(inner);
}

/// Whether the last number is the sum of the others. Fewer than three of those might be a ramp.
bool ends_in_sum(const std::vector<double>& numbers) {
    constexpr double rounding = 1e-3;
    if (numbers.size() < 4) return false;
    const double sum = std::accumulate(
        numbers.begin(), numbers.end() - 1, 0.0,
        [](double so_far, double number) { return std::isnan(number) ? so_far : so_far + number; });
    const double before = numbers[numbers.size() - 2];
    return std::abs(numbers.back() - sum) < rounding * std::abs(sum - before);
}

/// Narrows a table down to its heights.
class Matrix {
public:
    Matrix(std::string_view text, Intake& intake)
        : table_(split_table(text, intake)),
          style_(table_, intake.context),
          rows_(table_.rows),
          intake_(intake) {
        if (!style_.note().empty()) notes_.push_back(style_.note());
        skip_text_rows();
        skip_empty_columns();
        skip_remarks();
    }

    /// Rows of x, y and z would otherwise pass for a strip of land a few samples wide.
    [[nodiscard]] bool is_point_list() const {
        constexpr std::size_t longest_strip = 24;
        constexpr std::size_t widest_list = 8;
        // Ground changes about as much across a strip as along it.
        constexpr double incoherence = 5;
        const auto names = [](const TableRow& row, std::string_view letter, std::string_view degrees,
                              std::string_view metres) {
            return std::ranges::any_of(row.fields, [&](std::string_view field) {
                const std::string name = lower_case(field);
                return name == letter || name.starts_with(degrees) || name.starts_with(metres);
            });
        };
        for (const TableRow& row : std::span(table_.rows.data(), rows_.data())) {
            const bool is_header = row.fields.size() > 1 || row.fields.data() == header_.data();
            if (is_header && names(row, "x", "lon", "east") &&
                (width() <= 4 || (width() <= widest_list && names(row, "y", "lat", "north"))))
                return true;
        }
        if (width() < 3 || width() > widest_list || rows_.size() <= longest_strip) return false;
        // The first column may number the rows of a strip.
        return width() == 3 ||
               mean_change(0, 1, first_column_ + 1) > incoherence * mean_change(1, 0, first_column_ + 1);
    }

    Survey read() && {
        skip_axes();
        skip_summaries();
        skip_coordinate_row();
        if (!rows_.empty() && rows_.front().fields.front().find('\n') != std::string_view::npos)
            intake_.corrections.emplace_back("it dropped the row whose label has a line break");
        if (rows_.size() < 2 || width() < 2) {
            reject(
                "It holds {} x {} heights, and a grid needs 2 x 2 at least. Put one row of the grid on each "
                "line.",
                width(), rows_.size());
        }
        Grid<float> heights =
            claimed_grid(static_cast<double>(width()), static_cast<double>(rows_.size()), intake_);
        ProgressMeter meter(intake_.context, reading_stage, static_cast<double>(heights.size()));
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

    /// NaN for text, as for an empty field.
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

    /// Whether the row is a title, header or footer. `sample` is a row of heights.
    [[nodiscard]] bool is_text_row(const TableRow& row, const TableRow& sample) const {
        const Fields fields = row.fields;
        const bool labelled = is_text(sample.fields.front());
        const auto words =
            std::count_if(fields.begin(), fields.end(), [&](auto field) { return is_text(field); });
        // A row of dashes is a rule, or stands for units.
        const auto empty = std::ranges::count(fields, "") + std::ranges::count(fields, "-");
        const auto numbers = std::ssize(fields) - words - empty;
        if (numbers == 0 || words - (labelled ? 1 : 0) > numbers) return true;
        // A full row of heights whose first is mistyped must be refused, not skipped.
        return is_text(fields.front()) && !labelled &&
               (numbers + 1 < std::ssize(sample.fields) || counts_columns(fields.subspan(1)));
    }

    [[nodiscard]] bool counts_columns(Fields fields) const {
        std::vector<double> numbers;
        for (const std::string_view field : fields) numbers.push_back(number_in(field));
        return is_progression(numbers);
    }

    /// The row with most numbers.
    [[nodiscard]] const TableRow& sample_row() const {
        const auto numbers = [&](const TableRow& row) {
            return std::count_if(row.fields.begin(), row.fields.end(), [&](std::string_view field) {
                return field.find_first_of("0123456789") < 2 && !is_text(field);
            });
        };
        const TableRow* best = nullptr;
        std::ptrdiff_t most = 0;
        for (const TableRow& row : rows_) {
            if (std::ssize(row.fields) <= most) continue;
            throw_if_stopped(intake_.context);
            if (const auto count = numbers(row); count > most) {
                most = count;
                best = &row;
            }
        }
        if (!best) reject("It holds no numbers. A CSV needs one row of heights on each line.");
        return *best;
    }

    void skip_text_rows() {
        const TableRow& sample = sample_row();
        for (; &rows_.front() != &sample && is_text_row(rows_.front(), sample); rows_ = rows_.subspan(1)) {
            if (!is_blank(rows_.front())) header_ = rows_.front().fields;
        }
        while (&rows_.back() != &sample && is_text_row(rows_.back(), sample))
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

    /// Margins, and delimiters that end a line, make columns with nothing in them.
    void skip_empty_columns() {
        const auto filled = [](std::string_view field) { return !field.empty(); };
        first_column_ = std::numeric_limits<std::size_t>::max();
        for (const TableRow& row : rows_) {
            const auto& fields = row.fields;
            if (is_blank(row)) continue;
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

    /// Skips the columns of words that follow the heights.
    void skip_remarks() {
        const auto holds_remark = [&](const TableRow& row) {
            const std::string_view field = row.fields[end_column_ - 1];
            return field.empty() || is_text(field);
        };
        const std::size_t all = end_column_;
        while (width() > 1 && std::ranges::all_of(rows_, holds_remark)) --end_column_;
        if (end_column_ < all)
            notes_.push_back(fmt::format("What stands after field {} was skipped as remarks.", end_column_));
    }

    /// The mean difference between numbers so many rows and columns apart.
    [[nodiscard]] double mean_change(std::size_t rows, std::size_t columns, std::size_t first_column) const {
        double sum = 0;
        double count = 0;
        for (std::size_t row = rows; row < rows_.size(); ++row) {
            throw_if_stopped(intake_.context);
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

    [[nodiscard]] std::vector<double> along_row(std::size_t row, std::size_t first_column) const {
        std::vector<double> numbers;
        for (std::size_t column = first_column; row < rows_.size() && column < end_column_; ++column) {
            numbers.push_back(number_in(rows_[row].fields[column]));
        }
        return numbers;
    }

    [[nodiscard]] std::vector<double> down_column(std::size_t column, std::size_t first_row = 0) const {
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
        if (header_.size() + 1 == end_column_) return true;
        if (header_.size() < end_column_) return false;
        return !is_text(header_[end_column_ - 1]) ||
               std::find(names.begin(), names.end(), lower_case(header_[first_column_])) != names.end();
    }

    [[nodiscard]] bool has_index_column() const {
        const auto labelled = [&](const TableRow& row) { return is_text(row.fields[first_column_]); };
        const std::vector<double> first = down_column(first_column_);
        return std::all_of(rows_.begin(), rows_.end(), labelled) ||
               is_numbering(first, down_column(first_column_ + 1)) ||
               (is_progression(first) && header_sets_first_column_apart());
    }

    /// Whether the first row has a label, and words above its last field. It then holds heights, even if they
    /// happen to rise evenly, unless they count from 0 or 1.
    [[nodiscard]] bool is_labelled_under_header() const {
        return header_.size() >= end_column_ && is_text(header_[end_column_ - 1]) &&
               is_text(rows_.front().fields[first_column_]) &&
               std::abs(number_in(rows_.front().fields[first_column_ + 1])) > 1;
    }

    /// Skips a row that numbers the columns, and a column that numbers or names the rows.
    void skip_axes() {
        const bool empty_corner = std::isnan(number_in(rows_.front().fields[first_column_]));
        const bool both_axes =
            empty_corner && is_progression(along_row(0, first_column_ + 1)) &&
            (is_progression(down_column(first_column_, 1)) || is_text(rows_.back().fields[first_column_]));
        if (both_axes && is_labelled_under_header()) {
            intake_.corrections.emplace_back("it took the first row of heights for a header");
        } else if (both_axes || is_numbering(along_row(0, first_column_), along_row(1, first_column_))) {
            notes_.push_back(
                fmt::format("Line {} numbers the columns, and was skipped.", rows_.front().line));
            rows_ = rows_.subspan(1);
        }
        if (both_axes || has_index_column()) {
            notes_.emplace_back("The first column labels the rows, and was skipped.");
            ++first_column_;
        }
    }

    /// A header of even numbers, such as eastings, that lie far from the heights below them.
    void skip_coordinate_row() {
        constexpr double leap = 20;
        if (rows_.size() < 3 || width() < 3) return;
        const std::vector<double> first = along_row(0, first_column_);
        const std::vector<double> second = along_row(1, first_column_);
        const auto distance = [&](const std::vector<double>& other) {
            return std::inner_product(second.begin(), second.end(), other.begin(), 0.0, std::plus(),
                                      [](double a, double b) { return std::abs(a - b); });
        };
        if (!is_progression(first) || is_progression(second) || second == along_row(2, first_column_) ||
            !(distance(first) > leap * distance(along_row(2, first_column_))))
            return;
        intake_.doubt("Line {} looks like the columns' coordinates, not like heights. Delete it.",
                      rows_.front().line);
        intake_.corrections.emplace_back("it took a row of coordinates for heights");
        rows_ = rows_.subspan(1);
    }

    /// Skips the rows, and the column, in which a spreadsheet sums up the rest.
    void skip_summaries() {
        const auto doubt = [&](std::string_view what, std::size_t number) {
            intake_.doubt("{} {} sums up the others, and holds no heights. Delete it.", what, number);
            intake_.corrections.emplace_back("it took totals for heights");
        };
        const auto all_columns_end_in_sum = [&] {
            for (std::size_t column = first_column_; column < end_column_; ++column) {
                if (!ends_in_sum(down_column(column))) return false;
            }
            return width() > 0;
        };
        while (rows_.size() > 2 && (is_labelled_summary(rows_.back()) || all_columns_end_in_sum())) {
            doubt("Line", rows_.back().line);
            rows_ = rows_.first(rows_.size() - 1);
        }
        for (; rows_.size() > 2 && is_labelled_summary(rows_.front()); rows_ = rows_.subspan(1))
            doubt("Line", rows_.front().line);
        bool is_summary = !rows_.empty();
        for (std::size_t row = 0; is_summary && row < rows_.size(); ++row)
            is_summary = ends_in_sum(along_row(row, first_column_));
        if (is_summary || (header_.size() >= end_column_ && width() > 2 &&
                           is_labelled_summary({0, {header_[end_column_ - 1]}})))
            doubt("Field", end_column_--);
    }

    TextTable table_;
    NumberStyle style_;
    std::span<const TableRow> rows_;
    Intake& intake_;
    std::size_t first_column_ = 0;
    std::size_t end_column_ = 0;
    Fields header_;  ///< The last row of text above the heights.
    std::vector<std::string> notes_;
};

}  // namespace

Survey read_csv(std::string_view text, const std::filesystem::path& path, Intake& intake) {
    Matrix matrix(text, intake);
    if (!matrix.is_point_list()) return std::move(matrix).read();
    const auto system = system_beside(path, intake);
    try {
        Survey grid = read_xyz(text, system, intake);
        if (std::ranges::none_of(grid.values, [](float height) { return std::isnan(height); })) {
            intake.corrections.emplace_back("it took a list of points for a matrix of heights");
            return grid;
        }
    } catch (const Error& error) {
        // Otherwise it is no grid, which is said below.
        if (error.kind() != ErrorKind::bad_input) throw;
    }
    intake.doubt(
        "It looks like a list of points, not a matrix of heights. Name it .xyz if they lie on a grid with "
        "gaps, or "
        "else make one with gdal_grid.");
    return std::move(matrix).read();
}

}  // namespace tafoni::io
