// A `raise` or a `volcano`: a small eroded terrain of its own, blended into the land.
#include "asset/bilinear.h"
#include "geometry/outlines.h"
#include "terrain/landmarks/hill_shapes.h"
#include "terrain/landmarks/kinds.h"
#include "terrain/water_sampling.h"

namespace tafoni::terrain {
namespace {

/// The automatic margin, as a share of the hill's breadth.
constexpr double hill_margin_share = 0.2;
/// The hill's foot takes this share of the margin, and the rest is left for streams to go round it.
constexpr double hill_skirt_share = 0.6;

double hill_margin(const Landmark& hill) {
    return hill.margin.value_or(std::ceil(hill_margin_share * hill_breadth(hill)));
}

class Hill final : public Form {
public:
    Hill(const Landmark& hill, const BaseGround& base_ground, std::shared_ptr<const HillEroder> eroder)
        : footprint_(hill_footprint(hill).indexed(hill_margin(hill))), eroder_(std::move(eroder)) {
        plan_ = {.margin = hill_margin(hill), .areas = {hill_bounds(hill)}};
        HillShape shape = hill_shape(hill, std::min(hill_skirt_share * plan_.margin, hill_breadth(hill) / 6),
                                     base_ground, eroder_->style());
        nodes_ = shape.nodes;
        weights_ = std::move(shape.weights);
        dem_ = std::make_shared<const Heightfield>(
            Heightfield{std::move(shape.heights), {.spacing = nodes_.spacing}});
        if (hill.points.size() < 2) return;
        for (const glm::dvec2& point : evenly_spaced(hill.points, nodes_.spacing)) {
            plan_.spline.push_back(
                {on_ground(point, bilinear(dem_->heights, (point - nodes_.origin) / nodes_.spacing)), 0,
                 static_cast<float>(hill_breadth(hill))});
        }
    }

    void shape(std::span<Spot> spots, const Sampling& sampling) const override {
        const EdgeDistance from_edge = footprint_.edge_distance();
        std::vector<std::pair<Spot*, float>> covered;
        Loop positions;
        for (Spot& spot : spots) {
            const float weight = bilinear(weights_, (spot.position - nodes_.origin) / nodes_.spacing);
            const double room = weight > 0 ? plan_.margin - from_edge(spot.position) : 0;
            if (room <= 0) continue;
            covered.emplace_back(&spot, weight * math::smoothstep(0.0, nodes_.spacing / 2, room));
            positions.push_back(spot.position - nodes_.origin);
        }
        if (covered.empty()) return;
        const auto [window, eroded] = read_eroded(bounds_of({&positions, 1}), sampling);
        for (std::size_t i = 0; i < covered.size(); ++i) {
            const auto [spot, weight] = covered[i];
            const glm::dvec2 at = positions[i] / window.spacing - glm::round(window.origin / window.spacing);
            // What it adds to the natural ground, so that hills which overlap add up.
            spot->regrade(spot->height + weight * (bilinear(eroded.heights, at) - spot->natural));
            if (sampling.has_water) take_mantle(eroded.water, at, weight, *spot);
        }
    }

    [[nodiscard]] EdgeDistance edge_distance(double /*reach*/) const override {
        return footprint_.edge_distance();
    }

private:
    /// The hill's own terrain at the nodes round `area`.
    [[nodiscard]] std::pair<Window, GroundAndWater> read_eroded(const Rectangle& area,
                                                                const Sampling& sampling) const {
        const auto eroded = eroder_->eroded(dem_);
        const double cell = eroded->lattice.spacing(eroded->lattice.level_for(sampling.spacing));
        const glm::dvec2 first = glm::floor(area.low / cell);
        const glm::ivec2 count = glm::floor(area.high / cell) - first + 2.0;
        const Window window = {first * cell, cell, count.x, count.y};
        const LandmarkMap no_landmarks;
        const WindowSampler sampler(*eroded->source, eroded->lattice, no_landmarks, window);
        if (sampling.has_water) return {window, read_ground_and_water(sampler, {0, 0, count.x, count.y})};
        Grid<float> heights(count.x, count.y);
        sampler.read(0, 0, heights.view());
        return {window, GroundAndWater{std::move(heights)}};
    }

    static void take_mantle(const Grid<WaterSample>& water, const glm::dvec2& at, float weight, Spot& spot) {
        for (const auto member : {&WaterSample::firmness, &WaterSample::soil, &WaterSample::sediment})
            spot.water.*member = math::mix(spot.water.*member, bilinear(water, at, member), weight);
        const glm::ivec2 nearest = at + 0.5;
        if (weight > 0.5F && !spot.is_wet()) spot.water.area = water(nearest.x, nearest.y).area;
    }

    Footprint footprint_;
    std::shared_ptr<const HillEroder> eroder_;
    Window nodes_;
    Grid<float> weights_;
    std::shared_ptr<const Heightfield> dem_;
};

}  // namespace

Rectangle hill_bounds(const Landmark& hill) {
    return grown(hill_footprint(hill).bounds(), hill_margin(hill));
}

SharedForm plan_hill(const Landmark& hill, const BaseGround& base_ground,
                     std::shared_ptr<const HillEroder> eroder) {
    return std::make_shared<Hill>(hill, base_ground, std::move(eroder));
}

}  // namespace tafoni::terrain
