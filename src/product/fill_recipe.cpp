// Lets rock presets serve as the shapes that the generator "fill" packs into a container.
#include <tafoni/recipe/fill_recipe.h>
#include <tafoni/recipe/rock_recipe.h>

#include "core/describe.h"
#include "core/lazy.h"
#include "core/text.h"
#include "core/work.h"
#include "product/rock_presets.h"

#include <algorithm>

namespace tafoni {
namespace {

/// Each kind of rock gets this many models, with these triangle budgets by level of detail, and this texture
/// width.
constexpr int rock_variants = 12;
constexpr auto rock_triangles = std::to_array({5000, 600, 120, 30});
constexpr int rock_pixels = 512;

/// Expands the shorthand NAME[:WEIGHT] into a shape's parameters, where NAME may also be a rock preset.
ShorthandParts expand_shape(std::string_view word) {
    const std::string_view name = word.substr(0, word.find(':'));
    const std::vector<std::string_view> rocks = rock_preset_names();
    // The first parameter of a shape is its kind, whose choices are the built-in shapes.
    std::vector<std::string_view> names = ShapeParams::schema().parameters.front().choices;
    names.insert(names.end(), rocks.begin(), rocks.end());
    // Match loosely, so that a misspelt rock preset gets a suggestion from the rock presets below.
    const std::string_view nearest = nearest_name(name, names).value_or("");
    if (names_a_file(name) || std::ranges::count(rocks, nearest) == 0) return ShapeParams::expand(word);
    // Let the built-in parser read ":WEIGHT", with "pebble" as a placeholder name. Setting "rock" overrides
    // it.
    ShorthandParts parts = ShapeParams::expand("pebble" + std::string(word.substr(name.size())));
    parts.emplace_back("rock", rocks[choose(name, rocks, "shape")]);
    return parts;
}

std::shared_ptr<const ShapeModel> model_of(const RockKind& kind, const Seed& seed, int variant) {
    const RockModel rock(kind, seed, variant, {rock_triangles.begin(), rock_triangles.end()}, rock_pixels);
    const Lazy<Model> painted([rock](const Context& context) { return rock.painted(quiet(context)); });
    return std::make_shared<ShapeModel>(ShapeModel{rock.plain(), painted});
}

}  // namespace

const Schema& NamedRock::schema() {
    static const Schema table = with_rock_presets({{
        describe(&NamedRock::name, {.name = "name", .help = "What shapes call it"}),
        describe(&NamedRock::rock, {.name = "rock", .help = "Kind of rock"}),
    }});
    return table;
}

const Schema& FillRecipe::schema() {
    static const Schema table = [] {
        Schema all = join({section(&FillRecipe::filling, "Filling"),
                           section(&FillRecipe::look, "Look"),
                           {{describe(&FillRecipe::rocks,
                                      {.name = "rocks", .help = "Kinds of rock that shapes can name"})}}});
        std::ranges::find(all.parameters, "shapes", &Parameter::name)->shorthand.expand = expand_shape;
        all.parameters.back().section = "Look";
        return all;
    }();
    return table;
}

FillParams with_rocks(const FillRecipe& recipe, const Context& context) {
    const std::vector<NamedRock> rocks = with_rock_presets_copied(recipe).rocks;
    FillParams params = recipe.filling;
    params.shapes.clear();
    for (ShapeParams shape : recipe.filling.shapes) {
        if (shape.rock.empty() || shape.model) {
            params.shapes.push_back(std::move(shape));
            continue;
        }
        const RockKind& kind = std::ranges::find(rocks, shape.rock, &NamedRock::name)->rock;
        // Replace the shape with several variants of the rock, which share its weight.
        shape.weight /= rock_variants;
        std::vector<ShapeParams> variants(rock_variants, shape);
        parallel_for(context, variants.size(), [&](std::size_t i) {
            variants[i].model = model_of(kind, params.seed, static_cast<int>(i));
        });
        params.shapes.insert(params.shapes.end(), variants.begin(), variants.end());
    }
    return params;
}

}  // namespace tafoni
