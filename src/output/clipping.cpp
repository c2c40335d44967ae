#include "output/clipping.h"

#include "core/fail.h"
#include "output/choices/choices.h"
#include "output/choices/of_revision_1.h"
#include "output/layer_files.h"

#include <algorithm>
#include <cmath>

namespace tafoni {
namespace {

/// Finer samples of the same ground find slightly higher peaks. A sliver is so small a share of the range, or
/// a somewhat larger one that only so small a share of the samples reach.
constexpr double sliver_share = 0.005;
constexpr double peak_share = 0.05;

}  // namespace

void check_clipping(const Recipe& recipe, const Product& product, std::int64_t clipped,
                    const Context& context) {
    if (clipped == 0 || !holds_saved_choice(recipe, "output-range")) return;
    RasterSource<float> heights = window_heights(product.layers, context);
    const double share = static_cast<double>(clipped) / heights.width / heights.height;
    // What 0.1 saved gives its own files again, unless they are mostly flat.
    if (recipe.revision_1 && share < 0.5 && !differs_from_revision_1(recipe, nullptr, context)) return;
    const Range saved = value_range(heights, context);
    heights.range = nullptr;
    const Range own = value_range(heights, context);
    const double excess = std::max(saved.low - own.low, own.high - saved.high) / (saved.high - saved.low);
    if (excess <= sliver_share || (excess <= peak_share && share <= sliver_share)) return;
    fail(ErrorKind::bad_value,
         "This window spans {:.6g}..{:.6g} m, so the recipe's automatic range of {:.6g}..{:.6g} would clip "
         "{:.3g}% of its samples.\n"
         "Give --output-range auto or, to every window that must join this one, --output-range "
         "{:.0f}..{:.0f}.",
         own.low, own.high, saved.low, saved.high, 100 * share, std::floor(std::min(own.low, saved.low)),
         std::ceil(std::max(own.high, saved.high)));
}

}  // namespace tafoni
