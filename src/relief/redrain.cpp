#include "relief/redrain.h"

#include "core/parallel_sort.h"
#include "core/progress.h"
#include "relief/breach.h"
#include "relief/dice.h"
#include "relief/flood.h"
#include "relief/large_fields.h"
#include "relief/pins.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

namespace tafoni::relief {
namespace {

/// A hollow whose breach is not found among so many nodes becomes a lake.
constexpr std::size_t longest_search = 3000;
constexpr std::size_t pits_per_report = 512;

struct Inlet {
    int node;
    /// The surface of the rim node that flows into it.
    float ceiling;
};

class Redrainer {
public:
    Redrainer(const Level& level, Remodelling& remodelling, Land& land, const Context& context)
        : context_(context),
          level_(level),
          plan_(remodelling),
          heights_(remodelling.heights),
          land_(land),
          inner_(land.region.grown(-rim_width)),
          places_(filled(land.region, wall, context)) {}

    void settle_water(const Context& context) {
        survey_rim();
        empty_lakes();
        mark_sea();
        breach_pits(progress_share(context, 0.05, 0.2));
        flood_ = flood(land_, heights_, places_, plan_.sea_level, progress_share(context, 0.2, 0.8));
        if (free_inlets()) {
            flood_.reset();
            flood_ = flood(land_, heights_, places_, plan_.sea_level, progress_share(context, 0.8, 1));
        }
        write_surface();
        drown_level_pins();
    }

    void route_water(const Context& context) {
        choose_receivers();
        flood_.reset();
        gather_rain(context);
        for (const Region& band : bands_of(land_.region)) {
            throw_if_stopped(context);
            post_guards(land_, band);
        }
    }

private:
    template <class Visit>
    void for_each_in(const Region& part, const Visit& visit) const {
        for_each_node(part, [&](std::int64_t x, std::int64_t z) { visit(land_.region.index(x, z)); });
    }

    /// On all threads.
    template <class Visit>
    void for_each_inner(const Visit& visit) const {
        for_each_band(context_, inner_, [&](const Region& band) { for_each_in(band, visit); });
    }

    /// In order.
    template <class Predicate>
    [[nodiscard]] std::vector<int> nodes_where(const Region& part, const Predicate& holds) const {
        const auto find_in = [&](const Region& band) {
            std::vector<int> found;
            for_each_in(band, [&](int node) {
                if (holds(node)) found.push_back(node);
            });
            return found;
        };
        std::vector<int> nodes;
        for (const std::vector<int>& found : map_bands(context_, part, find_in))
            nodes.insert(nodes.end(), found.begin(), found.end());
        return nodes;
    }

    /// How many nodes lie between this one and the region's edge.
    [[nodiscard]] int depth(int node) const {
        const int x = node % land_.region.width;
        const int z = node / land_.region.width;
        return std::min({x, z, land_.region.width - 1 - x, land_.region.height - 1 - z});
    }

    [[nodiscard]] bool escapes(int node) const {
        for (; depth(node) > 0 && depth(node) < rim_width; node = land_.receiver_of(node)) {
            if (is_standing(land_.water[node])) return true;
            if (land_.receiver[node] == nowhere) return false;
        }
        return depth(node) == 0;
    }

    void survey_rim() {
        for_each_inner([&](int node) { places_[node] = inland; });
        for (const int node : nodes_where(land_.region, [&](int each) { return places_[each] != inland; })) {
            heights_[node] = land_.surface[node];
            plan_.floors[node] = never;
            if (depth(node) != rim_width - 1) continue;
            if (escapes(node)) places_[node] = outlet;
            if (places_[land_.receiver_of(node)] == inland && places_[node] == wall)
                inlets_.push_back({land_.receiver_of(node), land_.surface[node]});
        }
        for (const auto& [node, ceiling] : inlets_) heights_[node] = std::min(heights_[node], ceiling);
    }

