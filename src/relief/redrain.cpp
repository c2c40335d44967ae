#include "relief/redrain.h"

#include "core/parallel_sort.h"
#include "core/progress.h"
#include "relief/breach.h"
#include "relief/large_fields.h"
#include "relief/pins.h"
#include "relief/priority_flood.h"
#include "relief/white_noise.h"

#include <algorithm>
#include <cassert>
#include <optional>
#include <utility>
#include <vector>

// The steps:
//   1. Freeze the rim. Its nodes become outlets where their water leaves the region, and otherwise walls.
//   2. Empty the lakes that do not touch the rim, and breach each pit that has a cheap way out.
//   3. Fill the remaining depressions by priority-flood, which gives the lakes their levels.
//   4. If a lake now blocks a river that enters from the rim, breach it and flood again.
//   5. Choose receivers by steepest descent, and accumulate drainage areas downstream.

namespace tafoni::relief {
namespace {

/// A depression becomes a lake if no breach is found among this many nodes.
constexpr std::size_t max_breach_search = 3000;
constexpr std::size_t pits_per_report = 512;

/// An inner node that a river enters from the rim.
struct RimInlet {
    int node;
    /// The surface height of the rim node that flows into the inlet. The inlet must stay no higher.
    float ceiling;
};

class Redrainer {
public:
    Redrainer(const LevelParams& level, HeightEdit& edit, LandGrid& land, const Context& context)
        : context_(context),
          level_(level),
          edit_(edit),
          heights_(edit.heights),
          land_(land),
          inner_(land.region.grown(-rim_width)),
          kinds_(filled(land.region, wall, context)) {}

    /// Breaches or fills every depression, and writes the land's ground, surface and water.
    void settle_water(const Context& context) {
        classify_rim();
        empty_lakes();
        mark_sea();
        breach_pits(progress_range(context, 0.05, 0.2));
        flood_ = priority_flood(land_, heights_, kinds_, edit_.sea_level, progress_range(context, 0.2, 0.8));
        if (breach_blocked_inlets()) {
            flood_.reset();
            flood_ =
                priority_flood(land_, heights_, kinds_, edit_.sea_level, progress_range(context, 0.8, 1));
        }
        write_surface();
        flood_pins_at_lake_level();
    }

    /// Recomputes receivers, drainage areas and roles from the new surface.
    void route_water(const Context& context) {
        choose_receivers();
        flood_.reset();
        accumulate_area(context);
        for (const Region& band : bands_of(land_.region)) {
            throw_if_stopped(context);
            mark_pin_drains(land_, band);
        }
    }

private:
    template <class Visit>
    void for_each_in(const Region& part, const Visit& visit) const {
        for_each_node(part, [&](std::int64_t x, std::int64_t z) { visit(land_.region.index(x, z)); });
    }

    /// Visits the nodes inside the rim, on all threads.
    template <class Visit>
    void for_each_inner(const Visit& visit) const {
        for_each_band(context_, inner_, [&](const Region& band) { for_each_in(band, visit); });
    }

    /// The nodes of `part` that match, in ascending order.
    template <class Predicate>
    [[nodiscard]] std::vector<int> nodes_where(const Region& part, const Predicate& matches) const {
        const auto find_in = [&](const Region& band) {
            std::vector<int> found;
            for_each_in(band, [&](int node) {
                if (matches(node)) found.push_back(node);
            });
            return found;
        };
        std::vector<int> nodes;
        for (const std::vector<int>& found : map_bands(context_, part, find_in))
            nodes.insert(nodes.end(), found.begin(), found.end());
        return nodes;
    }

    /// How many nodes lie between this one and the region's edge.
    [[nodiscard]] int edge_distance(int node) const {
        const int x = node % land_.region.width;
        const int z = node / land_.region.width;
        return std::min({x, z, land_.region.width - 1 - x, land_.region.height - 1 - z});
    }

