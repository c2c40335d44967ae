// The human-readable form of the report that each command prints. A fact is a named value about a result,
// such as its spacing.
#include <tafoni/recipe/presets.h>

#include "core/text.h"
#include "help.h"
#include "platform/utf8.h"
#include "reports.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tafoni::cli {
namespace {

/// Rounds for reading, and uses an exponent only for tiny numbers. Numbers below 10 keep more decimals, since
/// they are often spacings that users copy. The JSON report has every digit.
std::string number_text(double number) {
    if (number != 0 && std::abs(number) < 1e-5) return fmt::format("{:.4g}", number);
    std::string text = fmt::format("{:.{}f}", number, std::abs(number) < 10 ? 8 : 3);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::string fact_text(const Value& value) {
    if (const auto* real = std::get_if<double>(&value)) return number_text(*real);
    const auto* numbers = std::get_if<std::vector<double>>(&value);
    if (!numbers) return to_text({}, value);
    std::vector<std::string> parts(numbers->size());
    std::transform(numbers->begin(), numbers->end(), parts.begin(), number_text);
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::vector<HelpRow> fact_rows(const std::vector<Fact>& facts) {
    std::vector<HelpRow> rows;
    rows.reserve(facts.size());
    for (const Fact& fact : facts) rows.push_back({fact.name, fact_text(fact.value)});
    return rows;
}

/// One line for each item (one of several objects in a result, such as rocks), with its name and first few
/// facts. The JSON report has them all.
std::vector<HelpRow> item_rows(const std::vector<std::vector<Fact>>& items) {
    constexpr std::size_t max_facts = 3;
    std::vector<HelpRow> rows;
    for (const std::vector<Fact>& facts : items) {
        assert(!facts.empty());
        std::vector<std::string> parts;
        for (std::size_t i = 1; i < facts.size() && i <= max_facts; ++i)
            parts.push_back(fmt::format("{} {}", facts[i].name, fact_text(facts[i].value)));
        rows.push_back({fact_text(facts.front().value), fmt::format("{}", fmt::join(parts, "  "))});
    }
    return rows;
}

std::string lengths_text(const Extent<double>& lengths) {
    return fmt::format("{} x {} m", number_text(lengths.width), number_text(lengths.height));
}

std::string range_text(const Range& range) {
    return number_text(range.low) + ".." + number_text(range.high);
}

HelpRow file_row(const SavedFile& file) {
    constexpr std::uintmax_t kilobyte = 1024;
    const auto bytes = static_cast<double>(std::max(file.bytes, kilobyte));
    const std::string span = file.range ? ", 16 bits spanning " + range_text(*file.range) : "";
    return {to_utf8(file.path), fmt::format("{:>7}  {}{}", bytes_text(bytes), file.layer, span)};
}

}  // namespace

std::string report_text(const RunReport& report) {
    const auto& [saved, guide] = report.delivery;
    std::vector<HelpRow> files(saved.size());
    std::ranges::transform(saved, files.begin(), file_row);
    return fmt::format("Made {} in {:.2f} s:\n{}{}Wrote:\n{}{}", report.generator, report.seconds,
                       rows_text(fact_rows(report.outcome.facts)), rows_text(item_rows(report.outcome.items)),
                       rows_text(files), guide ? guide_text(*guide) : "");
}

std::string plan_text(const BakePlan& plan) {
    return fmt::format("Levels {}, down to samples {} m apart: {} tiles, {} still to make, about {}.\n",
                       range_text(plan.levels), number_text(plan.spacing), plan.tiles, plan.missing,
                       bytes_text(plan.bytes));
}

std::string report_text(const TilesReport& report) {
    if (!report.done) return "";
    return fmt::format("Wrote {} tiles, {}, to {} in {:.2f} s. {}\n", report.done->tiles,
                       bytes_text(report.done->bytes), report.folder, report.seconds,
                       report.done->is_complete ? "The bake is complete." : "Other shards are still to run.");
}

std::string report_text(const ElevationReport& report) {
    const Elevation& elevation = report.elevation;
    const Heightfield& field = elevation.field;
    std::vector<HelpRow> rows = {
        {"format", elevation.format},
        {"in the file", fmt::format("{} x {} samples, in cells of {}", elevation.file_samples.width,
                                    elevation.file_samples.height, lengths_text(elevation.file_cell))},
        {"as used", fmt::format("{} x {} samples, {} m apart", field.heights.width(), field.heights.height(),
                                number_text(field.place.spacing))},
        {"size", lengths_text(report.size())},
        {"heights", range_text(report.heights) + " m"},
        {"summit", fmt::format("{},{}, as --origin counts", number_text(report.summit.x),
                               number_text(report.summit.y))},
        {"voids filled", std::to_string(elevation.voids_filled)},
        {"hash", report.hash},
    };
    for (const std::string& note : elevation.notes) rows.push_back({"note", note});
    return fmt::format("{}:\n{}", report.file, rows_text(rows));
}

std::string report_text(const FigureReport& report) {
    std::vector<HelpRow> rows = fact_rows(report.facts);
    for (const std::string& remark : report.remarks) rows.push_back({"note", remark});
    return fmt::format("{}:\n{}", report.file, rows_text(rows));
}

std::string report_text(const RecipeReport& report) {
    std::string text = recipe_text(report.recipe, report.file.parent_path());
    for (const std::string& remark : report.remarks) text += fmt::format("\n# Note: {}\n", remark);
    return text;
}

std::string report_text(const PresetsReport& report) {
    std::string text;
    for (const Generator& generator : report.generators) {
        std::vector<HelpRow> rows;
        for (const Preset& preset : presets_of(generator)) {
            rows.push_back({std::string(preset.name), std::string(preset.summary())});
        }
        text += fmt::format("{}:\n{}", generator.name, rows_text(rows));
    }
    return text;
}

}  // namespace tafoni::cli
