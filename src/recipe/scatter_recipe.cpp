// Layers of scatter as single words.
#include <tafoni/recipe/presets.h>
#include <tafoni/recipe/scatter_recipe.h>

#include "core/text.h"
#include "recipe/document.h"
#include "recipe/rock_presets.h"

#include <algorithm>

namespace tafoni {
namespace {

/// A preset sets no part of a group, so each of its lines is one part.
Shorthand::Parts parts_of(const Preset& preset) {
    Shorthand::Parts parts;
    for (const Item& item : parse_document(preset.text, preset.name).items) {
        const Parameter& parameter = *scatter_presets().defaults.get(item.key).parameter;
        const auto* word = std::get_if<std::string>(&item.value);
        parts.emplace_back(parameter.name, word ? *word : to_text(parameter, item.value));
    }
    return parts;
}

/// A user's mesh is taken for a tree.
Shorthand::Parts upright_mesh(std::string_view path) {
    return {{"name", std::filesystem::path(path).stem().string()},
            {"mesh", std::string(path)},
            {"size", "6..14"},
            {"size-slope", "1"},
            {"density", "120"},
            {"footprint", "0.3"},
            {"sink", "0.02"},
            {"lean", "0"},
            {"tumble", "3"},
            {"tint", "4a6238"}};
}

Shorthand::Parts expand_layer(std::string_view word) {
    if (names_a_file(word)) return upright_mesh(word);
    const std::vector<Preset> presets = presets_of(scatter_presets());
    std::vector<std::string_view> names = preset_names(scatter_presets());
    names.emplace_back("none");
    std::ranges::copy(rock_preset_names(), std::back_inserter(names));
    const std::size_t chosen = choose(word, names, "scatter preset");
    if (chosen < presets.size()) return parts_of(presets[chosen]);
    if (chosen == presets.size()) return {{"density", "0"}};

    Shorthand::Parts parts = parts_of(*std::ranges::find(presets, "boulders", &Preset::name));
    for (auto& [name, text] : parts) {
        if (name == "name" || name == "rock") text = names[chosen];
        if (name == "tint") text = "ffffff";
    }
    return parts;
}

}  // namespace

const Schema& ScatterLayerRecipe::schema() {
    static const Schema table = with_rock_presets(section(&ScatterLayerRecipe::layer, ""));
    return table;
}

const Schema& ScatterRecipe::schema() {
    static const Schema table = {{
        describe(
            &ScatterRecipe::layers,
            {.name = "scatter",
             .help =
                 "A layer of stones: a preset such as boulders, scree or riverbed, a rock preset, or a mesh",
             .shorthand = {"PRESET|FILE", expand_layer}}),
        describe(&ScatterRecipe::min_stone,
                 {.name = "min-stone",
                  .help = "Smallest stone to write; by default, what suits the window",
                  .unit = Unit::metres,
                  .limits = {0, 1e6}}),
    }};
    return table;
}

ScatterParams ScatterRecipe::params(const Seed& seed) const {
    ScatterParams made = {seed};
    for (const ScatterLayerRecipe& given : layers) {
        if (given.layer.sizes.density > 0) made.layers.push_back(given.layer);
    }
    return made;
}

const Generator& scatter_presets() {
    static const Generator family = {.name = "scatter", .defaults = Parameters(ScatterLayerRecipe{})};
    return family;
}

ScatterLayer scatter_layer(std::string_view preset) {
    return preset_parameters(scatter_presets(), preset).as<ScatterLayerRecipe>().layer;
}

}  // namespace tafoni
