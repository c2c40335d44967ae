// The schema of a recipe's scatter (stones or other objects strewn over the ground), and its shorthand: one
// word, such as "boulders" or "tree.obj", that expands to the parameters of a whole layer of objects.
#include <tafoni/recipe/presets.h>
#include <tafoni/recipe/scatter_recipe.h>

#include "core/describe.h"
#include "core/text.h"
#include "platform/utf8.h"
#include "product/rock_presets.h"
#include "recipe/document.h"

#include <algorithm>

namespace tafoni {
namespace {

/// The name and text of each parameter that a scatter preset sets. Such presets have no nested tables.
ShorthandParts parts_of(const Preset& preset) {
    ShorthandParts parts;
    for (const Item& item : parse_document(preset.text, preset.name).items) {
        const Parameter& parameter = *scatter_presets().defaults.get(item.key).parameter;
        const auto* word = std::get_if<std::string>(&item.value);
        parts.emplace_back(parameter.name, word ? *word : to_text(parameter, item.value));
    }
    return parts;
}

/// The parameters of a layer of the user's own mesh, with defaults that suit a tree.
ShorthandParts mesh_layer_defaults(std::string_view path) {
    return {{"name", to_utf8(path_from_utf8(path).stem())},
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

/// Expands a word that is a mesh file, a scatter preset, "none", or a rock preset.
ShorthandParts expand_layer(std::string_view word) {
    if (names_a_file(word)) return mesh_layer_defaults(word);
    const std::vector<Preset> presets = presets_of(scatter_presets());
    std::vector<std::string_view> names = preset_names(scatter_presets());
    names.emplace_back("none");
    std::ranges::copy(rock_preset_names(), std::back_inserter(names));
    // `names` holds the scatter presets, then "none", then the rock presets.
    const std::size_t chosen = choose(word, names, "scatter preset");
    if (chosen < presets.size()) return parts_of(presets[chosen]);
    if (chosen == presets.size()) return {{"density", "0"}};

    // A rock preset: the layer "boulders", with that rock and no tint.
    ShorthandParts parts = parts_of(*std::ranges::find(presets, "boulders", &Preset::name));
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
        describe(&ScatterRecipe::max_nodes,
                 {.name = "max-nodes",
                  .help = "Most stones that are separate nodes of a mesh; smaller ones are merged",
                  .limits = {0, 500000},
                  .since = 2,
                  .implied = "500000"}),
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
    static const Generator placeholder = {.name = "scatter", .defaults = Parameters(ScatterLayerRecipe{})};
    return placeholder;
}

ScatterLayer scatter_layer(std::string_view preset) {
    return preset_parameters(scatter_presets(), preset).as<ScatterLayerRecipe>().layer;
}

}  // namespace tafoni
