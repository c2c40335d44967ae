#include "core/resources.h"

#include "core/fail.h"
#include "core/text.h"

#include <algorithm>
#include <cmath>

namespace tafoni {
namespace {

constexpr int most_threads = 4096;
/// More than any machine has, and far from overflowing a size.
constexpr double most_bytes = 0x1p60;

}  // namespace

int parse_threads(std::string_view text, std::string_view name) {
    const double count = parse_number(trim(text)).value_or(-1);
    if (count >= 0 && count <= most_threads && count == std::floor(count)) return static_cast<int>(count);
    fail(ErrorKind::bad_value, "{}: '{}' will not do. It takes a whole number up to {}, or 0 for all cores.",
         name, text, most_threads);
}

std::size_t parse_memory(std::string_view text, std::string_view name) {
    constexpr std::string_view prefixes = "kmgt";
    const std::string lower = lower_case(trim(text));
    const std::size_t mark = lower.find_first_of(prefixes);
    if (mark != std::string::npos) {
        const std::string ending = lower.substr(mark + 1);
        const double number = parse_number(trim(lower.substr(0, mark))).value_or(0);
        const double bytes = std::ldexp(number, 10 * static_cast<int>(prefixes.find(lower[mark]) + 1));
        if (bytes >= 1 && (ending.empty() || ending == "b" || ending == "ib")) {
            return static_cast<std::size_t>(std::min(bytes, most_bytes));
        }
    }
    fail(ErrorKind::bad_value, "{}: '{}' will not do. It takes a size with a unit, such as 500MB or 2GB.",
         name, text);
}

}  // namespace tafoni
