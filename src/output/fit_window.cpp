// Fits a window (the rectangle of terrain to generate) to a game engine, which accepts only certain heightmap
// sizes and spacings. A window has three parameters, related by size = (samples - 1) * spacing. Those that
// the user gave are kept, and the others are chosen here.
#include <tafoni/output/target.h>
#include <tafoni/terrain/params.h>

#include "core/fail.h"
#include "output/tiling.h"
#include "platform/float_mode.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tafoni {

namespace {

/// A length within this many cells of a whole number of cells counts as whole.
constexpr double cell_tolerance = 1e-6;

/// The window parameters that the user gave, and the DEM that the window covers by default.
struct WindowRequest {
    std::optional<Extent<int>> samples;  ///< Columns and rows.
    std::optional<double> spacing;       ///< Metres between samples.
    std::optional<Extent<double>> size;  ///< In metres.
    const Heightfield* dem = nullptr;    ///< The input elevation model, or null.
};

WindowRequest window_request_in(Parameters& parameters) {
    const auto* elevation = parameters.find<ElevationInput>("elevation");
    return {*parameters.find<decltype(WindowRequest::samples)>("samples"),
            *parameters.find<decltype(WindowRequest::spacing)>("spacing"),
            *parameters.find<decltype(WindowRequest::size)>("size"),
            elevation ? elevation->value.get() : nullptr};
}

/// The samples along a side of `cells` cells. The clamp keeps an absurd size within an int.
int samples_along(double cells) {
    return static_cast<int>(std::clamp<double>(cells + 1, 2, 2.0 * most_window_samples));
}

/// The most samples that fit within `size` metres.
Extent<int> samples_within(Extent<double> size, double spacing) {
    return {samples_along(std::floor(size.width / spacing + cell_tolerance)),
            samples_along(std::floor(size.height / spacing + cell_tolerance))};
}

/// The fewest samples that cover `size` metres.
Extent<int> samples_covering(Extent<double> size, double spacing) {
    return {samples_along(std::ceil(size.width / spacing - cell_tolerance)),
            samples_along(std::ceil(size.height / spacing - cell_tolerance))};
}

Extent<double> window_size(Extent<int> samples, double spacing) {
    return {(samples.width - 1) * spacing, (samples.height - 1) * spacing};
}

double longer_side(Extent<double> size) {
    return std::max(size.width, size.height);
}

/// The size in metres that was asked for, or else the DEM's.
Extent<double> requested_size(const WindowRequest& request) {
    assert(request.size || request.dem);
    if (request.size) return *request.size;
    return window_size({request.dem->heights.width(), request.dem->heights.height()},
                       request.dem->place.spacing);
}

/// Rounds `ideal_spacing` down or up to a spacing that the engine accepts. The sample count must then be
/// rounded up too, which enlarges the window, so this picks the direction that enlarges it less.
double rounded_spacing(double ideal_spacing, const WindowRequest& request, const Tiling& tiling,
                       const SpacingRule& rule) {
    const double finer = rule.rounded_down(ideal_spacing);
    const double coarser = rule.rounded_up(ideal_spacing);
    // A window that covers a DEM by default should not be coarser than it.
    if (!request.size && coarser > request.dem->place.spacing * (1 + cell_tolerance)) return finer;
    const auto grown_length = [&](double spacing) {
        return longer_side(window_size(
            tiling.round_up_to_preferred_size(samples_covering(requested_size(request), spacing)), spacing));
    };
    return grown_length(finer) < grown_length(coarser) ? finer : coarser;
}

/// Chooses a spacing when the user gave neither it nor the samples. Ideally, spacing = longer side / (n - 1),
/// where n is a sample count that the engine accepts, and is at least that of its default tile. If the size
/// comes from a DEM, n is also at least the DEM's. The result is rounded if the engine restricts spacings.
double spacing_for(const WindowRequest& request, const Tiling& tiling, const EngineRules& engine) {
    int min_samples = tiling.default_side();
    if (!request.size)
        min_samples = std::max({min_samples, request.dem->heights.width(), request.dem->heights.height()});
    const double longer_length = longer_side(requested_size(request));
    const double ideal_spacing = longer_length / (tiling.round_up_to_preferred_size({min_samples}).width - 1);
    const SpacingRule& rule = engine.spacings;
    if (rule.step == 0) return ideal_spacing;
    if (ideal_spacing > rule.max_spacing &&
        longer_length > rule.max_spacing * (engine.tiles.sides.back() - 1)) {
        fail(ErrorKind::bad_value,
             "{0} takes spacings up to {1} m, at which {2:.6g} m is more than one tile. Give a smaller "
             "--size, or --spacing {1}.",
             engine.name, rule.max_spacing, longer_length);
    }
    return rounded_spacing(ideal_spacing, request, tiling, rule);
}

/// Computes the spacing at which `samples` cover the requested size, and rounds it up to one that the engine
/// accepts. Returns nothing if it is accepted as it is. Also returns nothing in three cases that later checks
/// report as errors: the cells are not square, rounding would more than double the spacing, or the spacing
/// exceeds the engine's maximum.
std::optional<double> rounded_up_spacing(const WindowRequest& request, Extent<int> samples,
                                         const SpacingRule& rule) {
    const Extent<double> size = requested_size(request);
    const double spacing_x = size.width / (samples.width - 1);
    const double spacing_z = size.height / (samples.height - 1);
    const double ideal_spacing = std::max(spacing_x, spacing_z);
    if (request.size && std::abs(spacing_x - spacing_z) > ideal_spacing * cell_tolerance) return std::nullopt;
    if (rule.accepts(ideal_spacing) || ideal_spacing < rule.step / 2 || ideal_spacing > rule.max_spacing)
        return std::nullopt;
    return rule.rounded_up(ideal_spacing);
}

Setting samples_setting(Extent<int> samples) {
    return {"samples", fmt::format("{}x{}", samples.width, samples.height)};
}

/// Writes the window into `parameters`, and tells the user if it covers more than was requested.
void set_window(Parameters& parameters, const WindowRequest& request, Extent<int> samples, double spacing,
                std::string_view engine, const RemarkListener& remark) {
    const Extent<double> size = requested_size(request);
    parameters.apply(
        std::array{samples_setting(samples), Setting{"spacing", spacing}, Setting{"size", "auto"}});
    if (samples == samples_covering(size, spacing) || !remark) return;
    const Extent<double> grown = window_size(samples, spacing);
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
    if (tiling.accepts_any_size() || !recipe.makes_window()) return;
    Parameters& parameters = recipe.parameters;
    const WindowRequest request = window_request_in(parameters);
    const EngineRules& engine = rules_of(target.engine);
    // With the spacing and either the samples or the size given, there is nothing left to choose.
    if (request.samples && request.spacing)
        return tiling.check(*request.samples,
                            advice_to_keep_size(window_size(*request.samples, *request.spacing)));
    if (request.size && request.spacing)
        return tiling.check(samples_within(*request.size, *request.spacing),
                            advice_to_keep_size(*request.size));
    // Otherwise the samples are given, and the spacing may need rounding; or the size is known, and the
    // samples must be chosen; or neither is, and the engine's default tile is used.
    const bool has_size = request.size || request.dem;
    if (request.samples) {
        tiling.check(*request.samples);
        if (const auto spacing =
                has_size ? rounded_up_spacing(request, *request.samples, engine.spacings) : std::nullopt)
            set_window(parameters, request, *request.samples, *spacing, engine.name, remark);
    } else if (has_size) {
        const double spacing = request.spacing ? *request.spacing : spacing_for(request, tiling, engine);
        set_window(parameters, request,
                   tiling.round_up_to_preferred_size(samples_covering(requested_size(request), spacing)),
                   spacing, engine.name, remark);
    } else {
        parameters.apply(
            std::array{samples_setting(tiling.round_up_to_preferred_size({tiling.default_side()}))});
    }
}

}  // namespace tafoni
