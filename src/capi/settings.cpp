#include "capi/settings.h"

#include "capi/guard.h"
#include "core/text.h"
#include "recipe/flags.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace tafoni::capi {
namespace {

/// What a name, or the first step of a path, stands for.
struct Meaning {
    std::size_t owner;
    Entry entry;
};

struct Vocabulary {
    explicit Vocabulary(std::span<Parameters* const> owners) {
        for (std::size_t owner = 0; owner < owners.size(); ++owner) {
            for (const Flag& flag : flags_of(*owners[owner])) add(flag.name, {owner, flag.entry});
            for (const Parameter& parameter : owners[owner]->schema().parameters)
                add(parameter.name, {owner, {std::string(parameter.name), &parameter}});
        }
    }

    void add(std::string_view name, Meaning meaning) {
        if (std::ranges::count(names, name) > 0) return;
        names.push_back(name);
        meanings.push_back(std::move(meaning));
    }

    std::vector<std::string_view> names;
    std::vector<Meaning> meanings;
};

Value value_in(const tafoni_setting& setting) {
    if (setting.text) return std::string(setting.text);
    if (setting.count == 0)
        fail(ErrorKind::bad_value, "{} has no value. Give text or numbers.", setting.name);
    const std::span numbers = required(setting.numbers, setting.count, "numbers");
    // A whole number also suits a seed. Zero would lose its sign.
    const double first = numbers.front();
    const bool is_whole =
        first == std::floor(first) && std::abs(first) <= 0x1p53 && !(first == 0 && std::signbit(first));
    if (numbers.size() == 1 && is_whole) return static_cast<std::int64_t>(first);
    return std::vector(numbers.begin(), numbers.end());
}

}  // namespace

void apply_settings(std::span<Parameters* const> owners, const tafoni_setting* settings, std::size_t count) {
    const Vocabulary vocabulary(owners);
    std::vector<std::vector<Setting>> layers(owners.size());
    std::map<std::string, int> uses;
    for (const tafoni_setting& setting : required(settings, count, "settings")) {
        const std::string_view name = required(setting.name, "name");
        const std::string_view head = name.substr(0, name.find('.'));
        const auto& [owner, entry] = vocabulary.meanings[choose(head, vocabulary.names, "parameter")];
        if (head == name && setting.text && entry.parameter->shorthand.expand) {
            add_shorthand(layers[owner], entry, setting.text, uses[entry.path]++);
        } else {
            layers[owner].push_back({entry.path + std::string(name.substr(head.size())), value_in(setting)});
        }
    }
    std::vector<Parameters> changed;
    for (std::size_t owner = 0; owner < owners.size(); ++owner)
        changed.emplace_back(*owners[owner]).apply(layers[owner]);
    for (std::size_t owner = 0; owner < owners.size(); ++owner) *owners[owner] = std::move(changed[owner]);
}

}  // namespace tafoni::capi
