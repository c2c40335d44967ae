#include "io/table.h"

#include "core/progress.h"
#include "core/text.h"
#include "core/work.h"
#include "io/input_file.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <limits>
#include <utility>

namespace tafoni::io {
namespace {

/// In order of preference: characters that cannot be part of a number come first.
constexpr std::string_view table_delimiters = "\t;|, ";

constexpr auto missing_value_words =
    std::to_array<std::string_view>({"", "-", "na", "n/a", "#n/a", "null", "none", "nodata"});

/// The index of the first `wanted` character outside quotes, or the line's length.
std::size_t find_unquoted(std::string_view line, char wanted) {
    bool quoted = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '"') quoted = !quoted;
        if (line[i] == wanted && !quoted) return i;
    }
    return line.size();
}

std::vector<std::string_view> split_lines(std::string_view text, ReadState& state) {
    const char ending = text.find('\n') != std::string_view::npos ? '\n' : '\r';
    const std::size_t count = std::ranges::count(text, ending) + 1;
    state.reserve_memory(static_cast<double>(count * (sizeof(std::string_view) + sizeof(TableRow))));
    std::vector<std::string_view> lines;
    lines.reserve(count);
    while (lines.size() < count) {
        throw_if_stopped(state.context);
        lines.push_back(text.substr(0, text.find(ending)));
        text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
    }
    return lines;
}

/// The first delimiter that occurs on more than half as many lines as the commonest one.
char find_delimiter(const std::vector<std::string_view>& lines, const Context& context) {
    std::array<std::size_t, table_delimiters.size()> lines_with{};
    for (const std::string_view line : lines) {
        throw_if_stopped(context);
        const std::string_view content = trim(line);
        for (std::size_t i = 0; i < table_delimiters.size(); ++i) {
            if (find_unquoted(content, table_delimiters[i]) < content.size()) ++lines_with[i];
        }
    }
    const std::size_t max_count = *std::max_element(lines_with.begin(), lines_with.end());
    for (std::size_t i = 0; i < table_delimiters.size(); ++i) {
        if (2 * lines_with[i] > max_count) return table_delimiters[i];
    }
    return ',';
}

/// The index of the first quote that is not escaped by doubling.
std::size_t find_closing_quote(std::string_view line) {
    std::size_t quote = line.find('"');
    while (line.substr(quote).starts_with(R"("")")) quote = line.find('"', quote + 2);
    return quote;
}

/// Whether the line ends inside a quoted field. A quote opens a field only at its start and with text after
/// it, so an inch mark or a lone quote does not.
bool leaves_field_open(std::string_view line, char delimiter) {
    if (std::ranges::count(line, '"') % 2 == 0) return false;
    // Find the start of the last field.
    std::size_t start = 0;
    for (std::size_t end = find_unquoted(line, delimiter); start + end < line.size();
         end = find_unquoted(line.substr(start), delimiter))
        start += end + 1;
    const std::string_view field = trim(line.substr(start));
    return field.size() > 1 && field.front() == '"';
}

