#include "terrain/landmarks/hill_shapes.h"

#include "asset/bilinear.h"
#include "core/noise.h"
#include "core/work.h"
#include "terrain/guide.h"

namespace tafoni::terrain {
namespace {

/// A hill with no height has this one, as a share of its breadth.
constexpr double usual_hill_steepness = 0.2;
/// Valleys are carved afresh below this share of its breadth.
constexpr double hill_guide_share = 0.55;
/// Its streams are short, so they must cut faster than a range's do.
constexpr double hill_erosion = 2.2;
/// Soil creeps faster than valleys finer than this many metres can form.
constexpr double least_valley_cell = 12;
/// The cells across a hill, and the most along its grid.
constexpr Range raise_cells = {14, 40};
constexpr double volcano_cells = 64;
constexpr double most_hill_cells = 160;
/// As shares of a volcano's radius and of its height.
constexpr double crater_radius = 0.11;
constexpr double crater_depth = 0.16;

/// From 0 at a hill's foot to 1 at its top, by the share of the way in: a concave foot, and even flanks.
double raise_profile(double inward) {
    constexpr double foot = 0.45;
    const double above = std::max(inward - 0.05, 0.0) / 0.95;
    return (1 + foot) * above * above / (above + foot);
}

/// The same for a volcano's cone, which steepens up to its crater.
double volcano_profile(double inward) {
    const double flank = std::clamp(inward / (1 - crater_radius), 0.0, 1.0);
    return flank * flank * (0.75 + 0.25 * flank * flank);
}

class HillShaper {
public:
    HillShaper(const Landmark& hill, double skirt, const BaseGround& base_ground, const TerrainParams& style)
        : hill_(hill),
          style_(style),
          random_(Random(style.seed).fork("hills", static_cast<std::int64_t>(hill_breadth(hill)))),
          breadth_(hill_breadth(hill)),
          height_(hill.height.value_or(usual_hill_steepness * breadth_)),
          is_volcano_(hill.kind == LandmarkKind::volcano) {
        const Footprint footprint = hill_footprint(hill);
        const Rectangle area = grown(footprint.bounds(), skirt + breadth_ / 8);
        const double raise_cell =
            std::clamp(least_valley_cell, breadth_ / raise_cells.high, breadth_ / raise_cells.low);
        const double cell = std::max(is_volcano_ ? breadth_ / volcano_cells : raise_cell,
                                     math::distance(area.low, area.high) / most_hill_cells);
        nodes_ = base_ground.nodes_over(area, 1.4 * cell);
        spots_ = base_ground.read(nodes_);
        inward_ = per_node([&](const Spot& spot) {
            // Spurs and bays break up the outline, and die away towards the top.
            const double even = std::clamp(
                (0.6 * skirt - footprint.distance(spot.position)) / (breadth_ / 2 + 0.6 * skirt), -1.0, 1.0);
            const glm::dvec2 phase = (spot.position - footprint.points().front()) / (0.35 * breadth_) + 0.3;
            const double spurs = fractal_noise(random_, phase.x, phase.y, 3, 0.6) * (is_volcano_ ? 0.1 : 0.6);
            return std::max(even + spurs * (1 - even) * std::clamp(3 * even, 0.0, 1.0), 0.0);
        });
    }

    [[nodiscard]] HillShape shape() const {
        const Grid<float> cone = carved_cone();
        const auto height = [&](const Spot& spot) {
            return is_volcano_ ? volcano_height(spot, at(cone, spot))
                               : spot.height +
                                     height_ * raise_profile(at(cone, spot) *
                                                             math::smoothstep(0.0F, 0.2F, at(inward_, spot)));
        };
        return {nodes_, per_node(height), per_node([&](const Spot& spot) {
                    return math::smoothstep(0.02F, 0.25F, at(inward_, spot));
                })};
    }

private:
    [[nodiscard]] float at(const Grid<float>& grid, const Spot& spot) const {
        return grid.data()[&spot - spots_.data()];
    }

    template <class ValueOf>
    [[nodiscard]] Grid<float> per_node(const ValueOf& value_of) const {
        Grid<float> grid(nodes_.width, nodes_.height);
        std::ranges::transform(spots_, grid.begin(),
                               [&](const Spot& spot) { return static_cast<float>(value_of(spot)); });
        return grid;
    }

