// Formats an import guide as the text of IMPORT.txt. The guide tells the user how to bring exported files
// into a game engine: the settings to type (`facts`), each tile's position, and numbered steps.
#include <tafoni/output/target.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tafoni {

namespace {

std::string value_text(const Value& value) {
    const auto* numbers = std::get_if<std::vector<double>>(&value);
    return numbers ? fmt::format("{}", fmt::join(*numbers, ", ")) : to_text({}, value);
}

std::string row_text(std::string_view name, const Value& value) {
    return fmt::format("  {:<19}{}\n", name, value_text(value));
}

}  // namespace

std::string guide_text(const ImportGuide& guide) {
    std::string text = fmt::format("To import into {}:\n", guide.engine);
    for (const Fact& fact : guide.facts) text += row_text(fact.name, fact.value);
    if (!guide.tiles.empty()) text += "The position of each tile:\n";
    for (const auto& [name, position] : guide.tiles)
        text += row_text(name, std::vector{position.x, position.y, position.z});
    for (std::size_t i = 0; i < guide.steps.size(); ++i)
        text += fmt::format("{}. {}\n", i + 1, guide.steps[i]);
    return text;
}

}  // namespace tafoni