    /// Lets the flood find each lake's level anew, unless the lake reaches the rim and must keep it.
    void empty_lakes() {
        Field<std::uint8_t> anchored = filled<std::uint8_t>(land_.region, 0, context_);
        std::vector<int> front = nodes_where(
            land_.region, [&](int node) { return places_[node] == outlet && land_.water[node] == lake; });
        while (!front.empty()) {
            throw_if_stopped(context_);
            const int node = front.back();
            front.pop_back();
            for (int direction = 0; direction < land_.neighbourhood.count; ++direction) {
                const int next = node + land_.offset(direction);
                if (places_[next] == inland && land_.water[next] == lake &&
                    std::exchange(anchored[next], 1) == 0)
                    front.push_back(next);
                if (places_[next] == inland) hold_back(next, land_.surface[node]);
            }
        }
        for_each_inner([&](int node) {
            if (land_.water[node] == lake && anchored[node] == 0)
                heights_[node] = std::min(heights_[node], land_.ground[node]);
        });
    }

    /// Keeps a node in or beside a lake from draining it, unless the node is the user's or the lake's own
    /// outlet.
    void hold_back(int node, float level) {
        if (plan_.floors[node] != no_floor || (land_.water[node] == dry && (land_.role[node] & channel) != 0))
            return;
        heights_[node] = std::max(heights_[node], level);
        plan_.floors[node] = level;
    }

    void mark_sea() {
        for_each_inner([&](int node) {
            if (heights_[node] <= plan_.sea_level) places_[node] = outlet;
        });
    }

    [[nodiscard]] float surface_of(int node) const { return std::max(heights_[node], plan_.sea_level); }

