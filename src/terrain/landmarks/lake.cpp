// A lake with the user's level and outline: a bed, a shore all round, and a dam wherever the land is lower.
#include "asset/bands.h"
#include "asset/bilinear.h"
#include "core/noise.h"
#include "geometry/outlines.h"
#include "terrain/landmarks/kinds.h"

namespace tafoni::terrain {
namespace {

/// The shore rises this many metres, over this many, before the bank behind it begins.
constexpr double shore_rise = 0.5;
constexpr double shore_width = 6;
constexpr double lake_cut_slope = 0.6;
constexpr double lake_dam_slope = 0.25;
constexpr double lake_bed_slope = 0.16;
/// The share of the margin over which another lake in the same basin is filled in.
constexpr double reclaimed_share = 0.7;
/// A lake with no level of its own lies above this share of the ground along its outline.
constexpr double dammed_share = 0.2;
/// By the sea, it lies at least this many metres higher, so that it drains.
constexpr double lagoon_rise = 1;

/// The diameter of a circle that is as large.
double equivalent_diameter(const Footprint& outline) {
    return std::max(2 * std::sqrt(std::abs(signed_area(outline.points())) / math::pi), 1.0);
}

double widest_lake_margin(const Landmark& lake) {
    return lake.margin.value_or(std::ceil(60 + 0.8 * equivalent_diameter(Footprint::outline_of(lake))));
}

/// The range of the ground or water along a lake's outline, and the lake's level. Throws if it is out at sea.
std::pair<Range, double> survey_rim(const Landmark& lake, const Footprint& outline,
                                    const BaseGround& base_ground) {
    BaseGroundProbe probe(base_ground, equivalent_diameter(outline) / 32);
    std::vector<float> rim;
    std::vector<float> sea;
    for (const glm::dvec2& point :
         evenly_spaced(outline.points(), arc_lengths(outline.points()).back() / 128)) {
        const Spot spot = probe.at(point);
        rim.push_back(spot.visible_height());
        if (spot.water.kind == relief::sea) sea.push_back(spot.water.surface);
    }
    if (2 * sea.size() > rim.size())
        throw PlanningError({"lies in the sea", outline.points().front(), "Move most of it onto land."});
    std::ranges::sort(rim);
    const double natural = rim[static_cast<std::size_t>(dammed_share * static_cast<double>(rim.size()))];
    return {{rim.front(), rim.back()},
            lake.height.value_or(sea.empty() ? natural : std::max(natural, sea.front() + lagoon_rise))};
}

/// Bays depend on a lake's place and size alone, so that no other control moves them.
Random bays_of(const Footprint& outline, const BaseGround& base_ground) {
    const glm::dvec3 place = base_ground.chart().point(outline.points().front());
    return Random(Seed("bays")).fork("place", std::llround(place.x + 7 * place.y + 61 * place.z));
}

class Lake final : public Form {
public:
    Lake(const Landmark& lake, const BaseGround& base_ground)
        : outline_(Footprint::outline_of(lake).indexed(widest_lake_margin(lake))),
          diameter_(equivalent_diameter(outline_)),
          bays_(bays_of(outline_, base_ground)) {
        const auto [rim, level] = survey_rim(lake, outline_, base_ground);
        level_ = level;
        const double wanted =
            40 + std::max(0.4 * diameter_, 3 * std::max(rim.high - level_, level_ - rim.low));
        plan_ = {.margin = lake.margin.value_or(std::ceil(std::min(wanted, widest_lake_margin(lake)))),
                 .outflow = Outflow{std::nullopt, level_, std::clamp(diameter_ / 60, 2.0, 12.0)},
                 .height = level_};
        plan_.areas = {grown(outline_.bounds(), plan_.margin)};
        // An ellipse is only a size, whereas points are drawn with care.
        wobble_ = std::min((lake.points.empty() ? 0.12 : 0.02) * diameter_, plan_.margin / 4);
        find_rival_water(base_ground);
    }

    void shape(std::span<Spot> spots, const Sampling& /*sampling*/) const override {
        const EdgeDistance from_shore = edge_distance(plan_.margin);
        for (Spot& spot : spots) {
            if (!contains(plan_.areas.front(), spot.position)) continue;
            const double distance = from_shore(spot.position);
            distance <= 0 ? dig_bed(spot, -distance) : build_shore(spot, distance);
        }
    }

