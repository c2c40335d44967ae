#include "capi/recipe.h"

#include <tafoni/recipe/presets.h>

#include "capi/data.h"
#include "capi/files.h"
#include "capi/guard.h"
#include "capi/heights.h"
#include "capi/settings.h"
#include "core/parameter_tools.h"
#include "core/text.h"

using namespace tafoni;
using namespace tafoni::capi;

namespace {

constexpr const char* elevation = "elevation";

/// A recipe may outlive the program's current folder.
void anchor_inputs(Parameters& parameters) {
    for (const std::string& input : input_paths(parameters)) {
        InputFile& file = parameters.input_file(input);
        if (!file.path.empty()) file.path = std::filesystem::absolute(file.path);
        for (std::string& path : file.more_paths) path = std::filesystem::absolute(path);
    }
}

/// A recipe of revision 1 lists none, and its inputs may have to be read to tell them.
Recipe with_choices_listed(const tafoni_recipe& given) try {
    Recipe listed = given.recipe;
    if (!listed.revision_1) return listed;
    listed.choices = given.with_inputs(Call(nullptr)).choices;
    for (const AutomaticChoice& choice : listed.choices) listed.parameters.set(choice.path, choice.value);
    return listed;
} catch (const Error&) {
    return given.recipe;
}

tafoni_recipe anchored(Recipe recipe) {
    anchor_inputs(recipe.parameters);
    return {std::move(recipe)};
}

}  // namespace

Recipe tafoni_recipe::with_inputs(const Call& call) const {
    Recipe ready = recipe;
    if (heights) put_heights(ready.parameters, *heights);
    read_files(ready, call);
    return ready;
}

tafoni_status tafoni_recipe_new(const char* generator, const char* preset, tafoni_recipe** recipe) {
    return hand_over(recipe, [&] {
        const Generator& chosen = find_generator(required(generator, "generator"));
        return tafoni_recipe{{&chosen, preset ? preset_parameters(chosen, preset) : chosen.defaults}};
    });
}

tafoni_status tafoni_recipe_load(const char* path, tafoni_recipe** recipe) {
    return hand_over(recipe, [&] { return anchored(load_recipe(required(path, "path"))); });
}

tafoni_status tafoni_recipe_parse(const char* text, const char* folder, tafoni_recipe** recipe) {
    return hand_over(recipe, [&] {
        const std::filesystem::path file = folder ? std::filesystem::path(folder) / "recipe" : "recipe";
        return anchored(parse_recipe(required(text, "text"), file));
    });
}

tafoni_status tafoni_recipe_copy(const tafoni_recipe* recipe, tafoni_recipe** copy) {
    return hand_over(copy, [&] { return *required(recipe, "recipe"); });
}

void tafoni_recipe_free(tafoni_recipe* recipe) {
    delete recipe;
}

const char* tafoni_recipe_generator(const tafoni_recipe* recipe) {
    return recipe ? found([&] {
        return tafoni_generator_at(recipe->recipe.generator - generators().data())->name;
    })
                  : nullptr;
}

tafoni_status tafoni_recipe_apply(tafoni_recipe* recipe, const tafoni_setting* settings, size_t count) {
    return guarded([&] {
        Parameters& parameters = required(recipe, "recipe")->recipe.parameters;
        apply_settings(std::array{&parameters, &recipe->target}, settings, count);
        anchor_inputs(parameters);
        for (const tafoni_setting& setting : std::span(settings, count)) {
            recipe->recipe.mark_as_given(setting.name);
            if (lower_case(setting.name) == elevation) recipe->heights = nullptr;
        }
    });
}

tafoni_status tafoni_recipe_set(tafoni_recipe* recipe, const char* name, const char* text) {
    const tafoni_setting setting = {name, text};
    return tafoni_recipe_apply(recipe, &setting, 1);
}

tafoni_status tafoni_recipe_set_number(tafoni_recipe* recipe, const char* name, double number) {
    const tafoni_setting setting = {name, nullptr, &number, 1};
    return tafoni_recipe_apply(recipe, &setting, 1);
}

tafoni_status tafoni_recipe_set_heights(tafoni_recipe* recipe, const float* heights, int width, int height) {
    return guarded([&] {
        const Generator& generator = *required(recipe, "recipe")->recipe.generator;
        if (generator.main_input != elevation)
            fail(ErrorKind::bad_value, "A {} takes no heights. Give them to a terrain or a planet.",
                 generator.name);
        if (width < 2 || height < 2)
            fail(ErrorKind::bad_value, "The heights are {} x {}. Give at least 2 x 2.", width, height);
        auto copy = std::make_shared<const Grid<float>>(
            GridView<const float>{required(heights, "heights"), width, height});
        recipe->recipe.parameters.set(elevation, "");
        recipe->heights = std::move(copy);
    });
}

tafoni_status tafoni_recipe_text(const tafoni_recipe* recipe, const char* folder, tafoni_data** data) {
    return hand_over(data, [&] {
        tafoni_data made = {"text"};
        made.text = made.store.text(
            recipe_text(with_choices_listed(*required(recipe, "recipe")), folder ? folder : "."));
        return made;
    });
}
