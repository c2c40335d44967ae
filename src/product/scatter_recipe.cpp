// The schema of a recipe's scatter (stones or other objects strewn over the ground), and its shorthand: one
// word, such as "boulders" or "tree.obj", that expands to the parameters of a whole layer of objects.
#include <tafoni/recipe/plant_recipe.h>
#include <tafoni/recipe/presets.h>
#include <tafoni/recipe/scatter_recipe.h>

#include "core/describe.h"
#include "core/text.h"
#include "platform/utf8.h"
#include "product/rock_presets.h"
#include "recipe/document.h"

#include <fmt/format.h>

#include <algorithm>

namespace tafoni {
namespace {

/// Appends the path and text of each parameter that a table of a scatter preset sets.
void add_parts(const std::vector<Item>& table, const Schema& schema, const std::string& prefix,
               ShorthandParts& parts) {
    for (const Item& item : table) {
        const Parameter& parameter = *std::ranges::find(schema.parameters, item.key, &Parameter::name);
        if (item.shape == Item::Shape::table) {
            add_parts(item.items, parameter.type->children(), prefix + item.key + '.', parts);
            continue;
        }
        for (std::size_t i = 0; i < item.items.size(); ++i)
            add_parts(item.items[i].items, parameter.type->children(),
                      fmt::format("{}{}.{}.", prefix, item.key, i), parts);
        if (item.shape != Item::Shape::scalar) continue;
        const auto* word = std::get_if<std::string>(&item.value);
        parts.emplace_back(prefix + item.key, word ? *word : to_text(parameter, item.value));
    }
}

ShorthandParts parts_of(const Preset& preset) {
    ShorthandParts parts;
    add_parts(parse_document(preset.text, path_from_utf8(preset.name)).items, ScatterLayerRecipe::schema(),
              "", parts);
    return parts;
}

/// The parameters of a layer of one plant preset, which grows in any climate. Trees make the woods.
ShorthandParts plant_layer_defaults(std::string_view preset) {
    const std::string name(preset);
    const PlantShape shape = plant_kind(preset).shape;
    const bool is_tree = shape.mature_height.low > 5;
    // A cactus has no crown to close a canopy with.
    const char* most_trees = shape.form == GrowthForm::columnar ? "60" : "700";
    return {{"name", name},
            {"density", is_tree ? most_trees : "100000"},
            {"slope", "0..42"},
            {"patchiness", "0"},
            {"shapes", "4"},
            {"tumble", "3"},
            {"plants.0.plant", name},
            {"plants.0.crowding", is_tree ? "0.4" : "0"},
            {"plants.0.forest-cover", is_tree ? "1" : "0.3"},
            {"plants.0.open-cover", is_tree ? "0.1" : "0.3"}};
}

/// The schema of `ScatterPlant`, except that `plant` also accepts the name of a plant preset.
const Schema& species_schema() {
    static const Schema table = [] {
        Schema schema = ScatterPlant::schema();
        const auto expand = [](std::string_view preset) {
            return tafoni::parts_of(Parameters(plant_kind(preset)));
        };
        std::ranges::find(schema.parameters, "plant", &Parameter::name)->shorthand = {"PRESET", expand};
        return schema;
    }();
    return table;
}

/// Makes a layer's plants accept the names of plant presets.
Schema with_plant_presets(Schema schema) {
    Parameter& plants = *std::ranges::find(schema.parameters, "plants", &Parameter::name);
    static ValueType list = *plants.type;
    list.children = species_schema;
    plants.type = &list;
    return schema;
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

/// Expands a word that is a mesh file, a scatter preset, "none", or a preset of a plant or a rock.
ShorthandParts expand_layer(std::string_view word) {
    if (names_a_file(word)) return mesh_layer_defaults(word);
    const std::vector<Preset> presets = presets_of(scatter_presets());
    std::vector<std::string_view> names = preset_names(scatter_presets());
    names.emplace_back("none");
    std::ranges::copy(preset_names(find_generator("plant")), std::back_inserter(names));
    const std::size_t first_rock = names.size();
    std::ranges::copy(rock_preset_names(), std::back_inserter(names));
    const std::size_t chosen = choose(word, names, "scatter preset");
    if (chosen < presets.size()) return parts_of(presets[chosen]);
    if (chosen == presets.size()) return {{"density", "0"}};
    if (chosen < first_rock) return plant_layer_defaults(names[chosen]);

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
    static const Schema table =
        with_plant_presets(with_rock_presets(section(&ScatterLayerRecipe::layer, "")));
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
        describe(&ScatterRecipe::scenery,
                 {.name = "scenery",
                  .help = "With no scatter, show plants and stones in pictures and the viewer",
                  .since = 2,
                  .implied = "false"}),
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
