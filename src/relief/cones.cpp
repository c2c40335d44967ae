#include "relief/cones.h"

#include <tafoni/core/bounds.h>

#include "core/math.h"
#include "relief/white_noise.h"

#include <algorithm>
#include <cmath>
#include <optional>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/cones.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

using relief::FallLine;
using relief::FallLines;
using relief::FallStart;
using relief::GroundStyle;

/// A cone's radius, in parent cells.
constexpr int min_cone_steps = 3;
constexpr int max_cone_steps = 5;
/// Scree falls from ground steeper than `cliff_slope`, and comes to rest at up to about 37 degrees.
constexpr float cliff_slope = 0.85F;
constexpr Range scree_slopes = {0.42, 0.76};
/// A fan needs a channel that drains this many parent nodes.
constexpr float min_fan_nodes = 60;
constexpr Range fan_slopes = {0.03, 0.3};
/// The fall line must sag below the cone's side by this fraction of its drop.
constexpr float min_cone_sag = 0.08F;
/// Plants take hold on fans, and on scree that has no bare cliff to feed it.
constexpr float overgrown_bareness = 0.3F;
/// A cone hides the ground where it is this many cells thick.
constexpr float covering_thickness = 0.15F;

struct Cone {
    float apex;  ///< In metres.
    /// The metres that its side drops in a child cell, and its radius in child cells.
    float drop;
    int radius;
    float bareness;  ///< From 0 to 1.
};

/// The cone, if any, that lies along a line from the parent `node`.
std::optional<Cone> cone_from(const relief::Slopes& parents, int node, const FallLine& line, float cell) {
    const bool is_fan = parents.slope[node] <= cliff_slope;
    if (line.count <= min_cone_steps) return std::nullopt;
    const int last = line.count - 1;
    const float apex = line.points[0].height;
    const float drop = apex - line.points[last].height;
    const float slope = drop / (2 * cell * static_cast<float>(last));
    const int middle = last / 2;
    const float sag =
        apex - drop * static_cast<float>(middle) / static_cast<float>(last) - line.points[middle].height;
    const Range slopes = is_fan ? fan_slopes : scree_slopes;
    if (slope < slopes.low || slope > slopes.high || sag < min_cone_sag * drop) return std::nullopt;
    const float is_fed = is_fan ? 0 : math::smoothstep(0.0F, -0.6F, parents.mantle.soil[node]);
    return Cone{apex, slope * cell, 2 * last, math::mix(overgrown_bareness, 1.0F, is_fed)};
}

/// The greatest thickness in metres of any cone at each child node, and that cone's bareness.
struct Deposits {
    NodeField<float> thickness;
    NodeField<float> bareness;
};

/// The apex is at the child node (apex_x, apex_z).
void draw_cone(const Cone& cone, std::int64_t apex_x, std::int64_t apex_z, const LandGrid& child,
               Deposits& deposits) {
    const Floats radius = splat(static_cast<float>(cone.radius));
    // Where the ground falls away more than along the fall line, the cone thins out towards its rim.
    const Floats max_thickness = splat(0.6F * cone.drop);
    // The same radius spans more nodes of a triangular grid.
    const float shear = child.neighbourhood.shear;
    const Region nodes =
        overlap(child.region, Region{apex_x, apex_z, 1, 1}.grown(cone.radius + (shear == 0 ? -1 : 2)));
    for (int column = 0; column < nodes.width; column += lanes) {
        const Floats east = hn::Iota(floats, static_cast<float>(nodes.x + column - apex_x));
        const Mask in_row = hn::FirstN(floats, nodes.width - column);
        for (std::int64_t z = nodes.z; z <= nodes.last_z(); ++z) {
            const int i = child.region.index(nodes.x + column, z);
            const Floats south = splat(static_cast<float>(z - apex_z));
            const Floats distance = hn::Sqrt(east * east + south * south + splat(shear) * east * south);
            const Floats thickness =
                hn::Min(splat(cone.apex) - splat(cone.drop) * distance - load(&child.ground[i]),
                        max_thickness * hn::Min(radius - distance, distance + splat(1)));
            const Floats before = load(&deposits.thickness[i]);
            const Mask is_thicker = hn::And(in_row, hn::Gt(thickness, before));
            store(hn::IfThenElse(is_thicker, thickness, before), &deposits.thickness[i]);
            store(hn::IfThenElse(is_thicker, splat(cone.bareness), load(&deposits.bareness[i])),
                  &deposits.bareness[i]);
        }
    }
}

