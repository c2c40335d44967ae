#include "terrain/landmarks/drainage.h"

#include "geometry/outlines.h"
#include "terrain/landmarks/spills.h"

namespace tafoni::terrain {
namespace {

/// An area's grid has from this many cells across its diagonal to twice as many, but none under a metre.
constexpr double site_cells = 220;
/// The metres between the nodes of a line's grids, at most, and the widest spacing that shows their silt.
constexpr double line_site_spacing = 2;
constexpr double widest_silted_spacing = 12;
/// Channels fade out over this many metres at the margin's edge.
constexpr double margin_fade = 2;
constexpr double widest_runnel = 4;
constexpr double runnel_depth = 0.2;

using NodeIndex = glm::vec<2, std::int64_t>;

/// The steepest way down from a node. It steps over the small pits of ground that has been resampled.
std::optional<NodeIndex> way_down(BaseGroundProbe& probe, const NodeIndex& from) {
    constexpr int widest_pit = 8;
    const Spot& here = probe.node(from.x, from.y);
    std::pair<double, std::optional<NodeIndex>> steepest = {0, std::nullopt};
    for (int reach = 1; reach <= widest_pit && !steepest.second; reach *= 2) {
        for_each_node(Region{from.x, from.y, 1, 1}.grown(reach), [&](std::int64_t x, std::int64_t z) {
            const Spot& next = probe.node(x, z);
            const double run = std::max(math::distance(here.position, next.position), 1e-9);
            if (const double slope = (here.height - next.visible_height()) / run; slope > steepest.first)
                steepest = {slope, NodeIndex(x, z)};
        });
    }
    return steepest.second;
}

}  // namespace

Drainage::Drainage(SharedForm form, const BaseGround& base_ground, bool land_drains)
    : form_(std::move(form)), areas_(form_->plan().areas) {
    form_->plan().is_line ? drain_line(base_ground, land_drains) : drain_area(base_ground, land_drains);
}

void Drainage::drain_area(const BaseGround& base_ground, bool land_drains) {
    const FormPlan& plan = form_->plan();
    const Rectangle& area = plan.areas.front();
    DrainageGrid grid(base_ground, *form_, area,
                      std::max(math::distance(area.low, area.high) / site_cells, 1.99));
    check_for_spills(grid);
    divert_streams(base_ground.streams(grid.nodes), grid, diversions_);
    if (const auto end = plan.outflow ? lead_out(*plan.outflow, grid, diversions_) : std::nullopt)
        run_on(*end, base_ground);
    if (!land_drains) return;
    open_dry_valleys(grid, diversions_);
    hollows_.emplace_back([hollows = Hollows(grid, Ponds::allowed)](std::nullptr_t) { return hollows; });
}

void Drainage::drain_line(const BaseGround& base_ground, bool land_drains) {
    const FormPlan& plan = form_->plan();
    const double spacing = std::max(line_site_spacing, (plan.margin + plan.spline.front().width) / 40);
    if (plan.outflow) {
        const glm::dvec2 source = *plan.outflow->source;
        DrainageGrid grid(base_ground, *form_, grown({source, source}, plan.margin + plan.outflow->width),
                          spacing);
        if (const auto end = lead_out(*plan.outflow, grid, diversions_)) run_on(*end, base_ground);
    }
    if (!land_drains) return;
    for (const Rectangle& area : plan.areas) {
        hollows_.emplace_back([this, base_ground, area, spacing](std::nullptr_t) {
            DrainageGrid grid(base_ground, *form_, area, spacing);
            dig(grid.spots, {grid.nodes.spacing, true});
            return Hollows(grid, Ponds::none);
        });
    }
}

void Drainage::run_on(const RiverPoint& start, const BaseGround& base_ground) {
    BaseGroundProbe probe(base_ground, widest_runnel);
    Line line = {from_above(start.position)};
    std::vector<double> levels = {start.position.y};
    NodeIndex at = glm::floor(line.front() / probe.spacing() + 0.5);
    while (!probe.node(at.x, at.y).is_wet() &&
           math::distance(line.front(), line.back()) < 0.95 * longest_runnel) {
        const std::optional<NodeIndex> next = way_down(probe, at);
        if (!next) break;
        at = *next;
        line.push_back(probe.node(at.x, at.y).position);
        levels.push_back(std::min<double>(levels.back(), probe.node(at.x, at.y).visible_height()));
    }
    if (line.size() < 2) return;
    line = smoothed(line, 2);
    std::vector<Station> stations;
    stations.reserve(line.size());
    for (std::size_t i = 0; i < line.size(); ++i)
        stations.push_back({line[i], levels[i], std::min<double>(start.width, widest_runnel) / 2});
    runnel_.emplace(std::move(stations), 0);
}

void Drainage::shape(std::span<Spot> spots, const Sampling& sampling) const {
    dig(spots, sampling);
    if (!hollows_.empty() && (!form_->plan().is_line || sampling.spacing <= widest_silted_spacing)) {
        const auto share_at = margin_shares();
        Loop positions(spots.size());
        std::ranges::transform(spots, positions.begin(), &Spot::position);
        for (const std::size_t area : areas_.overlapping(bounds_of({&positions, 1})))
            hollows_[area](nullptr).shape(spots, share_at);
    }
}

void Drainage::dig(std::span<Spot> spots, const Sampling& sampling) const {
    for (const Corridor& stretch : diversions_.abandoned) dry_up(stretch, spots, sampling.spacing);
    for (const Channel& channel : diversions_.channels) {
        within_margin(spots, channel.corridor().bounds(),
                      [&](std::span<Spot> part) { channel.shape(part, sampling); });
    }
}

std::function<double(const glm::dvec2&)> Drainage::margin_shares() const {
    const double room = form_->plan().room();
    return [room, from_edge = form_->edge_distance(room)](const glm::dvec2& position) {
        return math::smoothstep(0.0, margin_fade, room - from_edge(position));
    };
}

void Drainage::within_margin(std::span<Spot> spots, const Rectangle& area,
                             const std::function<void(std::span<Spot>)>& change) const {
    std::vector<Spot*> originals;
    std::vector<Spot> changed;
    for (Spot& spot : spots) {
        if (!contains(area, spot.position) || spot.is_paved) continue;
        originals.push_back(&spot);
        changed.push_back(spot);
    }
    if (changed.empty()) return;
    change(changed);
    const auto share_at = margin_shares();
    for (std::size_t i = 0; i < changed.size(); ++i) {
        Spot& spot = *originals[i];
        const float before = spot.height;
        const bool has_moved = changed[i].height != before || changed[i].hold != spot.hold;
        const double weight = has_moved ? share_at(spot.position) : 1;
        if (weight == 0) continue;
        spot = changed[i];
        if (weight == 1) continue;
        spot.height = math::mix(before, spot.height, static_cast<float>(weight));
        if (spot.is_wet()) spot.water.surface = std::max(spot.water.surface, spot.height);
    }
}

void Drainage::wet_runnel(std::span<Spot> spots, const Sampling& sampling) const {
    if (!runnel_ || !sampling.has_water) return;
    const double spacing = sampling.spacing;
    Corridor::Cursor cursor(*runnel_, spacing);
    for (Spot& spot : spots) {
        const std::optional<Corridor::Foot> foot =
            spot.is_wet() || spot.is_paved ? std::nullopt : cursor.foot(spot.position);
        if (!foot) continue;
        const double across =
            foot->distance / std::max(foot->station.half_width, least_stream_samples / 2 * spacing);
        if (across >= 1) continue;
        spot.flood(relief::river, spot.height + runnel_depth * (1 - across * across));
        if (const double samples = 2 * foot->station.half_width / spacing; samples < least_stream_samples)
            spot.water.narrow_river_width = static_cast<float>(std::min(samples, 1.0));
    }
}

std::vector<Reach> Drainage::streams() const {
    std::vector<Reach> streams;
    for (const Channel& channel : diversions_.channels) {
        if (channel.flow() == Flow::water) streams.push_back(channel.course());
    }
    if (!runnel_) return streams;
    Reach& runnel = streams.emplace_back();
    for (const Station& station : runnel_->stations())
        runnel.push_back(river_point(station.position, station.height, 2 * station.half_width));
    return streams;
}

std::vector<Reach> Drainage::undiverted(std::span<const Reach> reaches, const Chart& theirs, const Chart& own,
                                        double spacing) const {
    const auto still_flows = [&](const RiverPoint& from, const RiverPoint& to) {
        return std::ranges::none_of(diversions_.abandoned, [&](const Corridor& stretch) {
            const glm::dvec2 middle =
                own.position(theirs.point(from_above(from.position + to.position) / 2.0));
            Corridor::Cursor cursor(stretch, spacing);
            return is_alongside(cursor, stretch, middle);
        });
    };
    std::vector<Reach> kept;
    for (const Reach& reach : reaches) add_kept_runs(reach, still_flows, kept);
    return kept;
}

bool Drainage::has_water_near(const glm::dvec2& position, double radius) const {
    const auto is_near = [&](const Corridor& corridor) {
        return contains(grown(corridor.bounds(), radius), position) &&
               Corridor::Cursor(corridor, radius).foot(position);
    };
    return (runnel_ && is_near(*runnel_)) ||
           std::ranges::any_of(diversions_.channels, [&](const Channel& channel) {
               return channel.flow() == Flow::water && is_near(channel.corridor());
           });
}

std::vector<Rectangle> Drainage::runnel_areas() const {
    return runnel_ ? runnel_->stretches(longest_runnel / 8) : std::vector<Rectangle>();
}

}  // namespace tafoni::terrain
