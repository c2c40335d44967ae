// `guarded` runs a lambda and turns exceptions into status codes. `return_handle` does the same, and gives
// the lambda's result to the caller as a new handle. `required` throws for a null argument.
#include "capi/recipe.h"

#include <tafoni/recipe/presets.h>

#include "capi/data.h"
#include "capi/files.h"
#include "capi/guard.h"
#include "capi/heights.h"
#include "capi/settings.h"
#include "core/parameter_tools.h"
#include "core/text.h"
#include "platform/paths.h"
#include "platform/utf8.h"

using namespace tafoni;
using namespace tafoni::capi;

namespace {

constexpr const char* elevation_parameter = "elevation";

/// Makes input paths absolute, since the working directory may change while the recipe lives.
void make_input_paths_absolute(Parameters& parameters) {
    const auto make_absolute = [](std::string& path) {
        path = to_utf8(platform::absolute_path(path_from_utf8(path)));
    };
    for (const std::string& input : input_paths(parameters)) {
        InputFile& file = parameters.input_file(input);
        make_absolute(file.path);
        std::ranges::for_each(file.more_paths, make_absolute);
    }
}

/// A recipe's text marks the values that Tafoni chose automatically. A recipe loaded from format revision 1
/// has no such marks, so this infers them, which may need its input files. If they cannot be read, the recipe
/// is returned unchanged.
Recipe with_automatic_choices(const tafoni_recipe& handle) try {
    Recipe result = handle.recipe;
    if (!result.revision_1) return result;
    result.choices = handle.with_inputs(CallContext(nullptr)).choices;
    for (const AutomaticChoice& choice : result.choices) result.parameters.set(choice.path, choice.value);
    return result;
} catch (const Error&) {
    return handle.recipe;
}

tafoni_recipe with_absolute_paths(Recipe recipe) {
    make_input_paths_absolute(recipe.parameters);
    return {std::move(recipe)};
}

}  // namespace

Recipe tafoni_recipe::with_inputs(const CallContext& call) const {
    Recipe ready = recipe;
    if (heights) set_elevation(ready.parameters, *heights);
    read_files(ready, call);
    return ready;
}

tafoni_status tafoni_recipe_new(const char* generator, const char* preset, tafoni_recipe** recipe) {
    return return_handle(recipe, [&] {
        const Generator& chosen = find_generator(required(generator, "generator"));
        return tafoni_recipe{{&chosen, preset ? preset_parameters(chosen, preset) : chosen.defaults}};
    });
}

tafoni_status tafoni_recipe_load(const char* path, tafoni_recipe** recipe) {
    return return_handle(
        recipe, [&] { return with_absolute_paths(load_recipe(path_from_utf8(required(path, "path")))); });
}

tafoni_status tafoni_recipe_parse(const char* text, const char* folder, tafoni_recipe** recipe) {
    return return_handle(recipe, [&] {
        const std::filesystem::path file = folder ? path_from_utf8(folder) / "recipe" : "recipe";
        return with_absolute_paths(parse_recipe(required(text, "text"), file));
    });
}

tafoni_status tafoni_recipe_copy(const tafoni_recipe* recipe, tafoni_recipe** copy) {
    return return_handle(copy, [&] { return *required(recipe, "recipe"); });
}

void tafoni_recipe_free(tafoni_recipe* recipe) {
    delete recipe;
}

const char* tafoni_recipe_generator(const tafoni_recipe* recipe) {
    // The catalogue has the name as a null-terminated string, at the generator's own index.
    return recipe ? guarded_pointer([&] {
        return tafoni_generator_at(recipe->recipe.generator - generators().data())->name;
    })
                  : nullptr;
}

tafoni_status tafoni_recipe_apply(tafoni_recipe* recipe, const tafoni_setting* settings, size_t count) {
    return guarded([&] {
        Parameters& parameters = required(recipe, "recipe")->recipe.parameters;
        apply_settings(std::array{&parameters, &recipe->target}, settings, count);
        make_input_paths_absolute(parameters);
        for (const tafoni_setting& setting : std::span(settings, count)) {
            // The value is now the caller's, and is never chosen again automatically.
            recipe->recipe.mark_as_given(setting.name);
            if (lower_case(setting.name) == elevation_parameter) recipe->heights = nullptr;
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
        if (generator.main_input != elevation_parameter)
            fail(ErrorKind::bad_value, "A {} takes no heights. Give them to a terrain or a planet.",
                 generator.name);
        if (width < 2 || height < 2)
            fail(ErrorKind::bad_value, "The heights are {} x {}. Give at least 2 x 2.", width, height);
        auto copy = std::make_shared<const Grid<float>>(
            GridView<const float>{required(heights, "heights"), width, height});
        recipe->recipe.parameters.set(elevation_parameter, "");
        recipe->heights = std::move(copy);
    });
}

tafoni_status tafoni_recipe_text(const tafoni_recipe* recipe, const char* folder, tafoni_data** data) {
    return return_handle(data, [&] {
        tafoni_data answer = {"text"};
        answer.text = answer.store.text(recipe_text(with_automatic_choices(*required(recipe, "recipe")),
                                                    path_from_utf8(folder ? folder : ".")));
        return answer;
    });
}