    /// Of the nodes of a flat, few count as pits.
    [[nodiscard]] bool is_pit(int node) const {
        if (places_[node] != inland || land_.water[node] != dry) return false;
        for (int direction = 0; direction < land_.neighbourhood.count; ++direction) {
            const int next = node + land_.offset(direction);
            if (places_[next] != wall && std::pair(heights_[next], next) < std::pair(heights_[node], node))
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
        Breacher breacher(level_, land_, plan_.floors, heights_, context);
        ProgressMeter meter(context, draining, static_cast<double>(pits.size()), pits_per_report);
        const auto ground = [&](int node) { return places_[node] == wall ? never : surface_of(node); };
        for (const auto& [height, node] : pits) {
            meter.advance();
            if (heights_[node] == height && is_pit(node)) breacher.breach(node, ground, longest_search);
        }
    }

    /// Breaches from each inlet that the flood would make flow uphill, however far. Returns whether there
    /// were any.
    bool free_inlets() {
        std::optional<Breacher> breacher;
        bool any = false;
        for (const auto& [node, ceiling] : inlets_) {
            if (places_[node] != inland || flood_->levels[node] <= ceiling) continue;
            throw_if_stopped(context_);
            if (!breacher) breacher.emplace(level_, land_, plan_.floors, heights_, context_);
            // The inlet may lie in a hollow, which can stay a lake up to the ceiling.
            const float bed = std::exchange(heights_[node], ceiling);
            any |= breacher->breach(
                node, [&](int next) { return flood_->levels[next]; }, places_.size());
            heights_[node] = bed;
        }
        return any;
    }

    void write_surface() {
        for_each_inner([&](int node) {
            const bool was_lake = land_.water[node] == lake;
            if (heights_[node] != land_.surface[node]) {
                land_.ground[node] = heights_[node];
                land_.water[node] = dry;
                land_.shift_x[node] = land_.shift_z[node] = 0;
            }
            land_.surface[node] = flood_->levels[node] == never ? heights_[node] : flood_->levels[node];
            if (places_[node] == outlet) {
                land_.water[node] = sea;
            } else if (land_.surface[node] > heights_[node] && land_.water[node] == dry) {
                land_.water[node] = was_lake ? lake : plan_.hollows;
            }
        });
    }

    /// A pinned node that is exactly level with the lake around it would stand out as an islet.
    void drown_level_pins() {
        const auto is_awash = [&](int node) {
            if ((land_.role[node] & pinned) == 0 || land_.water[node] != dry) return false;
            int level_with = 0;
            for (int direction = 0; direction < land_.neighbourhood.count; ++direction) {
                const int next = node + land_.offset(direction);
                level_with += land_.water[next] == lake && land_.surface[next] == land_.surface[node] ? 1 : 0;
            }
            return 2 * level_with >= land_.neighbourhood.count;
        };
        for (const int node : nodes_where(inner_, is_awash)) land_.water[node] = lake;
    }

    void choose_receivers() {
        for_each_band(context_, inner_, [&](const Region& band) {
            const Field<float> dice = roll_dice(level_.random.fork("diagonals"), band);
            for_each_node(band, [&](std::int64_t x, std::int64_t z) {
                choose_receiver(land_.region.index(x, z), 1.5F + 0.5F * dice[band.index(x, z)]);
            });
        });
    }

    /// Keeps the old receiver where that is still lower, else takes the steepest, else follows the flood.
    void choose_receiver(int node, float diagonal_run) {
        const int old = land_.receiver_of(node);
        const bool untouched = (land_.role[node] & channel) != 0 && plan_.floors[node] == no_floor;
        if (untouched && places_[old] != wall && land_.surface[old] < land_.surface[node]) return;
        land_.receiver[node] = flood_->spills[node];
        if (places_[node] == outlet) return;
        float steepest = 0;
        for (int direction = 0; direction < land_.neighbourhood.count; ++direction) {
            const int next = node + land_.offset(direction);
            const float run = direction < land_.neighbourhood.straight ? 1 : diagonal_run;
            const float slope = (land_.surface[node] - land_.surface[next]) / run;
            if (places_[next] == wall || slope <= steepest) continue;
            steepest = slope;
            land_.receiver[node] = static_cast<Direction>(direction);
        }
    }

    /// Only walls and outlets can be in the rim, which saves the rest a division.
    [[nodiscard]] bool is_shallower(int node, int limit) const {
        return places_[node] != inland && depth(node) < limit;
    }

    /// Visits each node after all that drain into it. Sums of rain depend on this order, so it is serial.
    template <class Visit>
    void go_downstream(const Context& context, const Visit& visit) const {
        const auto next_of = [&](int node) { return is_shallower(node, 1) ? node : land_.receiver_of(node); };
        Field<std::uint8_t> waiting = filled<std::uint8_t>(land_.region, 1, context);
        ProgressMeter meter(context, draining, 2.0 * waiting.size());
        for (int node = 0; node < waiting.size(); ++node) {
            meter.advance();
            if (const int next = next_of(node); next != node) ++waiting[next];
        }
        for (int source = 0; source < waiting.size(); ++source) {
            for (int node = source; --waiting[node] == 0;) {
                meter.advance();
                const int next = next_of(node);
                visit(node, next);
                if (next == node) break;
                node = next;
            }
        }
    }

    void gather_rain(const Context& context) {
        const float node_area = level_.cell * level_.cell;
        Field<float> inflows = filled(land_.region, 0.0F, context);
        go_downstream(context, [&](int node, int next) {
            float area = inflows[node] + node_area;
            const bool on_rim = is_shallower(node, rim_width);
            if (on_rim)
                area =
                    (land_.role[node] & channel) != 0 ? land_.area[node] : std::max(area, land_.area[node]);
            land_.area[node] = area;
            if (next != node) inflows[next] += area;

            const bool amid_water = is_standing(land_.water[node]) && is_standing(land_.water[next]);
            // However little it drains, a lake needs its way out kept open.
            const bool is_outlet = is_standing(land_.water[node]) && !amid_water;
            if (is_outlet) inflows[next] += channel_nodes * node_area;
            const bool carries =
                !amid_water && next != node && (is_outlet || area > (channel_nodes - 0.5F) * node_area);
            land_.role[node] =
                (on_rim ? land_.role[node] : land_.role[node] & pinned) | (carries ? channel : hillside);
        });
    }

    /// Each step that reports progress is given its own share.
    const Context& context_;
    const Level& level_;
    Remodelling& plan_;
    Field<float>& heights_;
    Land& land_;
    Region inner_;
    Field<Place> places_;
    std::optional<Flood> flood_;
    std::vector<Inlet> inlets_;
};

}  // namespace

void replace(Land& land, Remodelling& plan, int node, float height, float floor) {
    land.ground[node] = land.surface[node] = plan.heights[node] = height;
    plan.floors[node] = floor;
    land.water[node] = dry;
    land.firmness[node] = 1;
    land.shift_x[node] = land.shift_z[node] = 0;
}

void redrain(const Level& level, Remodelling remodelling, Land& land, const Context& context) {
    constexpr double settling_share = 0.75;
    Redrainer redrainer(level, remodelling, land, context);
    redrainer.settle_water(progress_share(context, 0, settling_share));
    redrainer.route_water(progress_share(context, settling_share, 1));
}

void settle_water(const Level& level, Remodelling remodelling, Land& land, const Context& context) {
    Redrainer(level, remodelling, land, context).settle_water(context);
}

}  // namespace tafoni::relief