/// The last line of the row that starts on line `first`. Quoted fields may span lines.
std::size_t last_line_of_row(const std::vector<std::string_view>& lines, std::size_t first, char delimiter) {
    assert(first < lines.size());
    constexpr std::size_t max_lines = 100;
    if (!leaves_field_open(lines[first], delimiter)) return first;
    for (std::size_t last = first + 1; last < std::min(lines.size(), first + max_lines); ++last) {
        const std::string_view line = lines[last];
        if (std::ranges::count(line, '"') % 2 == 0) continue;
        // A closing quote must end its field. Otherwise the opening quote was a stray.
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

/// Whether `field` is like 1,234 or -12,345,678.9, with `mark` for the comma: one to three digits, then
/// groups of the mark and three digits.
bool could_group_thousands(std::string_view field, char mark) {
    constexpr std::string_view digits = "0123456789";
    if (field.starts_with('-') || field.starts_with('+')) field.remove_prefix(1);
    const std::size_t leading_digits = field.find_first_not_of(digits);
    if (leading_digits < 1 || leading_digits > 3 || field.front() == '0' || field[leading_digits] != mark)
        return false;
    for (field.remove_prefix(leading_digits); field.starts_with(mark); field.remove_prefix(4)) {
        if (std::min(field.find_first_not_of(digits, 1), field.size()) != 4) return false;
    }
    return field.empty() || field.front() == '.' || field.front() == ',';
}

/// Replaces the spaces that many locales put between thousands with `mark`, and the Unicode minus sign with a
/// hyphen.
std::string normalize_number(std::string_view field, char mark) {
    const auto spellings = std::to_array<std::pair<std::string_view, char>>(
        {{" ", mark}, {"\u00a0", mark}, {"\u202f", mark}, {"\u2212", '-'}});
    std::string plain;
    while (!field.empty()) {
        const auto known =
            std::ranges::find_if(spellings, [&](const auto& each) { return field.starts_with(each.first); });
        plain += known == spellings.end() ? field.front() : known->second;
        field.remove_prefix(known == spellings.end() ? 1 : known->first.size());
    }
    return plain;
}

std::optional<double> parse_with_decimal_mark(std::string_view field, char decimal_mark) {
    if (const auto number = decimal_mark == '.' ? parse_number(field) : std::nullopt) return number;
    const char thousands_mark = decimal_mark == '.' ? ',' : '.';
    std::string plain = normalize_number(field, thousands_mark);
    if (plain.find(thousands_mark) != std::string_view::npos && !could_group_thousands(plain, thousands_mark))
        return std::nullopt;
    std::erase(plain, thousands_mark);
    std::replace(plain.begin(), plain.end(), decimal_mark, '.');
    return parse_number(plain);
}

/// Counts the fields that parse only with a decimal point, only with a decimal comma, or as whole numbers.
struct DecimalMarkVotes {
    std::size_t for_point = 0;
    std::size_t for_comma = 0;
    std::size_t whole_numbers = 0;
    /// The first number whose value depends on the decimal mark.
    std::string_view ambiguous;
    std::size_t ambiguous_line = 0;

    void add(std::string_view field, std::size_t line) {
        const auto with_point = parse_with_decimal_mark(field, '.');
        const auto with_comma = parse_with_decimal_mark(field, ',');
        if (!with_point || !with_comma) {
            for_point += with_point ? 1 : 0;
            for_comma += with_comma ? 1 : 0;
        } else if (field.find_first_of(".,") == std::string_view::npos) {
            ++whole_numbers;
        } else if (ambiguous.empty()) {
            ambiguous = field;
            ambiguous_line = line;
        }
    }
};

}  // namespace

TextTable split_table(std::string_view text, ReadState& state) {
    const std::vector<std::string_view> lines = split_lines(text, state);
    TextTable table = {.delimiter = find_delimiter(lines, state.context)};
    table.rows.reserve(lines.size());
    ProgressMeter meter(state.context, "splitting the table", static_cast<double>(text.size()), 1 << 20);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        meter.advance(lines[i].size() + 1);
        if (trim(lines[i]).empty()) continue;
        const std::size_t first = i;
        i = last_line_of_row(lines, first, table.delimiter);
        const std::string_view row(lines[first].data(), lines[i].data() + lines[i].size());
        table.rows.push_back({first + 1, split_fields(row, table.delimiter)});
        // The extra element stands for the allocator's overhead.
        state.reserve_memory(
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
    // Enough votes that a stray number in a title cannot decide.
    constexpr std::size_t enough_votes = 100;
    DecimalMarkVotes votes;
    for (const TableRow& row : table.rows) {
        throw_if_stopped(context);
        for (const std::string_view field : row.fields) votes.add(field, row.line);
        if (std::max(votes.for_point, votes.for_comma) >= enough_votes) break;
    }
    if (votes.for_comma > votes.for_point) decimal_mark_ = ',';
    if (votes.for_comma != votes.for_point || votes.ambiguous.empty()) return;

    // The vote is tied, and some number such as 1,234 or 1.234 reads both ways. A point stays the decimal
    // mark unless the delimiter is a semicolon, which suggests a locale with a decimal comma.
    const char mark = votes.ambiguous.find(',') != std::string_view::npos ? ',' : '.';
    if (mark == '.' && table.delimiter != ';') return;
    // Between semicolons, the mark is taken as decimal, since tables with three decimals throughout are
    // common. But if the table also has whole numbers, beyond its row and column indices, the mark may
    // separate thousands. That case is rejected, and so is a comma with any other delimiter.
    const std::size_t max_index_fields = table.rows.size() + table.rows.back().fields.size();
    if (votes.whole_numbers > max_index_fields || (mark == ',' && table.delimiter != ';')) {
        reject(
            "Line {} has '{}', whose '{}' may mark decimals or thousands. Save it with decimal points, "
            "commas between fields and no thousands separators.",
            votes.ambiguous_line, votes.ambiguous, mark);
    }
    decimal_mark_ = mark;
    note_ = fmt::format("In numbers such as {}, '{}' was taken to mark decimals.", votes.ambiguous, mark);
}

std::optional<double> NumberStyle::read(std::string_view field) const {
    if (const auto number = parse_with_decimal_mark(field, decimal_mark_)) return number;
    const bool missing = std::find(missing_value_words.begin(), missing_value_words.end(),
                                   lower_case(field)) != missing_value_words.end();
    return missing ? std::optional(std::numeric_limits<double>::quiet_NaN()) : std::nullopt;
}

}  // namespace tafoni::io
