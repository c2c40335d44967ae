#include "relief/bends.h"

#include "core/math.h"
#include "relief/find_nodes.h"
#include "relief/river_course.h"

#include <algorithm>

namespace tafoni::relief {
namespace {

/// A river wanders until its half-width is this many cells of the level that is being made.
constexpr float max_wandering_half_width = 0.11F;
/// The most that it wanders at one level, in cells of the level above.
constexpr float max_wander = 0.3F;

/// How far the point moves across the river, in cells of the level above.
float sideways_move(const LevelParams& level, const LandGrid& parent, int node, const RiverCourse& course,
                    const Random& random) {
    const float half_width = level.rivers.half_width(parent.area[node]) / level.cell;
    // A fourth difference, which is 0 on a circle. Wide rivers are smoothed over a longer arc.
    const float arc = half_width < 4 * max_wandering_half_width ? 1 : 1.5F;
    const float smoothing = (4 * course.sag(arc) - course.sag(2 * arc)) / 8;
    if (half_width >= max_wandering_half_width) return smoothing;
    // Wandering is about the cell's middle, and keeps clear of its edges, where a point would be stuck.
    const float middle =
        course.across(glm::vec2((cell_start(level) + 1 - static_cast<float>(block_parity(level))) / 2));
    const auto chance =
        static_cast<float>(random.uniform(parent.region.x_of(node), parent.region.z_of(node)));
    return smoothing + middle / 2 + max_wander * (2 * chance - 1);
}

}  // namespace

void bend_rivers(const LevelParams& level, const LandGrid& parent, ControlPoints& points) {
    if (!has_bends(level)) return;
    const Random random = level.random.fork("meanders");
    const float first = cell_start(level);
    for (const int node : find_channels(parent, level.rivers.min_area)) {
        if ((parent.role[node] & pinned) != 0) continue;
        const RiverCourse course(parent, node);
        const glm::vec2 moved = parent.channel_offset(node) +
                                course.normal() * sideways_move(level, parent, node, course, random);
        const auto place = [&](float& coordinate, float offset) {
            const float bent =
                std::clamp(static_cast<float>(block_parity(level)) + 2 * offset, first, first + 2);
            coordinate = math::mix(coordinate, bent, std::min(level.meanders, 1.0F));
            return coordinate >= first + 1 ? 1 : 0;
        };
        points.child[node] =
            static_cast<std::uint8_t>(place(points.x[node], moved.x) + 2 * place(points.z[node], moved.y));
    }
}

}  // namespace tafoni::relief
