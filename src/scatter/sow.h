// Endless filling. Each cell of a rank draws hashed candidates, and drops those that touch a kept one of an
// earlier rank. Of the rest it keeps those that touch none of higher priority, kept or not. So what happens
// at a place depends only on what is drawn within a few diameters, and any area can be sown alone.
#pragma once

#include "core/work.h"
#include "scatter/ranks.h"
#include "scatter/space.h"

#include <algorithm>
#include <utility>

namespace tafoni::scatter {

/// Searches reach this many times as far as they must, so that neither rounding nor a sphere's curve hides a
/// neighbour.
inline constexpr double search_slack = 1.001;

struct Candidate {
    /// Its priority too.
    std::int64_t id;
    const Rank* rank;
    ChartPlace place;
    glm::dvec3 position;
    double radius;

    /// Its own random numbers, from 0 to under 1. Those below 0 are taken.
    [[nodiscard]] double trait(int which) const { return rank->random.uniform(which, id); }
};

/// Where candidates may lie: everywhere, unless overridden. One thread uses it at a time.
class Rules {
public:
    virtual ~Rules() = default;

    /// True only if nothing in the cell is welcome.
    virtual bool shuns(const Rank& /*rank*/, const Cell& /*cell*/) { return false; }
    /// The share of the law's count that is wanted there.
    virtual double welcome(const Candidate& /*candidate*/) { return 1; }
};

/// Those that are kept, with their centres in the area.
std::vector<Candidate> sow(const Space& space, std::span<const Rank> ranks, const Area& area, Rules& rules);

/// Throws an Error of kind `bad_value` unless a query can ask for them.
void check_sizes(const Range& sizes);

/// Parts of the area that are each a short task. Throws an Error of kind `bad_value` if they are too many.
std::vector<Area> plots_of(const Space& space, std::span<const Rank> ranks, const Area& area);

/// Joins what `harvest(plot)` gives for each plot, largest first. A `Thing` has an id and a transform.
template <class Thing, class Harvest>
std::vector<Thing> gather(std::span<const Area> plots, const Context& context, const Harvest& harvest) {
    constexpr std::size_t plots_per_report = 64;
    std::vector<std::vector<Thing>> parts(plots.size());
    std::size_t count = 0;
    for (std::size_t first = 0; first < plots.size(); first += plots_per_report) {
        const std::size_t batch = std::min(plots_per_report, plots.size() - first);
        if (first > 0)
            report_progress(context, "scattering",
                            static_cast<double>(first) / static_cast<double>(plots.size()));
        parallel_for(context, batch, [&](std::size_t i) { parts[first + i] = harvest(plots[first + i]); });
        for (std::size_t i = 0; i < batch; ++i) count += parts[first + i].size();
        require_memory(context, 3.0 * sizeof(Thing) * static_cast<double>(count),
                       "Scattering this many, which a larger smallest size would cure,");
    }
    std::vector<Thing> things;
    things.reserve(count);
    for (std::vector<Thing>& part : parts)
        std::ranges::move(std::exchange(part, {}), std::back_inserter(things));
    std::ranges::sort(things, [](const Thing& a, const Thing& b) {
        return a.transform.scale != b.transform.scale ? a.transform.scale > b.transform.scale : a.id < b.id;
    });
    return things;
}

}  // namespace tafoni::scatter