/// The parent nodes from which a cone may spread, in ascending order.
std::vector<int> find_apexes(const GroundStyle& style, const FallLines& fall_lines) {
    const LandGrid& parent = fall_lines.parent();
    if (fall_lines.starts().size() == 0) return {};
    const auto density_at = [&](int node, int /*i*/) HWY_ATTR {
        const Floats min_fan_area = splat(min_fan_nodes * 4 * style.cell * style.cell);
        return hn::IfThenElse(hn::Le(load(&fall_lines.slopes().slope[node]), splat(cliff_slope)),
                              hn::IfThenElseZero(hn::Ge(load(&parent.area[node]), min_fan_area),
                                                 splat(style.cones.fan_density)),
                              splat(style.cones.scree_density));
    };
    return pick_nodes(parent.region, relief::white_noise(style.random.fork("cones"), fall_lines.starts()),
                      density_at);
}

Deposits draw_cones(const GroundStyle& style, const FallLines& fall_lines, const LandGrid& child) {
    const Region& parents = fall_lines.parent().region;
    const Random sizes = style.random.fork("cone sizes");
    const auto start_at = [&](int apex) {
        const auto extra_steps = static_cast<int>(sizes.bits(parents.x_of(apex), parents.z_of(apex)) %
                                                  (max_cone_steps - min_cone_steps + 1));
        return FallStart{.node = apex, .offset = {0, 0}, .sense = 1, .steps = min_cone_steps + extra_steps};
    };
    Deposits deposits = {{child.region, 0}, {child.region, 0}};
    std::array<FallStart, FallLines::batch> starts;
    std::array<FallLine, FallLines::batch> lines;
    FallLines::for_each_batch(find_apexes(style, fall_lines), [&](std::span<const int> apexes) HWY_ATTR {
        std::ranges::transform(apexes, starts.begin(), start_at);
        fall_lines.trace(std::span(starts).first(apexes.size()), lines);
        for (const FallLine* line = lines.data(); const int apex : apexes) {
            if (const auto cone = cone_from(fall_lines.slopes(), apex, *line++, style.cell))
                draw_cone(*cone, 2 * parents.x_of(apex), 2 * parents.z_of(apex), child, deposits);
        }
    });
    return deposits;
}

}  // namespace

void lay_cones_kernel(const GroundStyle& style, const FallLines& fall_lines, relief::Mantle& mantle,
                      LandGrid& child) {
    const Deposits deposits = draw_cones(style, fall_lines, child);
    const int size = child.region.size();
    for (int i = 0; i < size; i += lanes) {
        const Floats thickness = load(&deposits.thickness[i]);
        const Mask is_covered = hn::Gt(thickness, splat(0));
        if (hn::AllFalse(floats, is_covered)) continue;
        const auto change = [&](NodeField<float>& field, Floats covered) HWY_ATTR {
            store(hn::IfThenElse(is_covered, covered, load(&field[i])), &field[i]);
        };
        const Floats cover = hn::Min(thickness / splat(covering_thickness * style.cell), splat(1));
        const Floats firmness = load(&child.firmness[i]);
        const Floats soil = load(&mantle.soil[i]);
        change(child.ground, load(&child.ground[i]) + thickness);
        change(child.firmness, mix(firmness, hn::Min(firmness, splat(relief::sediment_firmness)), cover));
        change(mantle.soil, mix(soil, hn::Max(soil, splat(0)), cover) + thickness);
        change(mantle.sediment, mix(load(&mantle.sediment[i]), load(&deposits.bareness[i]), cover));
    }
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(lay_cones_kernel);

void relief::lay_cones(const GroundStyle& style, const FallLines& fall_lines, Mantle& mantle,
                       LandGrid& child) {
    if (style.cones.scree_density > 0 || style.cones.fan_density > 0)
        HWY_DYNAMIC_DISPATCH(lay_cones_kernel)(style, fall_lines, mantle, child);
}

}  // namespace tafoni
#endif
