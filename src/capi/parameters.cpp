#include "capi/guard.h"
#include "capi/recipe.h"
#include "capi/views.h"
#include "recipe/flags.h"

using namespace tafoni;
using namespace tafoni::capi;

namespace {

constexpr std::array kind_names = {"flag",   "integer", "real",   "seed",  "text",
                                   "choice", "color",   "vector", "range", "extent",
                                   "ratio",  "series",  "group",  "list",  "input"};
static_assert(kind_names.size() == static_cast<std::size_t>(Kind::input) + 1);

const char* unit_name(Unit unit) {
    return unit == Unit::metres ? "metres" : unit == Unit::lat_lon ? "degrees" : "";
}

tafoni_parameter view_of(Store& store, const Entry& entry) {
    const Parameter& parameter = *entry.parameter;
    const ValueType& type = *parameter.type;
    return {.path = store.text(entry.path),
            .flag = "",
            .help = store.text(parameter.help),
            .kind = kind_names[static_cast<std::size_t>(type.kind)],
            .unit = unit_name(parameter.unit),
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

/// A nested parameter stands under the heading of its group.
void add_parameters(tafoni_data& data, const Parameters& parameters, std::string_view usual_section,
                    std::string_view main_input) {
    const std::vector<Flag> flags = flags_of(parameters);
    const char* section = nullptr;
    for (const Entry& entry : parameters.entries()) {
        const std::string_view own = entry.parameter->section;
        if (entry.path == entry.parameter->name) section = data.store.text(own.empty() ? usual_section : own);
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
    return hand_over(data, [&] {
        const Recipe& own = required(recipe, "recipe")->recipe;
        tafoni_data made = {"parameters"};
        add_parameters(made, own.parameters, "Parameters", own.generator->main_input);
        add_parameters(made, recipe->target, "Output", "");
        return made;
    });
}