    [[nodiscard]] EdgeDistance edge_distance(double /*reach*/) const override {
        return [this, from_outline = outline_.edge_distance()](const glm::dvec2& position) {
            const glm::dvec2 phase = (position - outline_.points().front()) / (0.42 * diameter_) + 0.37;
            const double distance = from_outline(position);
            const double weight = math::smoothstep(std::max(3.9 * wobble_, 1e-9), 0.0, std::abs(distance));
            if (weight == 0) return distance;
            return distance +
                   weight * wobble_ *
                       std::clamp(1.6 * fractal_noise(bays_, phase.x, phase.y, 4, 0.42), -1.0, 1.0);
        };
    }

private:
    /// Maps the natural lakes or sea that stand as high as this lake or higher, and so must be kept out.
    void find_rival_water(const BaseGround& base_ground) {
        rival_nodes_ = base_ground.nodes_over(plan_.areas.front(), (diameter_ + 2 * plan_.margin) / 48);
        const Grid<Spot> spots = base_ground.read(rival_nodes_);
        rivals_ = Grid<float>(spots.width(), spots.height(), 0);
        rival_level_ = level_;
        const EdgeDistance from_outline = outline_.edge_distance();
        for_each_node(region_of(spots), [&](std::int64_t x, std::int64_t z) {
            const Spot& spot = spots(static_cast<int>(x), static_cast<int>(z));
            if (!relief::is_standing(spot.water.kind) || spot.water.surface < level_ - 4 * shore_rise) return;
            const double distance = from_outline(spot.position);
            if (distance > reclaimed_share * plan_.margin - rival_nodes_.spacing && distance < plan_.margin)
                rival_level_ = std::max<double>(rival_level_, spot.water.surface);
            for_each_node(overlap(Region{x, z, 1, 1}.grown(1), region_of(spots)),
                          [&](std::int64_t i, std::int64_t j) {
                              rivals_(static_cast<int>(i), static_cast<int>(j)) = 1;
                          });
        });
    }

    void dig_bed(Spot& spot, double from_shore) const {
        const double deepest = std::clamp(diameter_ / 25, 1.0, 60.0);
        const double depth = lake_bed_slope * from_shore;
        const double bed = level_ - depth * deepest / (depth + deepest);
        // Deeper ground stays away from the shore, and in another lake that this one joins.
        const double kept =
            std::exchange(spot.is_lake_bed, true) ? 1 : math::smoothstep(0.0, diameter_ / 4, from_shore);
        spot.regrade(math::mix(bed, std::min<double>(bed, spot.height), kept), 1);
        spot.cover_with_soil(1);
        spot.flood(relief::lake, level_);
    }

    void build_shore(Spot& spot, double distance) const {
        if (distance >= plan_.margin || spot.is_lake_bed) return;
        const double shore = std::min(shore_width, plan_.margin / 3);
        // The shore of a higher lake is spared whole, or a deep cut would breach it.
        if (distance > 2 * shore) spot.hold = std::min(3 * spot.hold, 1.0F);
        const double crest = level_ + shore_rise * std::min(distance / shore, 1.0);
        double ground = spot.height;
        // The bed of a rival becomes a plain, which rises to keep out what is left of it.
        const double reclaimed_end = reclaimed_share * plan_.margin;
        const double rivalry =
            bilinear(rivals_, (spot.position - rival_nodes_.origin) / rival_nodes_.spacing);
        const double plain = level_ + shore_rise +
                             (rival_level_ - level_) * math::smoothstep(0.0, reclaimed_end, distance) +
                             0.02 * distance;
        if (ground < plain)
            ground =
                math::mix(ground, plain, rivalry * math::smoothstep(plan_.margin, reclaimed_end, distance));
        const bool is_drained = distance < reclaimed_end && spot.water.surface >= level_ - 4 * shore_rise &&
                                relief::is_standing(spot.water.kind);
        if (is_drained || (distance < shore && spot.water.kind != relief::river)) spot.drain();
        const bool is_past_bank =
            distance > 4 * shore && lake_dam_slope * (distance - 4 * shore) / 2 > std::abs(ground - crest);
        if (is_past_bank) return spot.excavate(ground, 0);
        const double unevenness = bank_unevenness(spot.position);
        const Bank bank = {ground > crest ? lake_cut_slope : lake_dam_slope, plan_.margin - shore,
                           unevenness};
        const double height = bank.height(crest, ground, distance - shore);
        spot.excavate(height, std::abs(height - crest) / distance,
                      math::smoothstep(2 * shore, shore, distance));
        const auto beach =
            static_cast<float>(math::smoothstep(0.6 * shore * unevenness * unevenness, 0.0, distance));
        spot.water.sediment = std::max(spot.water.sediment, beach);
        spot.water.firmness *= static_cast<float>(math::smoothstep(shore / 2, 2 * shore, distance));
    }

    Footprint outline_;
    double diameter_;
    Random bays_;
    double level_;
    double wobble_;  ///< The farthest that the shore strays from the outline.
    Window rival_nodes_;
    Grid<float> rivals_;      ///< 1 at the nodes in or beside rival water.
    double rival_level_ = 0;  ///< The highest that stays, beyond the reclaimed ground.
};

}  // namespace

Rectangle lake_bounds(const Landmark& lake) {
    return grown(Footprint::outline_of(lake).bounds(), widest_lake_margin(lake));
}

SharedForm plan_lake(const Landmark& lake, const BaseGround& base_ground) {
    return std::make_shared<Lake>(lake, base_ground);
}

}  // namespace tafoni::terrain
