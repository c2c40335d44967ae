#include "relief/creases.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/creases.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

using relief::Creases;

/// What four-point interpolation misses at the midpoints from a vector of nodes to those `step` further on.
///
/// With second differences a and b at an edge's ends, its midpoint lies below their mean height by
///   (a + b) / 16 by the four-point rule,
///   harmonic_mean(a, b) / 8 on smooth ground, which does not ring beside a crease (Amat and others, 2006),
///   min(a, b) / 2 if a crease crosses the edge.
/// There is a crease where the ground bends much more at the edge's ends than at the next nodes out.
HWY_INLINE Floats crease_correction(float sharpness, Floats min_bend, const float* node,
                                    std::ptrdiff_t step) {
    const auto rise = [&](int edge)
                          HWY_ATTR { return load(node + (edge + 1) * step) - load(node + edge * step); };
    const Floats first_bend = rise(0) - rise(-1);
    const Floats second_bend = rise(1) - rise(0);
    const Floats sum = first_bend + second_bend;
    // The signs are chosen so that the edge is concave.
    const Floats sign = hn::CopySign(splat(1), sum);
    const auto concave = [&](Floats bend) HWY_ATTR { return hn::Max(sign * bend, splat(0)); };
    const Floats a = concave(first_bend);
    const Floats b = concave(second_bend);
    const Floats outer = concave(rise(-1) - rise(-2)) + concave(rise(2) - rise(1));
    const Floats per_inner = splat(1) / (a + b + splat(1e-12F));
    const Floats creasing = clamp(splat(1) - splat(2) * outer * per_inner, 0, 1);
    const Floats sag = mix(a * b * per_inner * splat(0.25F), hn::Min(a, b) * splat(0.5F), creasing);
    const Floats weight = splat(sharpness) * clamp((a + b) / min_bend - splat(1), 0, 1);
    return weight * (sum * splat(1.0F / 16) - sign * sag);
}

void correct_edges(float sharpness, const NodeField<float>& min_bends, const NodeField<float>& heights,
                   int step, NodeField<float>& corrections) {
    const int size = heights.size();
    for (int i = 0; i < size; i += lanes)
        store(crease_correction(sharpness, load(&min_bends[i]), &heights[i], step), &corrections[i]);
}

HWY_INLINE Floats four_point_midpoints(const float* node, std::ptrdiff_t step) {
    const Floats inner = load(node) + load(node + step);
    return inner * splat(0.5F) + (inner - (load(node - step) + load(node + 2 * step))) * splat(0.0625F);
}

/// The centre of a square cell lies between the corrected midpoints of its north and south edges.
void correct_centres(float sharpness, const NodeField<float>& min_bends, const NodeField<float>& heights,
                     const NodeField<float>& east, NodeField<float>& corrections) {
    const int size = heights.size();
    const int south = heights.region().width;
    NodeField<float> midpoints(heights.region());
    for (int i = 0; i < size; i += lanes)
        store(four_point_midpoints(&heights[i], 1) + load(&east[i]), &midpoints[i]);
    for (int i = 0; i < size; i += lanes) {
        store(four_point_midpoints(&east[i], south) +
                  crease_correction(sharpness, load(&min_bends[i]), &midpoints[i], south),
              &corrections[i]);
    }
}

}  // namespace

void sharpen_creases_kernel(const Creases& creases, const LandGrid& parent, const NodeField<float>& heights,
                            LandGrid& child) {
    const Region& parents = parent.region;
    NodeField<float> min_bends(parents);
    for (int i = 0; i < parents.size(); i += lanes) {
        const Floats min_bend =
            mix(splat(creases.min_bend_on_soil), splat(creases.min_bend_on_rock), bareness_at(parent, i));
        store(hn::IfThenElse(equals(load_bytes(&parent.water[i]), relief::dry), min_bend, splat(unbounded)),
              &min_bends[i]);
    }
    // The corrections of the children east, south and south-east of each parent.
    NodeField<float> east(parents);
    NodeField<float> south(parents);
    NodeField<float> centre(parents);
    correct_edges(creases.sharpness, min_bends, heights, 1, east);
    correct_edges(creases.sharpness, min_bends, heights, parents.width, south);
    if (child.neighbourhood.count == relief::six_neighbours.count) {
        correct_edges(creases.sharpness, min_bends, heights, parents.width + 1, centre);
    } else {
        correct_centres(creases.sharpness, min_bends, heights, east, centre);
    }

    const Region& region = child.region;
    NodeField<float> row(Region{0, 0, region.width + 2, 1});
    for (std::int64_t z = region.z; z <= region.last_z(); ++z) {
        const int first = parents.index(region.x >> 1, z >> 1);
        for (int i = 0; 2 * i <= region.width; i += lanes) {
            hn::StoreInterleaved2((z & 1) == 0 ? splat(0) : load(&south[first + i]),
                                  load(&((z & 1) == 0 ? east : centre)[first + i]), floats, &row[2 * i]);
        }
        add_row(&row[static_cast<int>(region.x & 1)], region.width, &child.ground[region.index(region.x, z)]);
    }
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(sharpen_creases_kernel);

void relief::sharpen_creases(const Creases& creases, const LandGrid& parent, const NodeField<float>& heights,
                             LandGrid& child) {
    HWY_DYNAMIC_DISPATCH(sharpen_creases_kernel)(creases, parent, heights, child);
}

}  // namespace tafoni
#endif
