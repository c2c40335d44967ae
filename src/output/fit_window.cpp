#include <tafoni/output/target.h>
#include <tafoni/terrain/params.h>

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

/// Keeps the longer side exactly, and is no coarser than the survey, as far as the engine allows.
double spacing_for(Extent<double> size, const Wish& wish, const Tiling& tiling, double finest) {
    int least = tiling.usual_side();
    if (!wish.size) least = std::max({least, wish.input->heights.width(), wish.input->heights.height()});
    const double longer = std::max(size.width, size.height);
    const double spacing = longer / (tiling.covering({least}).width - 1);
    if (spacing >= finest) return spacing;
    const std::optional<Extent<int>> fewer = tiling.largest_within(samples_within({longer}, finest));
    return fewer ? longer / (fewer->width - 1) : finest;
}

/// Other samples at the same spacing would cover other ground.
std::string how_to_keep(Extent<double> size) {
    return fmt::format(
        "\nTo keep all of this ground, give --samples auto --spacing auto --size {}x{} --output-range auto.",
        size.width, size.height);
}

Setting samples_setting(Extent<int> samples) {
    return {"samples", fmt::format("{}x{}", samples.width, samples.height)};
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
    if (wish.samples)
        return tiling.check(*wish.samples,
                            wish.spacing ? how_to_keep(size_of(*wish.samples, *wish.spacing)) : "");
    if (wish.size && wish.spacing)
        return tiling.check(samples_within(*wish.size, *wish.spacing), how_to_keep(*wish.size));
    if (!wish.size && !wish.input)
        return parameters.apply(std::array{samples_setting(tiling.covering({tiling.usual_side()}))});

    const Extent<double> size =
        wish.size
            ? *wish.size
            : size_of({wish.input->heights.width(), wish.input->heights.height()}, wish.input->place.spacing);
    const double spacing =
        wish.spacing ? *wish.spacing : spacing_for(size, wish, tiling, rules_of(target.engine).spacings.low);
    const Extent<int> needed = samples_over(size, spacing);
    const Extent<int> samples = tiling.best_over(needed);
    parameters.apply(
        std::array{samples_setting(samples), Setting{"spacing", spacing}, Setting{"size", "auto"}});
    if (samples == needed || !remark) return;
    const Extent<double> grown = size_of(samples, spacing);
    remark(fmt::format("For {}, the window grows east and south from {:.6g} x {:.6g} m to {:.6g} x {:.6g} m.",
                       rules_of(target.engine).name, size.width, size.height, grown.width, grown.height));
}

}  // namespace tafoni
