#include "core/text.h"

#include "core/fail.h"
#include "platform/from_chars.h"
#include "platform/utf8.h"

#include <algorithm>

namespace tafoni {
namespace {

/// A name in the form that lists of names use: trimmed, in lower case, and with '-' for '_'.
std::string canonical(std::string_view name) {
    std::string text = lower_case(trim(name));
    std::replace(text.begin(), text.end(), '_', '-');
    return text;
}

/// Insertions, deletions, substitutions and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) cost[i][0] = i;
    for (std::size_t j = 0; j <= b.size(); ++j) cost[0][j] = j;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + change});
            const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped) cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a.size()][b.size()];
}

}  // namespace

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return lower;
}

std::string extension_of(const std::filesystem::path& path) {
    return lower_case(to_utf8(path.extension()));
}

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + separator.size());
    }
    parts.push_back(text);
    return parts;
}

std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double number = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = platform::from_chars(text.data(), end, number);
    if (error != std::errc{} || stop != end) return std::nullopt;
    return number;
}

bool names_a_file(std::string_view word) {
    return word.find_first_of("./\\") != std::string_view::npos;
}

std::string safe_name(std::string_view text, std::size_t max_bytes) {
    std::string name;
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        const bool continues_character = (code & 0xc0) == 0x80;
        if (name.size() >= max_bytes && !continues_character) break;
        const bool plain = code >= 0x80 || letter == '-' || (letter >= '0' && letter <= '9') ||
                           (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
        name += plain ? letter : '_';
    }
    return name;
}

bool is_one_of(std::string_view word, std::span<const std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

std::string bytes_text(double bytes) {
    constexpr double kilobyte = 1024;
    constexpr double megabyte = 1024 * kilobyte;
    constexpr double gigabyte = 1024 * megabyte;
    if (bytes >= gigabyte) return fmt::format("{:.1f} GB", bytes / gigabyte);
    if (bytes >= megabyte) return fmt::format("{:.0f} MB", bytes / megabyte);
    return fmt::format("{:.0f} kB", bytes / kilobyte);
}

std::string list_text(std::span<const std::string_view> names) {
    std::string text;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) text += i + 1 == names.size() ? " or " : ", ";
        text += names[i];
    }
    return text;
}

std::optional<std::string_view> nearest_name(std::string_view typed,
                                             std::span<const std::string_view> names) {
    const std::string wanted = canonical(typed);
    std::optional<std::string_view> nearest;
    // Accept one edit for every three letters. An abbreviation of three letters or more counts as one edit.
    std::size_t least = std::max<std::size_t>(wanted.size() / 3, 1) + 1;
    for (const std::string_view name : names) {
        const bool shortened = wanted.size() >= 3 && name.starts_with(wanted);
        const std::size_t distance = shortened ? 1 : edit_distance(wanted, name);
        if (distance < least) {
            least = distance;
            nearest = name;
        }
    }
    return nearest;
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> names) {
    if (const auto nearest = nearest_name(typed, names)) return fmt::format("Did you mean '{}'?", *nearest);
    return fmt::format("Use {}.", list_text(names));
}

std::size_t choose(std::string_view typed, std::span<const std::string_view> names, std::string_view what) {
    const auto found = std::find(names.begin(), names.end(), canonical(typed));
    if (found == names.end()) {
        fail(ErrorKind::bad_value, "Unknown {} '{}'. {}", what, typed, suggestion(typed, names));
    }
    return found - names.begin();
}

}  // namespace tafoni
