#include "recipe/settings.h"

#include <tafoni/recipe/recipe.h>

#include "core/codecs.h"
#include "core/fail.h"
#include "core/parameter_tools.h"
#include "core/text.h"
#include "core/values.h"
#include "platform/paths.h"
#include "platform/utf8.h"
#include "recipe/flags.h"

#include <algorithm>
#include <map>

namespace tafoni {
namespace {

/// A key that a table may hold.
struct Key {
    std::string_view name;
    std::string path;  ///< The full path, such as "landmarks.0.height".
    /// Null for a key that is not a parameter.
    const Parameter* parameter = nullptr;
};

std::vector<Key> keys_of(const Schema& schema, const std::string& prefix) {
    std::vector<Key> keys;
    keys.reserve(schema.parameters.size());
    for (const Parameter& parameter : schema.parameters) {
        keys.push_back({parameter.name, prefix + std::string(parameter.name), &parameter});
    }
    return keys;
}

/// The keys allowed at the top of a document: top-level parameters, metadata, and the command-line names of
/// nested parameters. The last let a recipe write `elevation = "a.png"` and `cell = 30` without a table.
std::vector<Key> top_level_keys(const Parameters& parameters) {
    std::vector<Key> keys = keys_of(parameters.schema(), "");
    for (const Flag& flag : flags_of(parameters)) {
        if (flag.name != flag.entry.path) keys.push_back({flag.name, flag.entry.path, flag.entry.parameter});
    }
    for (const std::string_view name : metadata_keys) keys.push_back({name, std::string(name)});
    return keys;
}

/// One point of a list of them. Three numbers are refused, since either of the last two might be Z.
std::array<double, 2> pair_of(const Item& item, const Parameter& component, const std::string& path) {
    const auto is_scalar = [](const Item& each) { return each.shape == Item::Shape::scalar; };
    if (item.shape != Item::Shape::array || item.items.size() != 2 ||
        !std::ranges::all_of(item.items, is_scalar))
        fail(ErrorKind::bad_value, "{} takes points of two numbers each, such as [[0, 0], [500, 200]].",
             path);
    const auto number = [&](int i) {
        return std::get<double>(checked_value(component, item.items[i].value, path));
    };
    return {number(0), number(1)};
}

/// The numbers of a vector, range or extent, each of which may have a unit.
std::vector<double> numbers_of(const Item& array, const Key& key) {
    // Check each element as a scalar parameter with the same unit and limits.
    Parameter component = *key.parameter;
    component.type = &value_type<double>;
    component.single = false;
    std::vector<double> numbers;
    for (const Item& item : array.items) {
        if (key.parameter->type->in_pairs) {
            std::ranges::copy(pair_of(item, component, key.path), std::back_inserter(numbers));
            continue;
        }
        if (item.shape != Item::Shape::scalar) {
            fail(ErrorKind::bad_value, "{0} holds no tables or lists. Write {0} = VALUE.", key.path);
        }
        numbers.push_back(std::get<double>(checked_value(component, item.value, key.path)));
    }
    return numbers;
}

Value value_of(const Item& item, const Key& key) {
    if (item.shape == Item::Shape::table) {
        fail(ErrorKind::bad_value, "{0} is not a table. Write {0} = VALUE.", key.path);
    }
    const Value given = item.shape == Item::Shape::array ? numbers_of(item, key) : item.value;
    return checked_value(*key.parameter, given, key.path);
}

/// Whether the item is one word that sets several members of a group or list element, such as "star:2".
bool is_shorthand(const Item& item, const Parameter& parameter) {
    return parameter.shorthand.expand && std::holds_alternative<std::string>(item.value);
}

/// Whether `item` is a cell's width and height, its skew, and a height unit.
bool is_measurement(const Item& item) {
    const auto number = [&](std::size_t index) {
        const auto* real = std::get_if<double>(&item.items[index].value);
        return real && std::isfinite(*real) ? *real : NAN;
    };
    return item.items.size() == 4 && number(0) > 0 && number(1) > 0 && !std::isnan(number(2)) &&
           std::abs(number(3)) > 0;
}

/// Reads "hash", "revision" or "measured": the keys that saving adds to an input file's table, so that the
/// file can be verified and decoded identically later.
void read_file_metadata(const Item& item, const Key& key, InputFile& file) {
    const auto* text = std::get_if<std::string>(&item.value);
    const auto* revision = std::get_if<std::int64_t>(&item.value);
    if (key.name == "hash" && text) {
        file.hash = *text;
    } else if (key.name == "revision" && revision) {
        file.revision = std::clamp<std::int64_t>(*revision, 1, recipe_revision);
    } else if (key.name == "measured" && is_measurement(item)) {
        for (const Item& number : item.items) file.measured.push_back(std::get<double>(number.value));
    } else {
        fail(ErrorKind::bad_value, "{} is not {}. Delete the line.", key.path,
             key.name == "hash" ? "a string" : "as Tafoni saved it");
    }
}

/// Walks the TOML tree alongside the parameters' schema, and flattens it into (path, value) settings. Each
/// value is checked during the walk, so that errors can give its line number.
class SettingsReader {
public:
    SettingsReader(const Document& document, const Parameters& parameters) : document_(document) {
        for_each_key(document.items, top_level_keys(parameters), [this](const Item& item, const Key& key) {
            if (key.parameter) read(item, key);
        });
    }

