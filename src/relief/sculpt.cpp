#include "relief/sculpt.h"

#include "relief/coasts.h"
#include "relief/cones.h"
#include "relief/crags.h"
#include "relief/creases.h"
#include "relief/gullies.h"
#include "relief/hummocks.h"
#include "relief/mantle.h"
#include "relief/refine.h"

namespace tafoni::relief {
namespace {

NodeField<float> interpolated(const NodeField<float>& parent_field, const LandGrid& child) {
    NodeField<float> field(child.region);
    interpolate(linear_interpolation(child.neighbourhood), parent_field.view(parent_region(child.region)),
                child.region, field.view());
    return field;
}

}  // namespace

int sculpting_margin(const GroundStyle& style) {
    if (style.gullies.density > 0 || style.cones.scree_density > 0 || style.cones.fan_density > 0)
        return fall_line_margin;
    return style.hummocks.density > 0 ? hummock_margin : 0;
}

void sculpt(const GroundStyle& style, const SculptSource& source, LandGrid& child) {
    if (style.creases.sharpness > 0) sharpen_creases(style.creases, source.parent, source.heights, child);
    const bool has_mantle = style.soil.relaxation > 0 || style.crags.relief > 0 || style.beach_width > 0 ||
                            sculpting_margin(style) > 0;
    if (!has_mantle) return;

    Slopes slopes = measure_slopes(style, source.parent);
    const std::optional<Region> sheet = source.sheet ? std::optional(source.sheet->halved()) : std::nullopt;
    if (sheet) fade_crags_at_edges(*sheet, slopes.cragginess);
    Mantle mantle = {interpolated(slopes.mantle.soil, child), interpolated(slopes.mantle.sediment, child)};
    const NodeField<float> slope = interpolated(slopes.slope, child);
    if (style.crags.relief > 0) {
        expose_bedrock(crag_relief(style, interpolated(slopes.cragginess, child), slope, child.ground),
                       style.crags.under_soil, mantle, child);
    }
    const FallLines fall_lines(source.parent, slopes, sheet);
    if (style.gullies.density > 0 || style.hummocks.density > 0) {
        StrokeCanvas canvas(child.region);
        draw_gullies(style, fall_lines, canvas);
        draw_hummocks(style, fall_lines, canvas);
        apply_strokes(canvas, mantle, child);
    }
    lay_cones(style, fall_lines, mantle, child);
    if (style.beach_width > 0) plane_coasts(style, source.sea_level, slope, mantle, child);
    store_mantle(mantle, child);
}

}  // namespace tafoni::relief
