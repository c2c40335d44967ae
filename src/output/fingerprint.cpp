#include "output/fingerprint.h"

#include "io/file_hash.h"
#include "output/each_input.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

namespace tafoni {
namespace {

bool is_selected(const Schema& schema, std::string_view path, const ParameterFilter& filter) {
    if (!filter) return true;
    const auto top_level =
        std::ranges::find(schema.parameters, path.substr(0, path.find('.')), &Parameter::name);
    assert(top_level != schema.parameters.end());
    return filter(*top_level);
}

std::string grid_text(const Grid<float>& grid) {
    return fmt::format("{} {}", grid.width(), bytes_hash(std::as_bytes(std::span(grid.data(), grid.size()))));
}

/// Heights are hashed by value, since they may come from memory or be stored in another file.
std::string content_of(const ElevationInput& input) {
    return input.value ? fmt::format("{} {}", grid_text(input.value->heights), input.value->place.spacing)
                       : "";
}

std::string content_of(const WorldMapInput& input) {
    return input.value ? grid_text(input.value->heights) : "";
}

template <class T, class Options>
std::string content_of(const Input<T, Options>& input) {
    return input.file.hash;
}

}  // namespace

bool is_world_parameter(const Parameter& parameter) {
    return parameter.section == "World";
}

bool is_elevation(const Parameter& parameter) {
    return parameter.name == "elevation";
}

std::vector<Entry> entries_of(const Parameters& parameters, const ParameterFilter& filter) {
    std::vector<Entry> entries = parameters.entries();
    std::erase_if(entries,
                  [&](const Entry& entry) { return !is_selected(parameters.schema(), entry.path, filter); });
    return entries;
}

Random mix_entries(Random hash, std::span<const Entry> entries) {
    for (const Entry& entry : entries) {
        const std::string text = to_text(*entry.parameter, entry.value);
        if (entry.parameter->since == 1 || text != entry.parameter->implied)
            hash = hash.fork(entry.path + "=" + text);
    }
    return hash;
}

std::string fingerprint(Parameters parameters, const ParameterFilter& filter) {
    Random hash(0);
    for_each_input(parameters, [&](const std::string& path, auto& input) {
        if (input.value && is_selected(parameters.schema(), path, filter))
            hash = hash.fork(path + content_of(input));
        // Clear the path and the reading options, so that `mix_entries` does not hash them.
        input = {};
    });
    return fmt::format("{:016x}", mix_entries(hash, entries_of(parameters, filter)).bits(0));
}

std::string world_fingerprint(const Recipe& recipe) {
    const auto identifies_world = [](const Parameter& parameter) {
        return is_world_parameter(parameter) || parameter.name == "seed";
    };
    return fmt::format("{} {}", recipe.generator->name, fingerprint(recipe.parameters, identifies_world));
}

}  // namespace tafoni
