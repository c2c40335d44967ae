#include "output/choices/choices.h"

#include "core/text.h"
#include "output/choices/of_revision_1.h"
#include "output/revision_1.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cassert>

namespace tafoni {
namespace {

/// The value of a choice that has not been made yet.
constexpr std::string_view undecided = "auto";

/// Selects the stone scattering, and the size and resolution of the window (the rectangle of terrain that is
/// generated). Excludes its position, so that neighbouring windows get the same minimum stone size.
bool is_scatter_or_window_size(const Parameter& parameter) {
    return parameter.name == "scatter" || parameter.name == "samples" || parameter.name == "spacing" ||
           parameter.name == "size" || is_elevation(parameter);
}

bool is_elevation_or_place(const Parameter& parameter) {
    return is_elevation(parameter) || parameter.name == "place";
}

bool is_elevation_or_site_kind(const Parameter& parameter) {
    return is_elevation(parameter) || parameter.name == "site-kind";
}

/// Selects the shapes that the `fill` generator packs, and the space that it packs them into.
bool is_fill_geometry(const Parameter& parameter) {
    return parameter.name == "shapes" || parameter.name == "container" || parameter.name == "path";
}

bool is_fill_geometry_or_dim(const Parameter& parameter) {
    return is_fill_geometry(parameter) || parameter.name == "dim";
}

/// Each row is: generator, parameter, what the choice depends on and, optionally, what else determines it.
constexpr auto choice_rules = std::to_array<ChoiceRule>({
    {"terrain", "samples", is_elevation, "size"},
    {"terrain", "spacing", is_elevation, "size"},
    {"terrain", "origin", is_elevation_or_place},
    {"terrain", "output-range", is_world_parameter},
    {"terrain", "min-stone", is_scatter_or_window_size},
    {"planet", "at", is_elevation_or_site_kind},
    {"planet", "origin", is_elevation_or_place},
    {"planet", "output-range", is_world_parameter},
    {"planet", "min-stone", is_scatter_or_window_size},
    {"fill", "dim", is_fill_geometry},
    {"fill", "exponent", is_fill_geometry_or_dim, "tightness"},
    {"fill", "first-index", is_fill_geometry_or_dim},
});

const ChoiceRule* rule_for(const Recipe& recipe, std::string_view path) {
    const auto rule = std::ranges::find_if(choice_rules, [&](const ChoiceRule& each) {
        return each.generator == recipe.generator->name && each.path == path;
    });
    return rule == choice_rules.end() ? nullptr : &*rule;
}

std::string text_at(const Parameters& parameters, std::string_view path) {
    const Entry entry = parameters.get(path);
    return to_text(*entry.parameter, entry.value);
}

bool is_auto(const Parameters& parameters, std::string_view path) {
    return std::holds_alternative<Auto>(parameters.get(path).value);
}

/// Returns the rule's parameter as an automatic choice, whose value is `undecided` if none has been picked
/// yet. Returns nothing if the user set the parameter, or if the rule is for another generator.
std::optional<AutomaticChoice> current_choice(const Recipe& recipe, const ChoiceRule& rule) {
    const Parameters& parameters = recipe.parameters;
    if (rule.generator != recipe.generator->name) return std::nullopt;
    if (!rule.determined_by.empty() && !is_auto(parameters, rule.determined_by)) return std::nullopt;
    if (is_auto(parameters, rule.path))
        return AutomaticChoice{std::string(rule.path), std::string(undecided)};
    const auto choice = std::ranges::find(recipe.choices, rule.path, &AutomaticChoice::path);
    if (choice == recipe.choices.end()) return std::nullopt;
    // `fit_window` may have given a value to a parameter whose choice is listed as undecided.
    if (choice->value == undecided) return *choice;
    // The user has taken the parameter over, by naming it in this run or by editing its value.
    if (std::ranges::count(recipe.given, rule.path) > 0 || choice->value != text_at(parameters, rule.path))
        return std::nullopt;
    return *choice;
}

/// Revision 1 of the recipe format did not list its automatic choices, so this infers them from the values. A
/// choice whose parameters have since been overridden gets an empty basis, which forces a reset.
void add_choices_of_revision_1(Recipe& recipe, const Context& context) {
    for (const std::string_view path : infer_revision_1_choices(recipe, context)) {
        assert(rule_for(recipe, path) != nullptr);
        const ChoiceRule& rule = *rule_for(recipe, path);
        recipe.choices.push_back({std::string(path), text_at(*recipe.revision_1, path),
                                  differs_from_revision_1(recipe, rule.depends_on, context)
                                      ? ""
                                      : fingerprint(recipe.parameters, rule.depends_on)});
    }
}

}  // namespace

void choose_again(Recipe& recipe, const RemarkListener& remark, const Context& context) {
    if (recipe.revision_1 && recipe.choices.empty()) add_choices_of_revision_1(recipe, context);
    warn_of_lowered_berms(recipe, remark);
    std::vector<AutomaticChoice> choices;
    std::vector<Setting> resets;
    std::vector<std::string> flags;
    for (const ChoiceRule& rule : choice_rules) {
        std::optional<AutomaticChoice> choice = current_choice(recipe, rule);
        if (!choice) continue;
        if (choice->value != undecided && choice->basis != fingerprint(recipe.parameters, rule.depends_on)) {
            choice->value = undecided;
            resets.push_back({choice->path, Auto{}});
            flags.push_back("--" + choice->path);
        }
        choices.push_back(*choice);
    }
    recipe.parameters.apply(resets);
    recipe.choices = std::move(choices);
    if (flags.empty() || !remark) return;
    remark(fmt::format(
        "Chosen again, since the recipe's values were automatic and what they suited has changed: {}.",
        fmt::join(flags, ", ")));
}

bool holds_saved_choice(const Recipe& recipe, std::string_view path) {
    const ChoiceRule* rule = rule_for(recipe, path);
    const std::optional<AutomaticChoice> choice = rule ? current_choice(recipe, *rule) : std::nullopt;
    return choice && choice->value != undecided;
}

Recipe settled_recipe(const Recipe& recipe, Parameters settled) {
    Recipe saved = {recipe.generator, std::move(settled), recipe.hand_written_file};
    for (const ChoiceRule& rule : choice_rules) {
        if (current_choice(recipe, rule) && !is_auto(saved.parameters, rule.path))
            saved.choices.push_back({std::string(rule.path), text_at(saved.parameters, rule.path)});
    }
    update_choice_fingerprints(saved);
    return saved;
}

void update_choice_fingerprints(Recipe& recipe) {
    for (AutomaticChoice& choice : recipe.choices) {
        const ChoiceRule* rule = rule_for(recipe, choice.path);
        if (rule && choice.value == text_at(recipe.parameters, choice.path))
            choice.basis = fingerprint(recipe.parameters, rule->depends_on);
    }
}

}  // namespace tafoni
