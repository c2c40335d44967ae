#include "planet/wetting.h"

#include "core/math.h"
#include "relief/narrow_rivers.h"
#include "relief/water_interpolator.h"

#include <cassert>

namespace tafoni::planet {
namespace {

using relief::LandGrid;
using relief::no_water;
using relief::WaterSample;

/// Distances from a narrow river's centreline, in sample spacings. Within the first a sample is water.
/// Between the two it stays dry but is tinted, which antialiases the river.
constexpr float river_wet_radius = 0.5F;
constexpr float river_tint_radius = 0.9F;

/// Samples the water of one sheet. The constructor marks the cells that a river's centreline may pass near,
/// so that samples elsewhere skip the search.
class SheetWaterSampler {
public:
    SheetWaterSampler(LandGrid land, const relief::LevelParams& level, double spacing)
        : land_(std::move(land)),
          level_(level),
          cell_near_river_(land_.region, 0),
          min_river_area_(relief::min_mapped_river_area(level)),
          cells_per_sample_(static_cast<float>(spacing) / level.cell) {
        for (int node = 0; node < land_.region.size(); ++node) {
            if (is_centreline(node))
                for_each_around(node, -SphereInterpolator::margin - 1, SphereInterpolator::margin,
                                [&](int cell, glm::vec2 /*step*/) { cell_near_river_[cell] = 1; });
        }
    }

    /// Writes to `result` the water at a point whose ground height is `ground`.
    void sample(const TriangleTap& tap, float ground, WaterSample& result) const {
        const int nearest = tap.nodes[std::ranges::max_element(tap.weights) - tap.weights.begin()];
        // Start dry, with the nearest vertex's drainage area unless that vertex is a river. Only samples on
        // the centreline get a river's area. Firmness (the multiplier on finer detail) and the mantle are
        // interpolated.
        result = {relief::dry, no_water, land_.area[nearest] < min_river_area_ ? land_.area[nearest] : 0, 0,
                  0};
        for (int k = 0; k < 3; ++k) {
            result.firmness += tap.weights[k] * land_.firmness[tap.nodes[k]];
            result.soil += tap.weights[k] * relief::soil_depth(land_.soil[tap.nodes[k]]);
            result.sediment += tap.weights[k] * relief::sediment_cover(land_.sediment[tap.nodes[k]]);
        }
        flood_from_corners(tap, ground, result);
        if (!relief::is_standing(result.kind) && cell_near_river_[tap.nodes[0]] != 0)
            rasterise_narrow_rivers(tap, ground, result);
    }

private:
    /// Calls `visit(neighbour, step)` for each step from `from` to `to` along both axes.
    template <class Visit>
    void for_each_around(int node, int from, int to, const Visit& visit) const {
        for (int z = from; z <= to; ++z) {
            for (int x = from; x <= to; ++x) visit(node + z * land_.region.width + x, glm::vec2(x, z));
        }
    }

    /// Whether the node lies on the centreline of a river that is large enough to show.
    [[nodiscard]] bool is_centreline(int node) const {
        return land_.area[node] >= min_river_area_ && land_.receiver[node] != relief::nowhere;
    }

    /// Puts the sample under any water that has a shore: a sea, a lake or a wide river.
    void flood_from_corners(const TriangleTap& tap, float ground, WaterSample& result) const {
        relief::WaterInterpolator shore;
        for (int k = 0; k < 3; ++k) {
            shore.add_corner(static_cast<relief::Water>(land_.water[tap.nodes[k]]),
                             land_.surface[tap.nodes[k]], tap.weights[k]);
        }
        if (const auto water = shore.water_over(ground)) {
            result.kind = water->kind;
            result.surface = water->surface;
        }
    }