    [[nodiscard]] double volcano_height(const Spot& spot, double carved) const {
        const double inward = at(inward_, spot);
        const double wear = 0.6 * math::smoothstep(0.0, 0.2, inward) * math::smoothstep(0.9, 0.6, inward);
        // Lava buries the land that was there.
        const double base = bilinear(spots_, (hill_.at - nodes_.origin) / nodes_.spacing, &Spot::height);
        const double cone = height_ * volcano_profile(math::mix(inward, carved, wear) -
                                                      barrancos(spot.position - hill_.at, inward));
        return spot.height + std::max((base - spot.height) * math::smoothstep(0.0, 0.8, inward) + cone, 0.0) -
               crater(spot);
    }

    /// The depth of the ravines that run straight down a volcano, as a share of the way in.
    [[nodiscard]] double barrancos(const glm::dvec2& offset, double inward) const {
        const glm::dvec2 ray = offset / std::max(math::length(offset), 1e-9);
        const auto ravines = [&](double frequency) {
            const glm::dvec2 phase = ray * frequency + 0.5 * inward;
            return std::max(1 - 3 * std::abs(gradient_noise(random_, phase.x, phase.y)), 0.0);
        };
        return std::min(style_.erosion, 1.5) * math::smoothstep(0.1, 0.5, inward) *
               math::smoothstep(0.95, 0.7, inward) * (0.06 * ravines(2.1) + 0.03 * ravines(4.3));
    }

    /// The depth of a volcano's crater, and of the breach in its rim through which that drains.
    [[nodiscard]] double crater(const Spot& spot) const {
        if (!is_volcano_) return 0;
        const double across = (1 - at(inward_, spot)) / crater_radius;
        const double bearing = 2 * math::pi * random_.uniform(0);
        const glm::dvec2 offset = spot.position - hill_.at;
        const double facing = math::dot(offset, glm::dvec2(math::cos(bearing), math::sin(bearing))) /
                              std::max(math::length(offset), 1e-9);
        const double breach = (0.15 * (1 + facing) + 0.45 * math::smoothstep(0.6, 1.0, facing)) *
                              math::smoothstep(3.0, 1.0, across);
        return height_ * crater_depth * std::max(1 - across * across, breach);
    }

    /// `inward_` with valleys in it, again from 0 to 1. Any profile that rises with it keeps their drainage.
    [[nodiscard]] Grid<float> carved_cone() const {
        if (style_.method != TerrainMethod::eroded) return inward_;
        TerrainParams params = style_;
        const Grid<float> cone =
            per_node([&](const Spot& spot) { return std::abs(height_) * at(inward_, spot); });
        params.elevation.value =
            std::make_shared<const Heightfield>(Heightfield{cone, {.spacing = nodes_.spacing}});
        params.guide = std::max(hill_guide_share * breadth_, 3 * nodes_.spacing);
        params.erosion *= hill_erosion;
        params.sea_level = 0;
        const Grid<float> carved = carved_guide(params, nodes_.spacing, alone({})).heights;
        const float top = std::max(std::ranges::max(carved), 1e-6F);
        return per_node([&](const Spot& spot) { return std::max(at(carved, spot) / top, 0.0F); });
    }

    const Landmark& hill_;
    const TerrainParams& style_;
    Random random_;
    double breadth_;
    double height_;
    bool is_volcano_;
    Window nodes_;
    Grid<Spot> spots_;
    Grid<float> inward_;  ///< The share of the way from the hill's foot to its top.
};

}  // namespace

Footprint hill_footprint(const Landmark& hill) {
    if (!hill.points.empty()) return Footprint::around(hill.points, hill_breadth(hill) / 2);
    // A hill that is longer one way has a ridge along that.
    const LandmarkAxes axes(hill);
    const glm::dvec2 end = (glm::dvec2(hill.size.width, hill.size.height) - hill_breadth(hill)) / 2.0;
    return Footprint::around({axes.position(-end), axes.position(end)}, hill_breadth(hill) / 2);
}

double hill_breadth(const Landmark& hill) {
    return std::min(hill.size.width, hill.size.height);
}

HillShape hill_shape(const Landmark& hill, double skirt, const BaseGround& base_ground,
                     const TerrainParams& style) {
    return HillShaper(hill, skirt, base_ground, style).shape();
}

}  // namespace tafoni::terrain
