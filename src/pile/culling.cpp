#include "pile/culling.h"

#include "core/random_stream.h"
#include "core/vector_math.h"
#include "core/work.h"

#include <algorithm>

namespace tafoni::pile {
namespace {

/// A rock that is culled shows, very probably, less than 1% of itself, averaged over all views.
constexpr int visibility_rays = 512;
constexpr std::size_t rocks_per_culling_report = 4096;

struct OutwardRay {
    glm::dvec3 origin;
    glm::dvec3 direction;
};

/// A ray from a random point of the rock, with a cosine distribution about the way out from its centroid.
OutwardRay random_ray_from(const TracedRock& rock, RandomStream& rng) {
    const glm::dvec3 outwards = rng.direction();
    const double distance = rock.shape->planes.clip_line(glm::vec3(0), outwards).y * rock.radius;
    return {rock.position + outwards * distance, rng.tilted(outwards, 0.99)};
}

/// How far a ray from `start`, in the world, goes before it is `margin` clear of the region. Nothing if it
/// meets the ground first.
std::optional<double> distance_to_open(const RegionSolid& region, const glm::dvec3& start,
                                       const glm::dvec3& direction, double margin) {
    for (int step = 1;; ++step) {
        const double distance = step * margin / 2;
        const glm::dvec3 point = start + direction * distance;
        if (region.ground().exists() && region.ground().altitude_of(point) < 0) return std::nullopt;
        if (region.depth_at(point) < -margin || region.bounds().distance_to(point) > margin) return distance;
    }
}

}  // namespace

std::vector<std::uint32_t> visible_rocks(const RockTracer& tracer, const RegionSolid& region,
                                         const glm::dvec3& origin, const Context& context) {
    const std::span<const TracedRock> rocks = tracer.rocks();
    const double margin = std::ranges::max_element(rocks, {}, &TracedRock::radius)->radius;
    const auto is_visible = [&](std::uint32_t rock) {
        RandomStream rng(Random(0).fork("cull", rock));
        for (int i = 0; i < visibility_rays; ++i) {
            const auto [start, direction] = random_ray_from(rocks[rock], rng);
            // Most rays end on a neighbour, which is quicker to find than the way out.
            if (tracer.is_blocked(rock, start, direction, margin)) continue;
            const std::optional<double> reach = distance_to_open(region, origin + start, direction, margin);
            if (reach && !tracer.is_blocked(rock, start, direction, *reach)) return true;
        }
        return false;
    };
    std::vector<std::uint8_t> verdicts(rocks.size());
    parallel_stage(context, "culling", rocks.size(), rocks_per_culling_report,
                   [&](std::size_t rock) { verdicts[rock] = is_visible(rock) ? 1 : 0; });
    std::vector<std::uint32_t> visible;
    for (std::uint32_t rock = 0; rock < rocks.size(); ++rock) {
        if (verdicts[rock] != 0) visible.push_back(rock);
    }
    return visible;
}

}  // namespace tafoni::pile