    /// The distance in samples from a point, `offset` cells from `node`, to the river segment that leaves
    /// `node`.
    [[nodiscard]] float distance_to_segment(int node, const glm::vec2& offset) const {
        const relief::Step step = relief::steps[land_.receiver[node]];
        const glm::vec2 start = land_.channel_offset(node);
        const glm::vec2 along = glm::vec2(step.x, step.z) +
                                land_.channel_offset(node + land_.offset(land_.receiver[node])) - start;
        // The sheet's axes are not perpendicular, so lengths need the triangular grid's own dot product.
        const auto dot = [](const glm::vec2& a, const glm::vec2& b) {
            return relief::six_neighbours.dot(a.x, a.y, b.x, b.y);
        };
        const glm::vec2 from_segment =
            offset - start -
            along * std::clamp(dot(offset - start, along) / (dot(along, along) + 1e-6F), 0.0F, 1.0F);
        return std::sqrt(dot(from_segment, from_segment)) / cells_per_sample_;
    }

    /// Makes the sample a river if it is near enough to a centreline, and tints it if it is a little farther.
    void rasterise_narrow_rivers(const TriangleTap& tap, float ground, WaterSample& result) const {
        const bool in_wide_river = result.kind == relief::river;
        // The outermost nodes of the margin serve only as the ends of segments.
        for_each_around(
            tap.nodes[0], 1 - SphereInterpolator::margin, SphereInterpolator::margin,
            [&](int node, const glm::vec2& step) {
                if (!is_centreline(node)) return;
                const float distance = distance_to_segment(node, tap.offset - step);
                const float half_width = level_.rivers.half_width(land_.area[node]);
                const float width_in_samples = 2 * half_width / (level_.cell * cells_per_sample_);
                const float wet_radius = land_.water[node] == relief::dry
                                             ? std::max(river_wet_radius, width_in_samples / 2)
                                             : river_wet_radius;
                if (distance <= wet_radius) result.area = std::max(result.area, land_.area[node]);
                if (in_wide_river || distance >= wet_radius + river_tint_radius - river_wet_radius) return;
                // A tinted sample stays dry, and stores the square of its tint in
                // `narrow_river_width`. A wet sample takes the widest river that covers it.
                if (distance > wet_radius) {
                    const float tint =
                        (relief::min_river_opacity + std::sqrt(width_in_samples)) *
                        math::smoothstep(river_tint_radius - river_wet_radius, 0.0F, distance - wet_radius);
                    if (result.kind == relief::dry)
                        result.narrow_river_width = std::max(result.narrow_river_width, tint * tint);
                } else if (result.kind == relief::dry || width_in_samples > result.narrow_river_width) {
                    result = {relief::river,    ground + relief::RiverSizes::depth(half_width),
                              result.area,      result.firmness,
                              width_in_samples, result.soil,
                              result.sediment};
                }
            });
    }

    LandGrid land_;  ///< Heights, water and flow directions. A node's receiver is the neighbour it drains to.
    const relief::LevelParams& level_;
    relief::NodeField<std::uint8_t> cell_near_river_;
    float min_river_area_;  ///< The smallest drainage area that shows as a river, in square metres.
    float cells_per_sample_;
};

}  // namespace

std::vector<WaterSample> find_water(const ErodedTileCache& tile_cache, const relief::LevelParams& level,
                                    const SphereInterpolator& interpolator, std::span<const float> heights,
                                    double spacing) {
    assert(heights.size() == interpolator.taps().size());
    std::array<std::optional<SheetWaterSampler>, planet_sheets> sheets;
    for_each_box(interpolator.boxes(), [&](int sheet, const Region& box) {
        sheets[sheet].emplace(tile_cache.read(interpolator.level(), sheet, box), level, spacing);
    });
    std::vector<WaterSample> water(heights.size());
    for (std::size_t i = 0; i < water.size(); ++i) {
        const TriangleTap& tap = interpolator.taps()[i];
        sheets[tap.sheet]->sample(tap, heights[i], water[i]);
    }
    return water;
}

std::vector<WaterSample> find_sea(float sea_level, std::span<const float> heights) {
    std::vector<WaterSample> water(heights.size());
    std::ranges::transform(heights, water.begin(), [sea_level](float ground) {
        return ground <= sea_level ? WaterSample{relief::sea, sea_level} : WaterSample{relief::dry, no_water};
    });
    return water;
}

}  // namespace tafoni::planet