    [[nodiscard]] const std::vector<Setting>& settings() const { return settings_; }
    /// The hashes and further paths of input files, by the path of the input's parameter.
    [[nodiscard]] const std::map<std::string, InputFile>& files() const { return files_; }
    /// Whether the document sets the parameter at `path`.
    [[nodiscard]] bool has(const std::string& path) const { return line_of_path_.contains(path); }

private:
    /// Matches each item of `table` to one of `keys`, and calls `visit(item, key)`. `owner` names the table
    /// in errors.
    template <class Visit>
    void for_each_key(const std::vector<Item>& table, const std::vector<Key>& keys, const Visit& visit,
                      const std::string& owner = "") {
        std::vector<std::string_view> names(keys.size());
        std::transform(keys.begin(), keys.end(), names.begin(), [](const Key& key) { return key.name; });
        const std::string what = owner.empty() ? "key" : fmt::format("[{}] key", owner);
        for (const Item& item : table) {
            document_.with_error_line(item.line, [&] {
                const Key& key = keys[choose(item.key, names, what)];
                record_unique_key(key.path, item.line);
                visit(item, key);
            });
        }
    }

    /// Throws if `path` was already set. The TOML parser misses duplicates that are spelled differently, such
    /// as sea_level and sea-level.
    void record_unique_key(const std::string& path, int line) {
        const auto [earlier, first] = line_of_path_.emplace(path, line);
        if (!first) fail(ErrorKind::bad_value, "{} is also set on line {}. Keep one.", path, earlier->second);
    }

    void read(const Item& item, const Key& key) {
        switch (key.parameter->type->kind) {
            case Kind::group:
                return read_group(item, *key.parameter, key.path);
            case Kind::list:
                return read_list(item, key);
            case Kind::input:
                return item.shape == Item::Shape::table ? read_input(item, key) : read_paths(item, key);
            default:
                settings_.push_back({key.path, value_of(item, key)});
        }
    }

    /// `path` is that of a group, or of an element of a list.
    void read_group(const Item& table, const Parameter& parameter, const std::string& path) {
        const Schema& schema = parameter.type->children();
        if (is_shorthand(table, parameter)) return read_shorthand(table, parameter, path);
        if (table.shape != Item::Shape::table) {
            fail(ErrorKind::bad_value, "{} has parts. Write it as a table, such as {{ {} = VALUE }}.", path,
                 schema.parameters.front().name);
        }
        const auto visit = [this](const Item& item, const Key& key) { read(item, key); };
        for_each_key(table.items, keys_of(schema, path + "."), visit, path);
    }

