// Rock presets as the shapes of a filling.
#include <tafoni/recipe/fill_recipe.h>
#include <tafoni/recipe/rock_recipe.h>

#include "core/text.h"
#include "core/work.h"
#include "recipe/lazy.h"
#include "recipe/rock_presets.h"

#include <algorithm>

namespace tafoni {
namespace {

constexpr int rock_variants = 12;
constexpr auto rock_triangles = std::to_array({5000, 600, 120, 30});
constexpr int rock_pixels = 512;

Shorthand::Parts expand_shape(std::string_view word) {
    const std::string_view name = word.substr(0, word.find(':'));
    const std::vector<std::string_view> rocks = rock_preset_names();
    std::vector<std::string_view> names = ShapeParams::schema().parameters.front().choices;
    names.insert(names.end(), rocks.begin(), rocks.end());
    const std::string_view nearest = nearest_name(name, names).value_or("");
    if (names_a_file(name) || std::ranges::count(rocks, nearest) == 0) return ShapeParams::expand(word);
    // Any built-in shape reads the weight.
    Shorthand::Parts parts = ShapeParams::expand("pebble" + std::string(word.substr(name.size())));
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
    const std::vector<NamedRock> rocks = with_rocks_listed(recipe).rocks;
    FillParams params = recipe.filling;
    params.shapes.clear();
    for (ShapeParams shape : recipe.filling.shapes) {
        if (shape.rock.empty() || shape.model) {
            params.shapes.push_back(std::move(shape));
            continue;
        }
        const RockKind& kind = std::ranges::find(rocks, shape.rock, &NamedRock::name)->rock;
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
