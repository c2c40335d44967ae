#include <tafoni/output/target.h>
#include <tafoni/terrain/params.h>

#include "core/fail.h"
#include "core/float_mode.h"
#include "output/tiling.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tafoni {

namespace {

/// A length that is a whole number of cells but for rounding counts as one.
constexpr double cell_tolerance = 1e-6;

/// What the user has said of the window, and the survey that it would otherwise cover.
struct Wish {
    std::optional<Extent<int>> samples;
    std::optional<double> spacing;
    std::optional<Extent<double>> size;
    const Heightfield* input = nullptr;
};

Wish wish_in(Parameters& parameters) {
    const auto* elevation = parameters.find<ElevationInput>("elevation");
    return {*parameters.find<decltype(Wish::samples)>("samples"),
            *parameters.find<decltype(Wish::spacing)>("spacing"),
            *parameters.find<decltype(Wish::size)>("size"), elevation ? elevation->value.get() : nullptr};
}

int samples_along(double cells) {
    return static_cast<int>(std::clamp<double>(cells + 1, 2, 2.0 * most_window_samples));
}

Extent<int> samples_within(Extent<double> size, double spacing) {
    return {samples_along(std::floor(size.width / spacing + cell_tolerance)),
            samples_along(std::floor(size.height / spacing + cell_tolerance))};
}

Extent<int> samples_over(Extent<double> size, double spacing) {
    return {samples_along(std::ceil(size.width / spacing - cell_tolerance)),
            samples_along(std::ceil(size.height / spacing - cell_tolerance))};
}

Extent<double> size_of(Extent<int> samples, double spacing) {
    return {(samples.width - 1) * spacing, (samples.height - 1) * spacing};
}

double longer_of(Extent<double> size) {
    return std::max(size.width, size.height);
}

/// The size that was asked for, or else the survey's.
Extent<double> ground_in(const Wish& wish) {
    if (wish.size) return *wish.size;
    return size_of({wish.input->heights.width(), wish.input->heights.height()}, wish.input->place.spacing);
}

/// Of the two spacings beside `exact` that the engine takes, the one at which the window grows less.
double rounded_spacing(double exact, const Wish& wish, const Tiling& tiling, const SpacingRule& rule) {
    const double finer = rule.rounded_down(exact);
    const double coarser = rule.rounded_up(exact);
    if (!wish.size && coarser > wish.input->place.spacing * (1 + cell_tolerance)) return finer;
    const auto reach = [&](double spacing) {
        return longer_of(size_of(tiling.best_over(samples_over(ground_in(wish), spacing)), spacing));
    };
    return reach(finer) < reach(coarser) ? finer : coarser;
}

/// Keeps the longer side exactly, and is no coarser than the survey, as far as the engine allows.
double spacing_for(const Wish& wish, const Tiling& tiling, const EngineRules& engine) {
    int least = tiling.usual_side();
    if (!wish.size) least = std::max({least, wish.input->heights.width(), wish.input->heights.height()});
    const double longer = longer_of(ground_in(wish));
    const double exact = longer / (tiling.best_over({least}).width - 1);
    const SpacingRule& rule = engine.spacings;
    if (rule.step == 0) return exact;
    if (exact > rule.most && longer > rule.most * (engine.tiles.sides.back() - 1)) {
        fail(ErrorKind::bad_value,
             "{0} takes spacings up to {1} m, at which {2:.6g} m is more than one tile. Give a smaller "
             "--size, or --spacing {1}.",
             engine.name, rule.most, longer);
    }
    return rounded_spacing(exact, wish, tiling, rule);
}

/// The spacing at which the wish's samples cover its ground, if the engine needs it raised and that at most
/// doubles it. Any other is left to be refused, with the heights or as oblong cells.
std::optional<double> raised_spacing(const Wish& wish, Extent<int> samples, const SpacingRule& rule) {
    const Extent<double> ground = ground_in(wish);
    const double across = ground.width / (samples.width - 1);
    const double down = ground.height / (samples.height - 1);
    const double exact = std::max(across, down);
    if (wish.size && std::abs(across - down) > exact * cell_tolerance) return std::nullopt;
    if (rule.takes(exact) || exact < rule.step / 2 || exact > rule.most) return std::nullopt;
    return rule.rounded_up(exact);
}

Setting samples_setting(Extent<int> samples) {
    return {"samples", fmt::format("{}x{}", samples.width, samples.height)};
}

/// Sets a window that covers the wish's ground, and says if it covers more.
void set_window(Parameters& parameters, const Wish& wish, Extent<int> samples, double spacing,
                std::string_view engine, const RemarkListener& remark) {
    const Extent<double> size = ground_in(wish);
    parameters.apply(
        std::array{samples_setting(samples), Setting{"spacing", spacing}, Setting{"size", "auto"}});
    if (samples == samples_over(size, spacing) || !remark) return;
    const Extent<double> grown = size_of(samples, spacing);
    remark(fmt::format("For {}, the window grows east and south from {:.6g} x {:.6g} m to {:.6g} x {:.6g} m.",
                       engine, size.width, size.height, grown.width, grown.height));
}

}  // namespace

void fit_window(Recipe& recipe, const Target& target, const RemarkListener& remark) {
    const StandardFloatMode mode;
    validate(target);
    const Tiling tiling(target);
    if (target.tile_samples && !recipe.makes_window() && remark)
        remark("--tile-samples is for terrain, and changes nothing here.");
    if (tiling.takes_any() || !recipe.makes_window()) return;
    Parameters& parameters = recipe.parameters;
    const Wish wish = wish_in(parameters);
    const EngineRules& engine = rules_of(target.engine);
    if (wish.samples && wish.spacing)
        return tiling.check(*wish.samples, how_to_keep(size_of(*wish.samples, *wish.spacing)));
    if (wish.size && wish.spacing)
        return tiling.check(samples_within(*wish.size, *wish.spacing), how_to_keep(*wish.size));
    const bool has_ground = wish.size || wish.input;
    if (wish.samples) {
        tiling.check(*wish.samples);
        if (const auto spacing =
                has_ground ? raised_spacing(wish, *wish.samples, engine.spacings) : std::nullopt)
            set_window(parameters, wish, *wish.samples, *spacing, engine.name, remark);
    } else if (has_ground) {
        const double spacing = wish.spacing ? *wish.spacing : spacing_for(wish, tiling, engine);
        set_window(parameters, wish, tiling.best_over(samples_over(ground_in(wish), spacing)), spacing,
                   engine.name, remark);
    } else {
        parameters.apply(std::array{samples_setting(tiling.best_over({tiling.usual_side()}))});
    }
}

}  // namespace tafoni
