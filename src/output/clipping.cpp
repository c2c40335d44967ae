#include "output/clipping.h"

#include "core/fail.h"
#include "output/choices/choices.h"
#include "output/choices/of_revision_1.h"
#include "output/layer_files.h"

#include <algorithm>
#include <cmath>

namespace tafoni {
namespace {

/// Finer sampling of the same terrain finds slightly higher peaks, so some clipping is tolerated. With
///   excess = (furthest distance of a height outside the range) / (length of the range),
/// the check passes if excess <= negligible_fraction, or if excess <= max_peak_fraction and at most
/// negligible_fraction of the samples are clipped.
constexpr double negligible_fraction = 0.005;
constexpr double max_peak_fraction = 0.05;

}  // namespace

void check_clipping(const Recipe& recipe, const Product& product, std::int64_t clipped_samples,
                    const Context& context) {
    if (clipped_samples == 0 || !holds_saved_choice(recipe, "output-range")) return;
    RasterSource<float> heights = window_heights(product.layers, context);
    const double clipped_fraction = static_cast<double>(clipped_samples) / heights.width / heights.height;
    // Tafoni 0.1 (recipe format revision 1) had no such check. Let its unmodified recipes reproduce their
    // files, unless half of the samples or more are clipped.
    if (recipe.revision_1 && clipped_fraction < 0.5 && !differs_from_revision_1(recipe, nullptr, context))
        return;
    // `value_range` returns the recipe's range if the raster has one, and otherwise measures the heights.
    const Range saved = value_range(heights, context);
    heights.range = nullptr;
    const Range actual = value_range(heights, context);
    const double excess =
        std::max(saved.low - actual.low, actual.high - saved.high) / (saved.high - saved.low);
    if (excess <= negligible_fraction ||
        (excess <= max_peak_fraction && clipped_fraction <= negligible_fraction))
        return;
    fail(ErrorKind::bad_value,
         "This window spans {:.6g}..{:.6g} m, so the recipe's automatic range of {:.6g}..{:.6g} would clip "
         "{:.3g}% of its samples.\n"
         "Give --output-range auto or, to every window that must join this one, --output-range "
         "{:.0f}..{:.0f}.",
         actual.low, actual.high, saved.low, saved.high, 100 * clipped_fraction,
         std::floor(std::min(actual.low, saved.low)), std::ceil(std::max(actual.high, saved.high)));
}

}  // namespace tafoni
