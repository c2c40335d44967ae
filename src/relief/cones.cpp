#include "relief/cones.h"

#include <tafoni/core/bounds.h>

#include "core/math.h"
#include "relief/white_noise.h"

#include <cmath>
#include <optional>

namespace tafoni::relief {
namespace {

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

std::optional<Cone> cone_from(const FallLines& fall_lines, int node, int length, float cell, bool is_fan) {
    const FallLine line = fall_lines.trace({.node = node, .offset = {0, 0}, .sense = 1, .steps = length});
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
    const float is_fed = is_fan ? 0 : math::smoothstep(0.0F, -0.6F, fall_lines.slopes().mantle.soil[node]);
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
    const auto radius = static_cast<float>(cone.radius);
    // Where the ground falls away more than along the fall line, the cone thins out towards its rim.
    const float max_thickness = 0.6F * cone.drop;
    for_each_node(overlap(child.region, Region{apex_x, apex_z, 1, 1}.grown(cone.radius + 2)),
                  [&](std::int64_t x, std::int64_t z) {
                      const int node = child.region.index(x, z);
                      const auto east = static_cast<float>(x - apex_x);
                      const auto south = static_cast<float>(z - apex_z);
                      const float distance = std::sqrt(child.neighbourhood.dot(east, south, east, south));
                      const float thickness =
                          std::min(cone.apex - cone.drop * distance - child.ground[node],
                                   max_thickness * std::min(radius - distance, distance + 1));
                      if (thickness <= deposits.thickness[node]) return;
                      deposits.thickness[node] = thickness;
                      deposits.bareness[node] = cone.bareness;
                  });
}

Deposits draw_cones(const GroundStyle& style, const FallLines& fall_lines, const LandGrid& child) {
    const LandGrid& parent = fall_lines.parent();
    const NodeField<float> chances = white_noise(style.random.fork("cones"), parent.region);
    const Random sizes = style.random.fork("cone sizes");
    const float min_fan_area = min_fan_nodes * 4 * style.cell * style.cell;
    Deposits deposits = {{child.region, 0}, NodeField<float>(child.region)};
    for_each_node(fall_lines.starts(), [&](std::int64_t x, std::int64_t z) {
        const int node = parent.region.index(x, z);
        const bool is_fan = fall_lines.slopes().slope[node] <= cliff_slope;
        const float fan_density = parent.area[node] >= min_fan_area ? style.cones.fan_density : 0;
        if (0.5F + 0.5F * chances[node] >= (is_fan ? fan_density : style.cones.scree_density)) return;
        const auto length =
            min_cone_steps + static_cast<int>(sizes.bits(x, z) % (max_cone_steps - min_cone_steps + 1));
        if (const auto cone = cone_from(fall_lines, node, length, style.cell, is_fan))
            draw_cone(*cone, 2 * x, 2 * z, child, deposits);
    });
    return deposits;
}

}  // namespace

void lay_cones(const GroundStyle& style, const FallLines& fall_lines, Mantle& mantle, LandGrid& child) {
    if (style.cones.scree_density == 0 && style.cones.fan_density == 0) return;
    const Deposits deposits = draw_cones(style, fall_lines, child);
    for (int node = 0; node < child.region.size(); ++node) {
        const float thickness = deposits.thickness[node];
        if (thickness == 0) continue;
        const float cover = std::min(thickness / (covering_thickness * style.cell), 1.0F);
        child.ground[node] += thickness;
        child.firmness[node] =
            math::mix(child.firmness[node], std::min(child.firmness[node], sediment_firmness), cover);
        mantle.soil[node] =
            math::mix(mantle.soil[node], std::max(mantle.soil[node], 0.0F), cover) + thickness;
        mantle.sediment[node] = math::mix(mantle.sediment[node], deposits.bareness[node], cover);
    }
}

}  // namespace tafoni::relief