    /// Whether water from a rim node reaches standing water or the region's edge without leaving the rim.
    [[nodiscard]] bool escapes(int node) const {
        for (; edge_distance(node) > 0 && edge_distance(node) < rim_width; node = land_.receiver_of(node)) {
            if (is_standing(land_.water[node])) return true;
            if (land_.receiver[node] == nowhere) return false;
        }
        return edge_distance(node) == 0;
    }

    /// Freezes the rim, and finds the inlets. Nodes of the rim's innermost ring become outlets of the flood
    /// if their water escapes. The rest of the rim stays a wall.
    void classify_rim() {
        for_each_inner([&](int node) { kinds_[node] = inland; });
        for (const int node : nodes_where(land_.region, [&](int each) { return kinds_[each] != inland; })) {
            heights_[node] = land_.surface[node];
            edit_.floors[node] = unreached;
            if (edge_distance(node) != rim_width - 1) continue;
            if (escapes(node)) kinds_[node] = outlet;
            if (kinds_[land_.receiver_of(node)] == inland && kinds_[node] == wall)
                inlets_.push_back({land_.receiver_of(node), land_.surface[node]});
        }
        for (const auto& [node, ceiling] : inlets_) heights_[node] = std::min(heights_[node], ceiling);
    }

    /// Lowers each lake to its bed, so that the flood finds its level anew. A lake that touches the rim
    /// continues outside the region, so it must keep its level and is protected instead.
    void empty_lakes() {
        // A flood fill from the rim marks the lakes that touch it as anchored.
        NodeField<std::uint8_t> anchored = filled<std::uint8_t>(land_.region, 0, context_);
        std::vector<int> front = nodes_where(
            land_.region, [&](int node) { return kinds_[node] == outlet && land_.water[node] == lake; });
        while (!front.empty()) {
            throw_if_stopped(context_);
            const int node = front.back();
            front.pop_back();
            for (int direction = 0; direction < land_.neighbourhood.count; ++direction) {
                const int next = node + land_.offset(direction);
                if (kinds_[next] == inland && land_.water[next] == lake &&
                    std::exchange(anchored[next], 1) == 0)
                    front.push_back(next);
                if (kinds_[next] == inland) protect_lake(next, land_.surface[node]);
            }
        }
        for_each_inner([&](int node) {
            if (land_.water[node] == lake && anchored[node] == 0)
                heights_[node] = std::min(heights_[node], land_.ground[node]);
        });
    }

    /// Raises a node in or beside a lake to the lake's level and forbids cutting it lower, so that the lake
    /// cannot leak there. DEM nodes and dry channel nodes, such as the lake's outlet, are left alone.
    void protect_lake(int node, float level) {
        if (edit_.floors[node] != no_floor || (land_.water[node] == dry && (land_.role[node] & channel) != 0))
            return;
        heights_[node] = std::max(heights_[node], level);
        edit_.floors[node] = level;
    }

    void mark_sea() {
        for_each_inner([&](int node) {
            if (heights_[node] <= edit_.sea_level) kinds_[node] = outlet;
        });
    }

    [[nodiscard]] float surface_of(int node) const { return std::max(heights_[node], edit_.sea_level); }

    /// Whether the node is dry, with no lower neighbour. Ties are broken by index, so that few nodes of a
    /// flat count as pits.
    [[nodiscard]] bool is_pit(int node) const {
        if (kinds_[node] != inland || land_.water[node] != dry) return false;
        for (int direction = 0; direction < land_.neighbourhood.count; ++direction) {
            const int next = node + land_.offset(direction);
            if (kinds_[next] != wall && std::pair(heights_[next], next) < std::pair(heights_[node], node))
                return false;
        }
        return true;
    }

    void breach_pits(const Context& context) {
        std::vector<std::pair<float, int>> pits;
        for (const int node : nodes_where(inner_, [&](int each) { return is_pit(each); }))
            pits.emplace_back(heights_[node], node);
        // Lowest first, so that higher pits can share the cuts.
        parallel_sort(context, std::span(pits));
        Breacher breacher(level_, land_, edit_.floors, heights_, context);
        ProgressMeter meter(context, draining_stage, static_cast<double>(pits.size()), pits_per_report);
        const auto ground = [&](int node) { return kinds_[node] == wall ? unreached : surface_of(node); };
        for (const auto& [height, node] : pits) {
            meter.advance();
            if (heights_[node] == height && is_pit(node)) breacher.breach(node, ground, max_breach_search);
        }
    }

