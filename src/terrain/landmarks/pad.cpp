// Pads, which are flat, and patches, which have a heightmap. Both are exact at any spacing.
#include "geometry/outlines.h"
#include "terrain/landmarks/kinds.h"

namespace tafoni::terrain {
namespace {

constexpr double default_pad_margin = 50;
/// A pad with no height of its own takes the ground's height, sampled at this spacing in metres.
constexpr double pad_spacing = 4;
/// Over water, such a pad stands this many metres above the surface.
constexpr float pad_freeboard = 2;
/// A natural one does so too with standing water this many metres away.
constexpr double pad_shore = 12;
/// Absorbs rounding: a position within this many metres of an edge, or this many cells of a node, counts as
/// on it.
constexpr double pad_tolerance = 1e-6;
/// Vegetation fades back in over this fraction of the margin.
constexpr double regrowth_fraction = 0.15;
/// A natural margin's slope, and the metres over which it rounds off the pad's edge.
constexpr double pad_bank_slope = 0.55;
constexpr double pad_edge_rounding = 2.5;

/// Interpolates bilinearly, so that a patch's flats and ramps stay as they were drawn.
double patch_height(const Heightfield& patch, const glm::dvec2& from_corner) {
    // Splits a distance along one axis into a node and the fraction of the way to the next.
    const auto split = [&](double metres, int count) {
        double cells = std::clamp(metres / patch.place.spacing, 0.0, count - 1.0);
        if (std::abs(cells - std::round(cells)) < pad_tolerance) cells = std::round(cells);
        const int node = std::min(static_cast<int>(cells), count - 2);
        return std::pair(node, cells - node);
    };
    const auto [x, fraction_x] = split(from_corner.x, patch.heights.width());
    const auto [z, fraction_z] = split(from_corner.y, patch.heights.height());
    return math::mix(math::mix<double>(patch.heights(x, z), patch.heights(x + 1, z), fraction_x),
                     math::mix<double>(patch.heights(x, z + 1), patch.heights(x + 1, z + 1), fraction_x),
                     fraction_z);
}

glm::dvec2 half_size_of(const Landmark& pad) {
    const Heightfield* patch = pad.patch.value.get();
    return (patch ? glm::dvec2(patch->heights.width() - 1, patch->heights.height() - 1) * patch->place.spacing
                  : glm::dvec2(pad.size.width, pad.size.height)) /
           2.0;
}

/// The ground's height at a rectangle's centre, or its mean at a polygon's corners.
double natural_pad_height(const Landmark& pad, const BaseGround& base_ground) {
    constexpr std::size_t most_corners = 16;
    const Line places = pad.points.empty() ? Line{pad.at} : pad.points;
    const std::size_t count = std::min(places.size(), most_corners);
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Spot spot = base_ground.read({places[i * places.size() / count], pad_spacing, 1, 1})(0, 0);
        sum += spot.is_wet() ? spot.water.surface + pad_freeboard : spot.height;
    }
    return sum / static_cast<double>(count);
}

class Pad final : public Form {
public:
    Pad(const Landmark& pad, const BaseGround& base_ground)
        : axes_(pad),
          half_size_(half_size_of(pad)),
          patch_(pad.patch.value),
          is_bare_(pad.bare && !patch_),
          is_natural_(pad.natural) {
        if (!pad.points.empty())
            polygon_ = Footprint::polygon(pad.points).indexed(pad.margin.value_or(default_pad_margin));
        height_ = pad.height ? *pad.height : patch_ ? 0 : natural_pad_height(pad, base_ground);
        if (is_natural_ && !pad.height && !patch_) rise_above_water(pad_bounds(pad), base_ground);
        plan_ = {
            .margin = pad.margin.value_or(default_pad_margin), .areas = {pad_bounds(pad)}, .height = height_};
    }

    void shape(std::span<Spot> spots, const Sampling& /*sampling*/) const override {
        for_each_within_margin(spots, [&](Spot& spot, double distance) {
            const double platform =
                height_ + (patch_ ? patch_height(*patch_, axes_.local(spot.position) + half_size_) : 0);
            spot.is_paved = spot.is_paved || distance <= 0;
            is_natural_ ? bank_up(spot, platform, distance) : blend_in(spot, platform, distance);
        });
    }

