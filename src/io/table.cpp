#include "io/table.h"

#include "core/progress.h"
#include "core/text.h"
#include "core/work.h"
#include "io/input_file.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace tafoni::io {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// Those that cannot be part of a number come first.
constexpr std::string_view delimiters = "\t;|, ";

constexpr auto missing_words =
    std::to_array<std::string_view>({"", "-", "na", "n/a", "#n/a", "null", "none", "nodata"});

/// The first `wanted` letter that is not between quotes, or the end.
std::size_t find_unquoted(std::string_view line, char wanted) {
    bool quoted = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '"') quoted = !quoted;
        if (line[i] == wanted && !quoted) return i;
    }
    return line.size();
}

std::vector<std::string_view> lines_of(std::string_view text, Intake& intake) {
    const char ending = text.find('\n') != npos ? '\n' : '\r';
    const std::size_t count = std::ranges::count(text, ending) + 1;
    intake.claim(static_cast<double>(count * (sizeof(std::string_view) + sizeof(TableRow))));
    std::vector<std::string_view> lines;
    lines.reserve(count);
    while (lines.size() < count) {
        throw_if_stopped(intake.context);
        lines.push_back(text.substr(0, text.find(ending)));
        text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
    }
    return lines;
}

char find_delimiter(const std::vector<std::string_view>& lines, const Context& context) {
    std::array<std::size_t, delimiters.size()> lines_with{};
    for (const std::string_view line : lines) {
        throw_if_stopped(context);
        const std::string_view content = trim(line);
        for (std::size_t i = 0; i < delimiters.size(); ++i) {
            if (find_unquoted(content, delimiters[i]) < content.size()) ++lines_with[i];
        }
    }
    const std::size_t most = *std::max_element(lines_with.begin(), lines_with.end());
    for (std::size_t i = 0; i < delimiters.size(); ++i) {
        if (2 * lines_with[i] > most) return delimiters[i];
    }
    return ',';
}

/// The first that is not doubled.
std::size_t find_closing_quote(std::string_view line) {
    std::size_t quote = line.find('"');
    while (line.substr(quote).starts_with(R"("")")) quote = line.find('"', quote + 2);
    return quote;
}

/// Whether the line ends within a quoted field. A lone inch or ditto mark opens none.
bool leaves_field_open(std::string_view line, char delimiter) {
    if (std::ranges::count(line, '"') % 2 == 0) return false;
    std::size_t start = 0;
    for (std::size_t end = find_unquoted(line, delimiter); start + end < line.size();
         end = find_unquoted(line.substr(start), delimiter))
        start += end + 1;
    const std::string_view field = trim(line.substr(start));
    return field.size() > 1 && field.front() == '"';
}

/// The index of the line on which the row that starts on `first` ends.
std::size_t last_line_of_row(const std::vector<std::string_view>& lines, std::size_t first, char delimiter) {
    constexpr std::size_t most_lines = 100;
    if (!leaves_field_open(lines[first], delimiter)) return first;
    for (std::size_t last = first + 1; last < std::min(lines.size(), first + most_lines); ++last) {
        const std::string_view line = lines[last];
        if (std::ranges::count(line, '"') % 2 == 0) continue;
        // The quote has to end its field, or the first was a stray.
        const std::string_view rest = line.substr(std::min(line.size(), find_closing_quote(line) + 1));
        return trim(rest).empty() || rest.front() == delimiter ? last : first;
    }
    return first;
}

std::string_view unquote(std::string_view field) {
    field = trim(field);
    const bool quoted = field.size() >= 2 && field.front() == '"' && field.back() == '"';
    return quoted ? trim(field.substr(1, field.size() - 2)) : field;
}

std::vector<std::string_view> split_fields(std::string_view line, char delimiter) {
    std::vector<std::string_view> fields;
    while (true) {
        if (delimiter == ' ') line = trim(line);
        const std::size_t end = find_unquoted(line, delimiter);
        fields.push_back(unquote(line.substr(0, end)));
        if (end == line.size()) return fields;
        line.remove_prefix(end + 1);
    }
}

/// Whether `field` is like 1,234 or -12,345,678.9, with `mark` for the comma.
bool could_group_thousands(std::string_view field, char mark) {
    constexpr std::string_view digits = "0123456789";
    if (field.starts_with('-') || field.starts_with('+')) field.remove_prefix(1);
    const std::size_t lead = field.find_first_not_of(digits);
    if (lead < 1 || lead > 3 || field.front() == '0' || field[lead] != mark) return false;
    for (field.remove_prefix(lead); field.starts_with(mark); field.remove_prefix(4)) {
        if (std::min(field.find_first_not_of(digits, 1), field.size()) != 4) return false;
    }
    return field.empty() || field.front() == '.' || field.front() == ',';
}