    void read_shorthand(const Item& word, const Parameter& parameter, const std::string& path) {
        const std::vector<Key> keys = keys_of(parameter.type->children(), path + ".");
        for (const Setting& setting : expand_shorthand(parameter, path, std::get<std::string>(word.value))) {
            const auto key = std::ranges::find(keys, setting.path, &Key::path);
            // A part of a member's own member is checked when it is applied.
            if (key == keys.end()) {
                settings_.push_back(setting);
                continue;
            }
            Item part = word;
            part.value = setting.value;
            read(part, *key);
        }
    }

    void read_list(const Item& array, const Key& list) {
        // A single shorthand word stands for a list of one element.
        const bool is_single_word = is_shorthand(array, *list.parameter);
        if (array.shape != Item::Shape::array && !is_single_word) {
            fail(ErrorKind::bad_value, "{0} is a list. Open each element with [[{0}]].", list.path);
        }
        const std::span<const Item> elements = is_single_word ? std::span(&array, 1) : array.items;
        settings_.push_back({list.path, std::ssize(elements)});
        for (std::size_t i = 0; i < elements.size(); ++i)
            read_group(elements[i], *list.parameter, fmt::format("{}.{}", list.path, i));
    }

    /// Reads an input file's table: its path, its reading options, and the keys that saving adds.
    void read_input(const Item& table, const Key& input) {
        std::vector<Key> keys = keys_of(input.parameter->type->children(), input.path + ".");
        for (const std::string_view name : {"revision", "measured", "hash", "path"})
            keys.insert(keys.begin(), {name, fmt::format("{}.{}", input.path, name)});
        const auto visit = [&](const Item& item, const Key& key) {
            if (key.parameter) return read(item, key);
            key.name == "path" ? read_paths(item, input) : read_file_metadata(item, key, files_[input.path]);
        };
        for_each_key(table.items, keys, visit, input.path);
    }

    /// Reads an input's file path, or an array of the paths of its tiles, relative to the document's folder.
    void read_paths(const Item& item, const Key& input) {
        const auto path_in = [&](const Item& word) {
            const auto path = std::get<std::string>(value_of(word, input));
            return path.empty()
                       ? ""
                       : to_utf8(platform::path_from(document_.file.parent_path(), path_from_utf8(path)));
        };
        const std::span<const Item> words = item.items.empty() || item.shape != Item::Shape::array
                                                ? std::span(&item, 1)
                                                : std::span(item.items);
        settings_.push_back({input.path, path_in(words.front())});
        for (const Item& word : words.subspan(1)) files_[input.path].more_paths.push_back(path_in(word));
    }

    const Document& document_;
    std::vector<Setting> settings_;
    std::map<std::string, InputFile> files_;
    std::map<std::string, int> line_of_path_;  ///< The line that sets each path.
};

/// The document's settings, plus one for each parameter that was added after `revision` and that the document
/// does not set. It gets its `implied` value, which reproduces the old behaviour.
std::vector<Setting> with_legacy_defaults(const SettingsReader& reader, Parameters parameters, int revision) {
    std::vector<Setting> settings = reader.settings();
    // Apply them to a copy, so that the elements of lists exist and appear among the entries.
    parameters.apply(settings);
    for (const Entry& entry : parameters.entries()) {
        const Parameter& parameter = *entry.parameter;
        if (parameter.since > revision && parameter.type->kind != Kind::group && !reader.has(entry.path)) {
            settings.push_back({entry.path, std::string(parameter.implied)});
        }
    }
    return settings;
}

}  // namespace

void apply_document(Parameters& parameters, const Document& document, std::optional<int> revision) {
    const SettingsReader reader(document, parameters);
    document.with_error_line(0, [&] {
        parameters.apply(revision ? with_legacy_defaults(reader, parameters, *revision) : reader.settings());
    });
    for (const auto& [path, given] : reader.files()) {
        InputFile& file = parameters.input_file(path);
        file.more_paths = given.more_paths;
        // Without a hash the file may have changed, so the saved measurements and revision are dropped.
        if (given.hash.empty()) continue;
        file.hash = given.hash;
        file.measured = given.measured;
        file.revision = given.revision ? given.revision : revision;
    }
}

}  // namespace tafoni
