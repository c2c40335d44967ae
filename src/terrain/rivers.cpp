// Joins the river segments within a window (the grid of samples that the user requests) into
// reaches, which break at sources and confluences. A segment runs from one node of the generator's grid to
// the neighbour that it drains to.
#include "terrain/rivers.h"

#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/outlines.h"
#include "platform/float_mode.h"
#include "terrain/world.h"

#include <algorithm>
#include <cmath>
#include <mutex>

namespace tafoni {
namespace {

using terrain::RiverSegment;

/// Rivers are sought this many metres beyond a window that their water may reach into.
constexpr double max_river_half_width = 60;

/// Whether the segment's water comes within a `cell` of the window.
bool wets_window(const RiverSegment& segment, const Window& window, double cell) {
    const glm::dvec2 from = from_above(segment.from) - window.origin;
    const glm::dvec2 size = glm::dvec2(window.width - 1, window.height - 1) * window.spacing;
    return math::distance(from, glm::clamp(from, glm::dvec2(0), size)) <= segment.width + cell;
}

void lay_on_water(RiverSegment& segment) {
    segment.from.y -= segment.clearances[0];
    segment.to.y -= segment.clearances[1];
}

std::vector<RiverSegment> find_river_segments(const Terrain::World& world, const Window& window,
                                              terrain::RiverSelection selection, const Context& context) {
    const int level = world.source->drained_level(world.lattice.level_for(window.spacing));
    const double cell = world.lattice.spacing(level);
    const bool is_by_water = selection == terrain::RiverSelection::water;
    const Region whole = terrain::nodes_within(window, cell)
                             .grown(is_by_water ? static_cast<int>(max_river_half_width / cell) + 2 : 0);
    const terrain::Reuse reuse = world.source->reuse(static_cast<double>(whole.width) * whole.height);
    std::mutex mutex;
    std::vector<RiverSegment> segments;
    if (whole.width < 1 || whole.height < 1) return segments;
    for_each_block(
        context, {whole.width, whole.height}, world.source->preferred_block_size(context),
        [&](const Block& block) {
            std::vector<RiverSegment> found = world.source->rivers(
                level, {whole.x + block.column, whole.z + block.row, block.width, block.height}, reuse);
            std::erase_if(found, [&](const RiverSegment& segment) {
                return is_by_water ? !wets_window(segment, window, cell)
                                   : !whole.contains(segment.end_node.x, segment.end_node.z);
            });
            if (is_by_water) std::ranges::for_each(found, lay_on_water);
            const std::lock_guard lock(mutex);
            segments.insert(segments.end(), found.begin(), found.end());
            // The polylines will take as much memory again.
            require_memory(context, 2.0 * sizeof(RiverSegment) * static_cast<double>(segments.size()),
                           "A map of this window's rivers");
        });
    return segments;
}

}  // namespace

Region terrain::nodes_within(const Window& window, double spacing) {
    const glm::dvec2 first = window.origin / spacing - length_tolerance;
    const glm::dvec2 last =
        (window.origin + glm::dvec2(window.width - 1, window.height - 1) * window.spacing) / spacing +
        length_tolerance;
    return {static_cast<std::int64_t>(std::ceil(first.x)), static_cast<std::int64_t>(std::ceil(first.y)),
            static_cast<int>(std::floor(last.x) - std::ceil(first.x)) + 1,
            static_cast<int>(std::floor(last.y) - std::ceil(first.y)) + 1};
}

std::vector<terrain::Reach> terrain::joined_reaches(std::vector<RiverSegment> segments) {
    std::ranges::sort(segments, {}, &RiverSegment::node);
    // The segment downstream, or null if there is none in the window.
    const auto next_of = [&](const RiverSegment& segment) -> const RiverSegment* {
        const auto next = std::ranges::lower_bound(segments, segment.next, {}, &RiverSegment::node);
        return next != segments.end() && next->node == segment.next ? &*next : nullptr;
    };
    // Count each segment's donors: the segments that flow into it.
    std::vector<std::uint8_t> donors(segments.size());
    for (const RiverSegment& segment : segments) {
        if (const RiverSegment* next = next_of(segment)) ++donors[next - segments.data()];
    }

    std::vector<Reach> reaches;
    // A reach starts at each source (no donors) and each confluence (several), and ends at the next.
    for (const RiverSegment& first : segments) {
        if (donors[&first - segments.data()] == 1) continue;
        Reach& reach = reaches.emplace_back(Reach{{first.from, first.area, first.width}});
        for (const RiverSegment* segment = &first; segment != nullptr;) {
            reach.push_back({.position = segment->to,
                             .area = segment->area,
                             .width = segment->width,
                             .has_bed = segment->has_bed});
            segment = next_of(*segment);
            if (segment && donors[segment - segments.data()] != 1) break;
        }
    }
    return reaches;
}

std::vector<terrain::Reach> terrain::river_reaches(const Terrain& terrain, const Window& window,
                                                   RiverSelection selection, const Context& context) {
    const StandardFloatMode mode;
    check_window(window);
    const double beyond = selection == RiverSelection::water ? max_river_half_width / 4 : 0;
    return terrain.world().landmarks.with_streams(
        joined_reaches(find_river_segments(terrain.world(), window, selection, context)),
        grown(bounds_of(window), beyond), window.spacing);
}

std::vector<terrain::Reach> terrain::dry_lines(const Terrain& terrain, const Window& window) {
    const StandardFloatMode mode;
    return terrain.world().landmarks.dry_lines(bounds_of(window), window.spacing);
}

LineSet river_lines(const Terrain& terrain, const Window& window, const Context& context) {
    LineSet rivers = {.attribute_names = {"area", "width"}, .map = terrain.world().map()};
    for (const terrain::Reach& reach :
         river_reaches(terrain, window, terrain::RiverSelection::centre_lines, context)) {
        Polyline& line = rivers.lines.emplace_back(Polyline{{}, {reach.back().area, reach.back().width}});
        for (const terrain::RiverPoint& point : reach) line.points.push_back(point.position);
    }
    return rivers;
}

}  // namespace tafoni