    /// Breaches from each inlet that the flood has submerged above its ceiling, since its river would have to
    /// flow uphill. The search has no distance limit. Returns whether anything was cut.
    bool breach_blocked_inlets() {
        std::optional<Breacher> breacher;
        bool has_cut = false;
        for (const auto& [node, ceiling] : inlets_) {
            if (kinds_[node] != inland || flood_->levels[node] <= ceiling) continue;
            throw_if_stopped(context_);
            if (!breacher) breacher.emplace(level_, land_, edit_.floors, heights_, context_);
            // The inlet may lie in a depression, which can stay a lake up to the ceiling.
            const float bed = std::exchange(heights_[node], ceiling);
            has_cut |= breacher->breach(
                node, [&](int next) { return flood_->levels[next]; }, kinds_.size());
            heights_[node] = bed;
        }
        return has_cut;
    }

    /// Copies the breached heights and the flood's water levels into the land.
    void write_surface() {
        for_each_inner([&](int node) {
            const bool was_lake = land_.water[node] == lake;
            if (heights_[node] != land_.surface[node]) {
                land_.ground[node] = heights_[node];
                land_.water[node] = dry;
                land_.shift_x[node] = land_.shift_z[node] = 0;
            }
            land_.surface[node] = flood_->levels[node] == unreached ? heights_[node] : flood_->levels[node];
            if (kinds_[node] == outlet) {
                land_.water[node] = sea;
            } else if (land_.surface[node] > heights_[node] && land_.water[node] == dry) {
                land_.water[node] = was_lake ? lake : edit_.depression_water;
            }
        });
    }

    /// Floods each pinned node (a DEM sample) that is exactly level with the lake around it, and would stand
    /// out as an islet.
    void flood_pins_at_lake_level() {
        const auto is_awash = [&](int node) {
            if ((land_.role[node] & pinned) == 0 || land_.water[node] != dry) return false;
            int level_lake_neighbours = 0;
            for (int direction = 0; direction < land_.neighbourhood.count; ++direction) {
                const int next = node + land_.offset(direction);
                level_lake_neighbours +=
                    land_.water[next] == lake && land_.surface[next] == land_.surface[node] ? 1 : 0;
            }
            return 2 * level_lake_neighbours >= land_.neighbourhood.count;
        };
        for (const int node : nodes_where(inner_, is_awash)) land_.water[node] = lake;
    }

    void choose_receivers() {
        for_each_band(context_, inner_, [&](const Region& band) {
            const NodeField<float> noise = white_noise(level_.random.fork("diagonals"), band);
            for_each_node(band, [&](std::int64_t x, std::int64_t z) {
                choose_receiver(land_.region.index(x, z), 1.5F + 0.5F * noise[band.index(x, z)]);
            });
        });
    }

    /// A generated channel keeps its old receiver if that is still lower. Any other node takes its steepest
    /// descent, or on a flat the flood's spill direction. `diagonal_run` is a diagonal's length, randomised
    /// from 1 to 2 (Rho8).
    void choose_receiver(int node, float diagonal_run) {
        const int old_receiver = land_.receiver_of(node);
        const bool is_generated_channel = (land_.role[node] & channel) != 0 && edit_.floors[node] == no_floor;
        if (is_generated_channel && kinds_[old_receiver] != wall &&
            land_.surface[old_receiver] < land_.surface[node])
            return;
        land_.receiver[node] = flood_->spills[node];
        if (kinds_[node] == outlet) return;
        float steepest = 0;
        for (int direction = 0; direction < land_.neighbourhood.count; ++direction) {
            const int next = node + land_.offset(direction);
            const float run = direction < land_.neighbourhood.straight ? 1 : diagonal_run;
            const float slope = (land_.surface[node] - land_.surface[next]) / run;
            if (kinds_[next] == wall || slope <= steepest) continue;
            steepest = slope;
            land_.receiver[node] = static_cast<Direction>(direction);
        }
    }

