// The --json form of the report that each command prints. No other file of the program includes the JSON
// library, which is slow to compile. In a report, facts are named values, items are the facts of each of
// several objects (such as rocks), and remarks are notes for the user.
#include <tafoni/recipe/presets.h>

#include "platform/utf8.h"
#include "reports.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace tafoni::cli {
namespace {

using Json = nlohmann::ordered_json;

/// A `Value` may hold counts as doubles, but a script expects 1025 and not 1025.0.
Json number_json(double number) {
    constexpr double largest_exact = 0x1p53;
    const bool whole = number == std::floor(number) && std::abs(number) <= largest_exact;
    return whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

Json value_json(const Value& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag;
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return *whole;
    if (const auto* real = std::get_if<double>(&value)) return number_json(*real);
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    const auto* numbers = std::get_if<std::vector<double>>(&value);
    if (!numbers) return "auto";
    Json array = Json::array();
    for (const double number : *numbers) array.push_back(number_json(number));
    return array;
}

Json facts_json(const std::vector<Fact>& facts) {
    Json json = Json::object();
    for (const Fact& fact : facts) json[fact.name] = value_json(fact.value);
    return json;
}

Json items_json(const std::vector<std::vector<Fact>>& items) {
    Json json = Json::array();
    for (const std::vector<Fact>& item : items) json.push_back(facts_json(item));
    return json;
}

/// The instructions for importing the files into a game engine, or null if none was targeted.
Json guide_json(const std::optional<ImportGuide>& guide) {
    if (!guide) return nullptr;
    Json tiles = Json::array();
    for (const auto& [name, position] : guide->tiles)
        tiles.push_back(
            {{"name", name}, {"position", value_json(std::vector{position.x, position.y, position.z})}});
    return {{"engine", guide->engine},
            {"facts", facts_json(guide->facts)},
            {"tiles", tiles},
            {"steps", guide->steps}};
}

Json pair_json(double first, double second) {
    return Json::array({number_json(first), number_json(second)});
}

Json file_json(const SavedFile& file) {
    return {{"layer", file.layer},
            {"path", to_utf8(file.path)},
            {"bytes", file.bytes},
            {"range", file.range ? pair_json(file.range->low, file.range->high) : Json()}};
}

/// Replaces invalid UTF-8, which a path may contain, instead of throwing.
std::string json_text(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace

std::string report_json(const RunReport& report) {
    Json files = Json::array();
    for (const SavedFile& file : report.delivery.files) files.push_back(file_json(file));
    return json_text({{"generator", report.generator},
                      {"facts", facts_json(report.outcome.facts)},
                      {"items", items_json(report.outcome.items)},
                      {"files", files},
                      {"import", guide_json(report.delivery.guide)},
                      {"remarks", report.remarks},
                      {"seconds", report.seconds},
                      {"threads", report.threads},
                      {"simd", report.simd}});
}

std::string report_json(const TilesReport& report) {
    const BakePlan& plan = report.plan;
    const BakeReport done = report.done.value_or(BakeReport{});
    return json_text({{"folder", report.folder},
                      {"levels", pair_json(plan.levels.low, plan.levels.high)},
                      {"spacing", number_json(plan.spacing)},
                      {"tiles", plan.tiles},
                      {"missing", plan.missing},
                      {"estimated-bytes", number_json(std::round(plan.bytes))},
                      {"written", done.tiles},
                      {"bytes", number_json(done.bytes)},
                      {"complete", done.is_complete},
                      {"remarks", report.remarks},
                      {"seconds", report.seconds}});
}

std::string report_json(const ElevationReport& report) {
    const Elevation& elevation = report.elevation;
    const Heightfield& field = elevation.field;
    return json_text(
        {{"file", report.file},
         {"format", elevation.format},
         {"file-samples", pair_json(elevation.file_samples.width, elevation.file_samples.height)},
         {"file-cell", pair_json(elevation.file_cell.width, elevation.file_cell.height)},
         {"samples", pair_json(field.heights.width(), field.heights.height())},
         {"spacing", number_json(field.place.spacing)},
         {"size", pair_json(report.size().width, report.size().height)},
         {"heights", pair_json(report.heights.low, report.heights.high)},
         {"summit", pair_json(report.summit.x, report.summit.y)},
         {"voids-filled", elevation.voids_filled},
         {"hash", report.hash},
         {"remarks", elevation.notes}});
}

std::string report_json(const FigureReport& report) {
    Json json = {{"file", report.file}};
    json.update(facts_json(report.facts));
    json["remarks"] = report.remarks;
    return json_text(json);
}

std::string report_json(const RecipeReport& report) {
    Json parameters = Json::object();
    for (const Entry& entry : report.recipe.parameters.entries()) {
        if (entry.parameter->type->kind != Kind::group) parameters[entry.path] = value_json(entry.value);
    }
    return json_text({{"file", to_utf8(report.file)},
                      {"format", "recipe"},
                      {"generator", report.recipe.generator->name},
                      {"parameters", parameters},
                      {"remarks", report.remarks}});
}

std::string report_json(const PresetsReport& report) {
    Json presets = Json::object();
    for (const Generator& generator : report.generators) {
        Json& names = presets[std::string(generator.name)] = Json::array();
        for (const Preset& preset : presets_of(generator)) names.push_back(preset.name);
    }
    return json_text(presets);
}

}  // namespace tafoni::cli
