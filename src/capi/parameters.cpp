// C API: describes the parameters of a recipe (a generator and its settings), for building user interfaces
// and bindings.
#include "capi/guard.h"
#include "capi/recipe.h"
#include "capi/views.h"
#include "recipe/flags.h"

using namespace tafoni;
using namespace tafoni::capi;

namespace {

/// Indexed by `Kind`.
constexpr std::array kind_names = {"flag",   "integer", "real",   "seed",  "text",
                                   "choice", "color",   "vector", "range", "extent",
                                   "ratio",  "series",  "group",  "list",  "input"};
static_assert(kind_names.size() == static_cast<std::size_t>(Kind::input) + 1);

const char* unit_name(Unit unit) {
    return unit == Unit::metres ? "metres" : unit == Unit::lat_lon ? "degrees" : "";
}

/// The C struct for one parameter and its current value. `store` owns the strings that it points to.
tafoni_parameter view_of(ViewStore& store, const Entry& entry) {
    const Parameter& parameter = *entry.parameter;
    const ValueType& type = *parameter.type;
    return {.path = store.text(entry.path),
            .flag = "",
            .help = store.text(parameter.help),
            .kind = kind_names[static_cast<std::size_t>(type.kind)],
            .unit = unit_name(parameter.unit),
            // The syntax of the parameter's one-string shorthand, if it has one.
            .form = store.text(parameter.shorthand.form),
            .value = value_view(store, entry.value, to_text(parameter, entry.value)),
            .low = parameter.limits.low,
            .high = parameter.limits.high,
            .components = type.components,
            .is_whole = type.whole,
            .is_optional = type.optional,
            .choice_count = parameter.choices.size(),
            .choices = store.texts(parameter.choices)};
}

/// Appends every parameter, with its section (its heading in help) and its command-line flag. A nested
/// parameter takes the section of its top-level group. `main_input` names the input that needs no flag.
void add_parameters(tafoni_data& data, const Parameters& parameters, std::string_view default_section,
                    std::string_view main_input) {
    const std::vector<Flag> flags = flags_of(parameters);
    const char* section = nullptr;
    for (const Entry& entry : parameters.entries()) {
        const std::string_view declared_section = entry.parameter->section;
        // Only a top-level parameter's dotted path is just its name.
        if (entry.path == entry.parameter->name)
            section = data.store.text(declared_section.empty() ? default_section : declared_section);
        tafoni_parameter& view = data.parameters.emplace_back(view_of(data.store, entry));
        view.section = section;
        view.is_main_input = entry.path == main_input;
        for (const Flag& flag : flags) {
            if (flag.entry.path == entry.path) view.flag = data.store.text(flag.name);
        }
    }
}

}  // namespace

tafoni_status tafoni_recipe_describe(const tafoni_recipe* recipe, tafoni_data** data) {
    return return_handle(data, [&] {
        const Recipe& cpp_recipe = required(recipe, "recipe")->recipe;
        tafoni_data answer = {"parameters"};
        add_parameters(answer, cpp_recipe.parameters, "Parameters", cpp_recipe.generator->main_input);
        add_parameters(answer, recipe->target, "Output", "");
        return answer;
    });
}