    /// Whether the node is within `limit` of the edge, for a limit within the rim. Inland nodes are never in
    /// the rim, so testing that first saves a division.
    [[nodiscard]] bool is_near_edge(int node, int limit) const {
        return kinds_[node] != inland && edge_distance(node) < limit;
    }

    /// Calls `visit(node, receiver)` for each node after all its donors (the nodes that drain into it).
    /// Floating-point sums of area depend on this order, so it is serial.
    template <class Visit>
    void for_each_upstream_first(const Context& context, const Visit& visit) const {
        const auto next_of = [&](int node) { return is_near_edge(node, 1) ? node : land_.receiver_of(node); };
        // Each count starts at 1, which the scan below takes off, so that a node is visited exactly once.
        NodeField<std::uint8_t> pending_donors = filled<std::uint8_t>(land_.region, 1, context);
        ProgressMeter meter(context, draining_stage, 2.0 * pending_donors.size());
        for (int node = 0; node < pending_donors.size(); ++node) {
            meter.advance();
            if (const int next = next_of(node); next != node) ++pending_donors[next];
        }
        for (int source = 0; source < pending_donors.size(); ++source) {
            for (int node = source; --pending_donors[node] == 0;) {
                meter.advance();
                const int next = next_of(node);
                visit(node, next);
                if (next == node) break;
                node = next;
            }
        }
    }

    /// Accumulates drainage areas, and flags the channels.
    void accumulate_area(const Context& context) {
        const float node_area = level_.cell * level_.cell;
        NodeField<float> inflows = filled(land_.region, 0.0F, context);
        for_each_upstream_first(context, [&](int node, int next) {
            float area = inflows[node] + node_area;
            // The rim's old areas include land outside the region, so they are never reduced.
            const bool on_rim = is_near_edge(node, rim_width);
            if (on_rim)
                area =
                    (land_.role[node] & channel) != 0 ? land_.area[node] : std::max(area, land_.area[node]);
            land_.area[node] = area;
            if (next != node) inflows[next] += area;

            const bool amid_water = is_standing(land_.water[node]) && is_standing(land_.water[next]);
            // However little it drains, a lake needs a channel to keep its outlet open.
            const bool is_outlet = is_standing(land_.water[node]) && !amid_water;
            if (is_outlet) inflows[next] += channel_nodes * node_area;
            const bool is_channel =
                !amid_water && next != node && (is_outlet || area > (channel_nodes - 0.5F) * node_area);
            land_.role[node] =
                (on_rim ? land_.role[node] : land_.role[node] & pinned) | (is_channel ? channel : hillslope);
        });
    }

    /// Only for cancelling and threads. Steps that report progress are passed a context of their own.
    const Context& context_;
    const LevelParams& level_;
    HeightEdit& edit_;
    NodeField<float>& heights_;
    LandGrid& land_;
    Region inner_;  ///< The region without its rim.
    NodeField<FloodNodeKind> kinds_;
    std::optional<FloodResult> flood_;
    std::vector<RimInlet> inlets_;
};

}  // namespace

void replace_node(LandGrid& land, HeightEdit& edit, int node, float height, float floor) {
    land.ground[node] = land.surface[node] = edit.heights[node] = height;
    edit.floors[node] = floor;
    land.water[node] = dry;
    land.firmness[node] = 1;
    land.sediment[node] = 0;
    land.shift_x[node] = land.shift_z[node] = 0;
}

void redrain(const LevelParams& level, HeightEdit edit, LandGrid& land, const Context& context) {
    assert(edit.heights.region() == land.region && edit.floors.region() == land.region);
    constexpr double settling_fraction = 0.75;
    Redrainer redrainer(level, edit, land, context);
    redrainer.settle_water(progress_range(context, 0, settling_fraction));
    redrainer.route_water(progress_range(context, settling_fraction, 1));
}

void settle_water(const LevelParams& level, HeightEdit edit, LandGrid& land, const Context& context) {
    Redrainer(level, edit, land, context).settle_water(context);
}

}  // namespace tafoni::relief
