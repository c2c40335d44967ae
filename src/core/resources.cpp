#include "core/resources.h"

#include "core/fail.h"
#include "core/text.h"

#include <algorithm>
#include <cmath>

namespace tafoni {
namespace {

constexpr int max_threads = 4096;
/// More than any machine has, and far from overflowing a size.
constexpr double max_memory_budget = sizeof(std::size_t) > 4 ? 0x1p60 : 0x1p31;

}  // namespace

int parse_threads(std::string_view text, std::string_view name) {
    const double count = parse_number(trim(text)).value_or(-1);
    if (count >= 0 && count <= max_threads && count == std::floor(count)) return static_cast<int>(count);
    fail(ErrorKind::bad_value, "{}: '{}' will not do. It takes a whole number up to {}, or 0 for all cores.",
         name, text, max_threads);
}

std::size_t parse_memory(std::string_view text, std::string_view name) {
    constexpr std::string_view prefixes = "kmgt";
    const std::string lower = lower_case(trim(text));
    const std::size_t unit_position = lower.find_first_of(prefixes);
    if (unit_position != std::string::npos) {
        const std::string after_prefix = lower.substr(unit_position + 1);
        const double number = parse_number(trim(lower.substr(0, unit_position))).value_or(0);
        // k, m, g and t multiply by 2^10, 2^20, 2^30 and 2^40.
        const double bytes =
            std::ldexp(number, 10 * static_cast<int>(prefixes.find(lower[unit_position]) + 1));
        if (bytes >= 1 && (after_prefix.empty() || after_prefix == "b" || after_prefix == "ib")) {
            return static_cast<std::size_t>(std::min(bytes, max_memory_budget));
        }
    }
    fail(ErrorKind::bad_value, "{}: '{}' will not do. It takes a size with a unit, such as 500MB or 2GB.",
         name, text);
}

}  // namespace tafoni