/// With `mark` for the spaces that many countries put between thousands, and a hyphen for a true minus sign.
std::string plainly_spelt(std::string_view field, char mark) {
    const auto spellings = std::to_array<std::pair<std::string_view, char>>(
        {{" ", mark}, {"\u00a0", mark}, {"\u202f", mark}, {"\u2212", '-'}});
    std::string plain;
    while (!field.empty()) {
        const auto* known =
            std::ranges::find_if(spellings, [&](const auto& each) { return field.starts_with(each.first); });
        plain += known == spellings.end() ? field.front() : known->second;
        field.remove_prefix(known == spellings.end() ? 1 : known->first.size());
    }
    return plain;
}

std::optional<double> parse_with(std::string_view field, char decimal_mark) {
    if (const auto number = decimal_mark == '.' ? parse_number(field) : std::nullopt) return number;
    const char thousands_mark = decimal_mark == '.' ? ',' : '.';
    std::string plain = plainly_spelt(field, thousands_mark);
    if (plain.find(thousands_mark) != npos && !could_group_thousands(plain, thousands_mark))
        return std::nullopt;
    std::erase(plain, thousands_mark);
    std::replace(plain.begin(), plain.end(), decimal_mark, '.');
    return parse_number(plain);
}

/// What a table's numbers say of their style.
struct Evidence {
    std::size_t for_point = 0;
    std::size_t for_comma = 0;
    std::size_t whole_numbers = 0;
    /// The first number that reads differently in the two styles.
    std::string_view doubtful;
    std::size_t doubtful_line = 0;

    void add(std::string_view field, std::size_t line) {
        const auto with_point = parse_with(field, '.');
        const auto with_comma = parse_with(field, ',');
        if (!with_point || !with_comma) {
            for_point += with_point ? 1 : 0;
            for_comma += with_comma ? 1 : 0;
        } else if (field.find_first_of(".,") == npos) {
            ++whole_numbers;
        } else if (doubtful.empty()) {
            doubtful = field;
            doubtful_line = line;
        }
    }
};

}  // namespace

TextTable split_table(std::string_view text, Intake& intake) {
    const std::vector<std::string_view> lines = lines_of(text, intake);
    TextTable table = {.delimiter = find_delimiter(lines, intake.context)};
    table.rows.reserve(lines.size());
    ProgressMeter meter(intake.context, "splitting the table", static_cast<double>(text.size()), 1 << 20);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        meter.advance(lines[i].size() + 1);
        if (trim(lines[i]).empty()) continue;
        const std::size_t first = std::exchange(i, last_line_of_row(lines, i, table.delimiter));
        const std::string_view row(lines[first].data(), lines[i].data() + lines[i].size());
        table.rows.push_back({first + 1, split_fields(row, table.delimiter)});
        // One more, for the allocator's own header.
        intake.claim(
            static_cast<double>((table.rows.back().fields.capacity() + 1) * sizeof(std::string_view)));
    }
    return table;
}

bool is_labelled_summary(const TableRow& row) {
    constexpr auto labels = std::to_array<std::string_view>(
        {"total", "totals", "grand", "sum", "subtotal", "mean", "average", "avg", "median", "min", "max"});
    const auto label =
        std::ranges::find_if(row.fields, [](std::string_view field) { return !field.empty(); });
    return label != row.fields.end() &&
           std::ranges::count(labels, lower_case(label->substr(0, label->find_first_of(" :.")))) > 0;
}

NumberStyle::NumberStyle(const TextTable& table, const Context& context) {
    // Enough that a stray number in a title cannot decide.
    constexpr std::size_t convincing = 100;
    Evidence evidence;
    for (const TableRow& row : table.rows) {
        throw_if_stopped(context);
        for (const std::string_view field : row.fields) evidence.add(field, row.line);
        if (std::max(evidence.for_point, evidence.for_comma) >= convincing) break;
    }
    if (evidence.for_comma > evidence.for_point) decimal_mark_ = ',';
    if (evidence.for_comma != evidence.for_point || evidence.doubtful.empty()) return;

    const char mark = evidence.doubtful.find(',') != npos ? ',' : '.';
    if (mark == '.' && table.delimiter != ';') return;
    // Three decimals throughout are common. Among whole numbers, though, 1,234 is as likely to be a thousand.
    const std::size_t labels = table.rows.size() + table.rows.back().fields.size();
    if (evidence.whole_numbers > labels || (mark == ',' && table.delimiter != ';')) {
        reject(
            "Line {} has '{}', whose '{}' may mark decimals or thousands. Save it with decimal points, "
            "commas between fields and no thousands separators.",
            evidence.doubtful_line, evidence.doubtful, mark);
    }
    decimal_mark_ = mark;
    note_ = fmt::format("In numbers such as {}, '{}' was taken to mark decimals.", evidence.doubtful, mark);
}

std::optional<double> NumberStyle::read(std::string_view field) const {
    if (const auto number = parse_with(field, decimal_mark_)) return number;
    const bool missing =
        std::find(missing_words.begin(), missing_words.end(), lower_case(field)) != missing_words.end();
    return missing ? std::optional(std::numeric_limits<double>::quiet_NaN()) : std::nullopt;
}

}  // namespace tafoni::io
