// Writes a recipe as TOML. The text is laid out here, and not by the TOML library, to keep the parameters'
// declared order and put each one's help in a comment.
#include <tafoni/recipe/recipe.h>

#include "core/parameter_tools.h"
#include "core/paths.h"
#include "platform/paths.h"
#include "platform/utf8.h"
#include "recipe/document.h"
#include "recipe/saved_header.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace tafoni {
namespace {

namespace fs = std::filesystem;

/// Comments start here, unless the value reaches further.
constexpr int comment_column = 32;

/// The shortest digits that read back as the same bits.
std::string number_text(double number, bool whole) {
    std::string text = fmt::format("{}", number);
    // A TOML float needs a point, an exponent, or the "n" of "inf" or "nan".
    if (!whole && text.find_first_of(".en") == std::string::npos) text += ".0";
    return text;
}

std::string array_text(const std::vector<double>& numbers, bool whole) {
    std::vector<std::string> parts(numbers.size());
    std::ranges::transform(numbers, parts.begin(),
                           [whole](double number) { return number_text(number, whole); });
    return fmt::format("[{}]", fmt::join(parts, ", "));
}

std::string pairs_text(const std::vector<double>& numbers) {
    std::vector<std::string> pairs;
    for (std::size_t i = 1; i < numbers.size(); i += 2)
        pairs.push_back(array_text({numbers[i - 1], numbers[i]}, false));
    return fmt::format("[{}]", fmt::join(pairs, ", "));
}

std::string value_text(const Entry& entry) {
    if (std::holds_alternative<Auto>(entry.value)) return R"("auto")";
    if (const auto* text = std::get_if<std::string>(&entry.value)) return toml_string(*text);
    if (const auto* real = std::get_if<double>(&entry.value)) return number_text(*real, false);
    if (entry.parameter->type->kind == Kind::list) return "[]";
    const auto* numbers = std::get_if<std::vector<double>>(&entry.value);
    if (numbers && entry.parameter->type->in_pairs) return pairs_text(*numbers);
    return numbers ? array_text(*numbers, entry.parameter->type->whole)
                   : to_text(*entry.parameter, entry.value);
}

std::string comment_on(const Parameter& parameter) {
    if (parameter.unit == Unit::metres) return fmt::format("{} (m)", parameter.help);
    if (parameter.unit == Unit::lat_lon) return fmt::format("{} (latitude, longitude)", parameter.help);
    if (parameter.choices.empty()) return std::string(parameter.help);
    return fmt::format("{} ({})", parameter.help, fmt::join(parameter.choices, ", "));
}

/// The relative path from `folder` to `file`. The purely lexical path is preferred, because it keeps symbolic
/// links, so that a project which links to its data can be moved. If links make that path lead elsewhere, the
/// path between the resolved locations is used. A file on another of Windows' drives keeps its whole path.
fs::path relative_path_from(const fs::path& folder, const fs::path& file) {
    const fs::path start = platform::absolute_path(folder.empty() ? "." : folder);
    fs::path goal = platform::absolute_path(file);
    const fs::path real_start = resolved(start);
    const fs::path real_goal = resolved(goal.parent_path()) / goal.filename();

    for (const fs::path& way : {goal.lexically_normal().lexically_relative(start.lexically_normal()),
                                real_goal.lexically_relative(real_start)}) {
        if (resolved(real_start / way) == resolved(real_goal)) return way;
    }
    return goal;
}

/// Whether the entry is written as TOML tables: a group, an input file, or a list that is not empty.
bool needs_tables(const Entry& entry) {
    const ValueType& type = *entry.parameter->type;
    return type.kind == Kind::list ? std::get<std::int64_t>(entry.value) > 0 : type.children != nullptr;
}

class RecipeWriter {
public:
    RecipeWriter(const Recipe& recipe, const fs::path& folder)
        : parameters_(recipe.parameters), folder_(folder) {
        text_ = fmt::format("{} 'tafoni make' on this file gives the same result again.\n", saved_header);
        text_ += fmt::format("generator = {}\nrevision = {}\n", toml_string(recipe.generator->name),
                             recipe_revision);
        const std::vector<Entry> nested = write_values(parameters_.schema(), "");
        write_choices(recipe.choices);
        for (const Entry& entry : nested) write_tables(entry, std::string(entry.parameter->name));
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    /// Writes a nested struct. `path` prefixes its parameter paths ("landmarks.0."), and `table` prefixes its
    /// TOML table names, which have no list indices ("landmarks.").
    void write_members(const Schema& schema, const std::string& path, const std::string& table) {
        for (const Entry& entry : write_values(schema, path))
            write_tables(entry, table + std::string(entry.parameter->name));
    }

    /// Writes the plain values, which TOML puts before nested tables. Returns the entries that need such
    /// tables.
    std::vector<Entry> write_values(const Schema& schema, const std::string& path) {
        std::vector<Entry> nested;
        std::string_view section;
        for (const Parameter& parameter : schema.parameters) {
            Entry entry = parameters_.get(path + std::string(parameter.name));
            if (needs_tables(entry)) {
                nested.push_back(std::move(entry));
                continue;
            }
            if (parameter.section != section)
                text_ += parameter.section.empty() ? "\n" : fmt::format("\n# {}\n", parameter.section);
            section = parameter.section;
            write_line(fmt::format("{} = {}", parameter.name, value_text(entry)), parameter);
        }
        return nested;
    }

    /// Writes the key "automatic": the values that were `auto`, each with a fingerprint of what it depended
    /// on.
    void write_choices(std::span<const AutomaticChoice> choices) {
        std::vector<std::string> words;
        for (const auto& [path, value, basis] : choices) {
            if (value != "auto") words.push_back(toml_string(fmt::format("{} {} {}", path, value, basis)));
        }
        if (words.empty()) return;
        text_ += fmt::format(
            "\n# What Tafoni chose above, and will choose again for another world or input. A value that you "
            "change is yours.\nautomatic = [{}]\n",
            fmt::join(words, ", "));
    }

    void write_tables(const Entry& entry, const std::string& table) {
        const ValueType& type = *entry.parameter->type;
        const bool list = type.kind == Kind::list;
        const std::int64_t count = list ? std::get<std::int64_t>(entry.value) : 1;
        for (std::int64_t i = 0; i < count; ++i) {
            text_ += '\n';
            write_line(list ? "[[" + table + "]]" : "[" + table + "]", *entry.parameter);
            if (type.kind == Kind::input) write_input_file(parameters_.input_file(entry.path));
            write_members(type.children(), list ? fmt::format("{}.{}.", entry.path, i) : entry.path + ".",
                          table + ".");
        }
    }

    void write_input_file(const InputFile& file) {
        std::vector<std::string> paths;
        for (const fs::path& path : paths_of(file))
            paths.push_back(toml_string(to_generic_utf8(relative_path_from(folder_, path))));
        text_ += paths.size() > 1 ? fmt::format("path = [{}]\n", fmt::join(paths, ", "))
                                  : fmt::format("path = {}\n", paths.empty() ? R"("")" : paths.front());
        if (file.hash.empty()) return;
        text_ += fmt::format("hash = {}\n", toml_string(file.hash));
        if (file.revision.value_or(recipe_revision) != recipe_revision)
            text_ += fmt::format("revision = {}\n", *file.revision);
        if (file.measured.empty()) return;
        text_ += fmt::format("measured = {}  # A cell's width, height and skew, and the unit of heights\n",
                             array_text(file.measured, false));
    }

    void write_line(const std::string& line, const Parameter& parameter) {
        text_ += fmt::format("{:<{}}  # {}\n", line, comment_column - 2, comment_on(parameter));
    }

    const Parameters& parameters_;
    const fs::path& folder_;
    std::string text_;
};

}  // namespace

std::string recipe_text(const Recipe& recipe, const fs::path& folder) {
    return RecipeWriter(recipe, folder).text();
}

}  // namespace tafoni
