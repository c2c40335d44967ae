#include "common_options.h"

#include "core/fail.h"
#include "core/text.h"
#include "parameter_options.h"

#include <algorithm>
#include <cmath>

namespace tafoni::cli {
namespace {

constexpr int most_threads = 4096;
/// More than any machine has, and far from overflowing a size.
constexpr double most_bytes = 0x1p60;

int parse_threads(std::string_view text) {
    const double count = parse_number(trim(text)).value_or(-1);
    if (count >= 0 && count <= most_threads && count == std::floor(count)) return static_cast<int>(count);
    fail(ErrorKind::bad_value,
         "--threads: '{}' will not do. It takes a whole number up to {}, or 0 for all cores.", text,
         most_threads);
}

/// "500MB", "2 GB", "1.5g" or "2GiB". Each unit is 1024 of the one before.
std::size_t parse_memory(std::string_view text) {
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
    fail(ErrorKind::bad_value,
         "--memory: '{}' will not do. It takes a size with a unit, such as 500MB or 2GB.", text);
}

}  // namespace

Option help_option() {
    return {.name = "help", .help = "Show this help", .letter = 'h'};
}

Option json_option() {
    return {.name = "json", .help = "Print the report as JSON"};
}

std::vector<Option> recipe_options() {
    const std::string budget = bytes_text(static_cast<double>(Context{nullptr}.memory_budget));
    return {
        {"preset", "NAME", "Start from a preset; 'tafoni presets' lists them"},
        {"set", "PATH=VALUE", "Set any parameter by its path in a recipe; repeatable"},
        {"threads", "N", "The most threads to use (default: one a core)"},
        {"memory", "SIZE", fmt::format("Memory that the work may hold, such as 500MB (default {})", budget)},
        {.name = "quiet", .help = "No progress, notes or summary", .letter = 'q'},
    };
}

std::vector<Option> run_options() {
    std::vector<Option> options = {
        {.name = "output",
         .placeholder = "[LAYER=]PATH",
         .help =
             "A file, whose extension picks the format, or DIR/ for the usual set; repeatable (default: a "
             "new folder)",
         .letter = 'o'}};
    for (Option& option : parameter_options(Parameters(Target{})))
        options.emplace_back(std::move(option)).section = Option{}.section;
    std::ranges::move(recipe_options(), std::back_inserter(options));
    options.insert(options.end(), {json_option(), help_option()});
    return options;
}

Target target_from(Arguments arguments) {
    // --set reaches the recipe alone.
    std::erase_if(arguments.options, [](const GivenOption& given) { return given.name == "set"; });
    Parameters target(Target{});
    target.apply(settings_in(arguments, target));
    return target.as<Target>();
}

Context context_from(const Arguments& arguments) {
    Context context = {make_executor(parse_threads(arguments.last("threads").value_or("0")))};
    if (const auto memory = arguments.last("memory")) context.memory_budget = parse_memory(*memory);
    return context;
}

}  // namespace tafoni::cli