    void mark(std::span<CoverMark> marks, double /*spacing*/) const override {
        for_each_within_margin(marks, [&](CoverMark& mark, double distance) {
            if (is_natural_ && distance > 3 * regrowth_fraction * plan_.margin) return;
            // Plants come back along a ragged line.
            const double raggedness = is_natural_ ? bank_unevenness(mark.position) : 1;
            const double regrowth =
                distance > 0 ? math::smoothstep(
                                   0.0, regrowth_fraction * plan_.margin * raggedness * raggedness, distance)
                             : 0;
            mark.bareness = static_cast<float>(math::mix<double>(is_bare_ ? 1 : 0, mark.bareness, regrowth));
        });
    }

    [[nodiscard]] EdgeDistance edge_distance(double /*reach*/) const override {
        if (polygon_)
            return [from_edge = polygon_->edge_distance()](const glm::dvec2& position) {
                return from_edge(position) - pad_tolerance;
            };
        return [this](const glm::dvec2& position) {
            return math::length(glm::max(glm::abs(axes_.local(position)) - half_size_ - pad_tolerance, 0.0));
        };
    }

private:
    /// Lifts it above any lake or sea by its edge, whose bank it would otherwise cut.
    void rise_above_water(const Rectangle& area, const BaseGround& base_ground) {
        const Window nodes =
            base_ground.nodes_over(area, std::max(math::distance(area.low, area.high) / 48, pad_spacing));
        const EdgeDistance from_edge = edge_distance(INFINITY);
        for (const Spot& spot : base_ground.read(nodes)) {
            if (relief::is_standing(spot.water.kind) && from_edge(spot.position) < pad_shore + nodes.spacing)
                height_ = std::max<double>(height_, spot.water.surface + pad_freeboard);
        }
    }

    template <class Sample, class Visit>
    void for_each_within_margin(std::span<Sample> samples, const Visit& visit) const {
        const EdgeDistance from_edge = edge_distance(plan_.margin);
        for (Sample& sample : samples) {
            const double distance = from_edge(sample.position);
            if (distance <= 0 || distance < plan_.margin) visit(sample, distance);
        }
    }

    void bank_up(Spot& spot, double platform, double distance) const {
        if (distance <= 0) {
            spot.regrade(platform, 1);
            spot.cover_with_soil(1);
            return spot.drain();
        }
        const Bank bank = {pad_bank_slope * distance / (distance + pad_edge_rounding), plan_.margin,
                           bank_unevenness(spot.position)};
        const double height = bank.height(platform, spot.height, distance);
        spot.excavate(height, std::abs(height - platform) / distance,
                      0.9 * math::smoothstep(4.0, 0.0, distance));
    }

    void blend_in(Spot& spot, double platform, double distance) const {
        const double ground_weight = distance > 0 ? math::smoothstep(0.0, plan_.margin, distance) : 0;
        if (spot.blend == 0) spot.unblended = spot.height;
        spot.height = static_cast<float>(math::mix<double>(platform, spot.height, ground_weight));
        spot.blend = std::max(spot.blend, static_cast<float>(1 - ground_weight));
        if (distance <= 0) spot.hold = 1;
    }

    LandmarkAxes axes_;
    glm::dvec2 half_size_;
    std::optional<Footprint> polygon_;
    std::shared_ptr<const Heightfield> patch_;
    double height_;  ///< A pad's, or the offset added to a patch's heights.
    bool is_bare_;
    bool is_natural_;
};

}  // namespace

Rectangle pad_bounds(const Landmark& pad) {
    const LandmarkAxes axes(pad);
    const glm::dvec2 half = half_size_of(pad);
    const Loop corners = !pad.points.empty() ? pad.points
                                             : Loop{axes.position(half), axes.position({half.x, -half.y}),
                                                    axes.position(-half), axes.position({-half.x, half.y})};
    return grown(bounds_of({&corners, 1}), pad.margin.value_or(default_pad_margin) + 1);
}

SharedForm plan_pad(const Landmark& pad, const BaseGround& base_ground) {
    return std::make_shared<Pad>(pad, base_ground);
}

void settle_blend(Spot& spot) {
    const float blend = std::exchange(spot.blend, 0);
    if (blend == 0) return;
    // A river's surface sinks with the ground, whereas a lake only deepens.
    if (spot.water.kind == relief::river) spot.water.surface -= std::max(spot.unblended - spot.height, 0.0F);
    spot.cover_with_soil(blend);
    if (blend == 1 || !(spot.height <= spot.water.surface)) spot.drain();
}

}  // namespace tafoni::terrain
