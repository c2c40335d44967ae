#include "output/seed_list.h"

#include "core/fail.h"
#include "core/text.h"

#include <charconv>
#include <cstdint>

namespace tafoni {
namespace {

std::optional<std::uint64_t> parse_seed_number(std::string_view text) {
    std::uint64_t number = 0;
    const char* end = std::to_address(text.end());
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number);
    return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

/// Expands "FIRST..LAST", but stops once there are more seeds than a sheet holds.
void add_seed_range(std::vector<std::string>& seeds, std::string_view range) {
    const std::size_t dots = range.find("..");
    const auto first = parse_seed_number(trim(range.substr(0, dots)));
    const auto last = parse_seed_number(trim(range.substr(dots + 2)));
    if (!first || !last) {
        fail(ErrorKind::bad_value,
             "--seeds: '{}' is not a range. Give two whole numbers with no sign, as in 1..12.", range);
    }
    if (*last < *first)
        fail(ErrorKind::bad_value, "--seeds: the range {} runs backwards. Give {}..{}.", range, *last,
             *first);
    for (std::uint64_t step = 0; step <= *last - *first && seeds.size() <= max_sheet_seeds; ++step)
        seeds.push_back(std::to_string(*first + step));
}

}  // namespace

std::vector<std::string> parse_seeds(std::string_view text) {
    std::vector<std::string> seeds;
    for (const std::string_view part : split(text, ",")) {
        const std::string_view item = trim(part);
        if (item.empty()) {
            fail(ErrorKind::bad_value,
                 "--seeds '{}' has an empty seed. Give a range or a list, as in 1..12 or 3,7,driftwood.",
                 text);
        }
        if (item.find("..") == std::string_view::npos) {
            seeds.emplace_back(item);
        } else {
            add_seed_range(seeds, item);
        }
    }
    if (seeds.size() > max_sheet_seeds) {
        fail(ErrorKind::bad_value, "--seeds gives too many seeds. A sheet holds at most {}, so make several.",
             max_sheet_seeds);
    }
    return seeds;
}

}  // namespace tafoni
