#include "output/choices/choices.h"

#include "core/text.h"
#include "output/choices/of_revision_1.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace tafoni {
namespace {

/// The value of a choice that is still to be made.
constexpr std::string_view pending = "auto";

/// But not where the window lies, so that neighbours have the same stones.
bool is_scatter_or_shape(const Parameter& parameter) {
    return parameter.name == "scatter" || parameter.name == "samples" || parameter.name == "spacing" ||
           parameter.name == "size" || is_elevation(parameter);
}

bool is_figure(const Parameter& parameter) {
    return parameter.name == "shapes" || parameter.name == "container" || parameter.name == "path";
}

bool is_packed(const Parameter& parameter) {
    return is_figure(parameter) || parameter.name == "dim";
}

constexpr auto rules = std::to_array<ChoiceRule>({
    {"terrain", "samples", is_elevation, "size"},
    {"terrain", "spacing", is_elevation, "size"},
    {"terrain", "origin", is_elevation},
    {"terrain", "output-range", is_of_world},
    {"terrain", "min-stone", is_scatter_or_shape},
    {"planet", "at", is_elevation},
    {"planet", "output-range", is_of_world},
    {"planet", "min-stone", is_scatter_or_shape},
    {"fill", "dim", is_figure},
    {"fill", "exponent", is_packed, "tightness"},
    {"fill", "first-index", is_packed},
});

const ChoiceRule* rule_for(const Recipe& recipe, std::string_view path) {
    const auto* rule = std::ranges::find_if(rules, [&](const ChoiceRule& each) {
        return each.generator == recipe.generator->name && each.path == path;
    });
    return rule == rules.end() ? nullptr : rule;
}

std::string text_at(const Parameters& parameters, std::string_view path) {
    const Entry entry = parameters.get(path);
    return to_text(*entry.parameter, entry.value);
}

bool is_auto(const Parameters& parameters, std::string_view path) {
    return std::holds_alternative<Auto>(parameters.get(path).value);
}

/// Unset if the parameter is the user's.
std::optional<AutomaticChoice> standing_choice(const Recipe& recipe, const ChoiceRule& rule) {
    const Parameters& parameters = recipe.parameters;
    if (rule.generator != recipe.generator->name) return std::nullopt;
    if (!rule.fixed_by.empty() && !is_auto(parameters, rule.fixed_by)) return std::nullopt;
    if (is_auto(parameters, rule.path)) return AutomaticChoice{std::string(rule.path), std::string(pending)};
    const auto choice = std::ranges::find(recipe.choices, rule.path, &AutomaticChoice::path);
    if (choice == recipe.choices.end()) return std::nullopt;
    // `fit_window` makes some choices that were pending.
    if (choice->value == pending) return *choice;
    if (std::ranges::count(recipe.given, rule.path) > 0 || choice->value != text_at(parameters, rule.path))
        return std::nullopt;
    return *choice;
}

/// Revision 1 listed no choices, so they are told from their values.
void add_choices_of_revision_1(Recipe& recipe, const Context& context) {
    for (const std::string_view path : chosen_by_revision_1(recipe, context)) {
        const ChoiceRule& rule = *rule_for(recipe, path);
        recipe.choices.push_back({std::string(path), text_at(*recipe.revision_1, path),
                                  differs_from_revision_1(recipe, rule.basis, context)
                                      ? ""
                                      : fingerprint(recipe.parameters, rule.basis)});
    }
}

}  // namespace

void choose_again(Recipe& recipe, const RemarkListener& remark, const Context& context) {
    if (recipe.revision_1 && recipe.choices.empty()) add_choices_of_revision_1(recipe, context);
    std::vector<AutomaticChoice> choices;
    std::vector<Setting> undone;
    std::vector<std::string> flags;
    for (const ChoiceRule& rule : rules) {
        std::optional<AutomaticChoice> choice = standing_choice(recipe, rule);
        if (!choice) continue;
        if (choice->value != pending && choice->basis != fingerprint(recipe.parameters, rule.basis)) {
            choice->value = pending;
            undone.push_back({choice->path, Auto{}});
            flags.push_back("--" + choice->path);
        }
        choices.push_back(*choice);
    }
    recipe.parameters.apply(undone);
    recipe.choices = std::move(choices);
    if (flags.empty() || !remark) return;
    remark(fmt::format(
        "Chosen again, since the recipe's values were automatic and what they suited has changed: {}.",
        fmt::join(flags, ", ")));
}

bool holds_saved_choice(const Recipe& recipe, std::string_view path) {
    const ChoiceRule* rule = rule_for(recipe, path);
    const std::optional<AutomaticChoice> choice = rule ? standing_choice(recipe, *rule) : std::nullopt;
    return choice && choice->value != pending;
}

Recipe settled_recipe(const Recipe& recipe, Parameters settled) {
    Recipe saved = {recipe.generator, std::move(settled), recipe.hand_written_file};
    for (const ChoiceRule& rule : rules) {
        if (standing_choice(recipe, rule) && !is_auto(saved.parameters, rule.path))
            saved.choices.push_back({std::string(rule.path), text_at(saved.parameters, rule.path)});
    }
    renew_bases(saved);
    return saved;
}

void renew_bases(Recipe& recipe) {
    for (AutomaticChoice& choice : recipe.choices) {
        const ChoiceRule* rule = rule_for(recipe, choice.path);
        if (rule && choice.value == text_at(recipe.parameters, choice.path))
            choice.basis = fingerprint(recipe.parameters, rule->basis);
    }
}

}  // namespace tafoni
