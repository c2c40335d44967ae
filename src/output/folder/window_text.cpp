#include "output/folder/window_text.h"

#include <tafoni/planet/planet.h>

#include "output/layer_files.h"

#include <fmt/format.h>

namespace tafoni::folder {
namespace {

constexpr const char* whole_globe_text = "the whole globe";

/// Sizes are rounded, since samples times spacing may differ in its last bits. Adding 0 turns -0 into 0.
std::string rectangle_text(Extent<int> samples, double spacing, const glm::dvec2& origin) {
    return fmt::format("{:.10g} x {:.10g} m from {:.15g},{:.15g}", (samples.width - 1) * spacing,
                       (samples.height - 1) * spacing, origin.x + 0, origin.y + 0);
}

}  // namespace

std::string window_text(const Recipe& recipe, const Product& product, const Context& context) {
    if (!product.land) return {};
    if (!recipe.makes_window()) return whole_globe_text;
    const RasterSource<float> heights = window_heights(product.layers, context);
    std::string text =
        rectangle_text({heights.width, heights.height}, heights.place.spacing, heights.place.origin);
    const Land land = product.land();
    if (!land.surface->datum().is_sphere()) return text;
    const LatLon at = lat_lon_of(land.place);
    return fmt::format("{} at {:.7f},{:.7f}", text, at.latitude + 0, at.longitude + 0);
}

std::string saved_window_text(Recipe recipe) {
    if (!recipe.generator->surface_recipe) return {};
    if (!recipe.makes_window()) return whole_globe_text;
    if (recipe.generator->name != "terrain") return {};
    const auto samples = *recipe.parameters.find<std::optional<Extent<int>>>("samples");
    const auto spacing = *recipe.parameters.find<std::optional<double>>("spacing");
    const auto origin = *recipe.parameters.find<std::optional<glm::dvec2>>("origin");
    return samples && spacing && origin ? rectangle_text(*samples, *spacing, *origin) : "";
}

}  // namespace tafoni::folder
