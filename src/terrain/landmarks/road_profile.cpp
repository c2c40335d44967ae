// A profile within a grade is a Lipschitz function. The least, the greatest and the mean of such functions
// are such functions too, so the profile is put together from envelopes.
#include "terrain/landmarks/road_profile.h"

#include "core/min_heap.h"
#include "geometry/rectangle_tree.h"
#include "terrain/landmarks/road_route.h"

#include <fmt/format.h>

namespace tafoni::terrain {
namespace {

using Profile = std::vector<double>;

/// The profile leaves some of the grade for the rounding of heights, and for the inside of bends.
constexpr double built_grade_share = 0.96;
/// The deviation in metres of the blurs that even out the ground, and that round the changes of grade.
constexpr double road_bed_blur = 9;
constexpr double vertical_curve_blur = 5;
/// The highest step in metres from a road to a pad or another road.
constexpr double highest_kerb = 0.5;

/// The most that the height may change between points of a road.
class GradeLimits {
public:
    GradeLimits(const Landmark& road, std::span<const Spot> bed) : links_(bed.size()) {
        const double grade = built_grade_share * road.grade;
        const double step = math::distance(bed[0].position, bed[1].position);
        // Its ends are level, so that roads which share one agree where they overlap.
        const auto landing = std::min(static_cast<std::size_t>(1.5 * road.width / step), bed.size() / 16);
        std::vector<Rectangle> points;
        for (std::size_t i = 0; i < bed.size(); ++i) {
            points.push_back({bed[i].position, bed[i].position});
            const bool is_level = i <= landing || i + landing >= bed.size();
            if (i > 0)
                link(i - 1, i, is_level ? 0 : grade * math::distance(bed[i - 1].position, bed[i].position));
        }
        // Where the road meets itself, it must do so at one height.
        const RectangleTree tree(points);
        for (std::size_t i = 0; i < bed.size(); ++i) {
            for (const std::size_t j : tree.overlapping(grown(points[i], road.width))) {
                const double apart = math::distance(bed[i].position, bed[j].position);
                if (j > i && apart<road.width&& static_cast<double>(j - i) * step> 2 * road.width + 2 * step)
                    link(i, j, grade * std::max(apart - step, 0.0) / 2);
            }
        }
    }

    /// The highest profile that is nowhere above `heights`.
    [[nodiscard]] Profile under(Profile heights) const {
        using Front = std::pair<double, std::size_t>;
        MinHeap<Front> front;
        for (std::size_t i = 0; i < heights.size(); ++i) front.emplace(heights[i], i);
        while (!front.empty()) {
            const auto [height, point] = front.top();
            front.pop();
            if (height > heights[point]) continue;
            for (const auto& [other, rise] : links_[point]) {
                if (height + rise < heights[other]) front.emplace(heights[other] = height + rise, other);
            }
        }
        return heights;
    }

    /// The lowest that is nowhere below.
    [[nodiscard]] Profile over(Profile heights) const { return negated(under(negated(std::move(heights)))); }

    [[nodiscard]] Profile balanced(const Profile& heights) const {
        Profile mean = under(heights);
        std::ranges::transform(mean, over(heights), mean.begin(),
                               [](double a, double b) { return (a + b) / 2; });
        return mean;
    }

private:
    static Profile negated(Profile heights) {
        std::ranges::transform(heights, heights.begin(), std::negate());
        return heights;
    }

    void link(std::size_t a, std::size_t b, double rise) {
        links_[a].emplace_back(b, rise);
        links_[b].emplace_back(a, rise);
    }

    std::vector<std::vector<std::pair<std::size_t, double>>> links_;
};

void check_earthworks(const Landmark& road, std::span<const Spot> bed, const Profile& heights) {
    // As a share of what is allowed at each point.
    Profile misses(bed.size());
    std::ranges::transform(bed, heights, misses.begin(), [](const Spot& spot, double height) {
        return std::abs(height - road_bed_height(spot)) /
               (spot.is_paved ? highest_kerb : deepest_road_earthworks);
    });
    const auto worst = std::ranges::max_element(misses) - misses.begin();
    if (misses[worst] <= 1) return;
    throw PlanningError({fmt::format("misses the ground by {:.1f} m at a grade of {}",
                                     std::abs(heights[worst] - road_bed_height(bed[worst])), road.grade),
                         bed[worst].position,
                         "Give it a steeper grade, or fewer points, so that it can wind."});
}

}  // namespace

Profile road_profile(const Landmark& road, std::span<const Spot> bed) {
    const GradeLimits limits(road, bed);
    const double step = math::distance(bed[0].position, bed[1].position);
    const auto blurred = [&](const Profile& heights, double deviation) {
        return smoothed(heights,
                        static_cast<int>(std::min(2 * deviation * deviation / (step * step), 200.0)));
    };
    Profile ground;
    Profile floors;
    Profile ceilings;
    for (const Spot& spot : bed) {
        ground.push_back(road_bed_height(spot));
        floors.push_back(spot.is_paved || spot.is_wet() ? ground.back() : -INFINITY);
        ceilings.push_back(spot.is_paved ? ground.back() : INFINITY);
    }
    floors = limits.over(floors);
    ceilings = limits.under(ceilings);
    Profile heights = limits.balanced(blurred(ground, road_bed_blur));
    // The ends come down to the ground, as far as the grade allows.
    for (const std::size_t end : {std::size_t{0}, bed.size() - 1}) {
        Profile pin(bed.size(), INFINITY);
        pin[end] = std::min(std::max(ground[end], floors[end]), ceilings[end]);
        std::ranges::transform(ceilings, limits.under(pin), ceilings.begin(), std::ranges::min);
        std::ranges::replace(pin, INFINITY, -INFINITY);
        std::ranges::transform(floors, limits.over(pin), floors.begin(), std::ranges::max);
    }
    for (const double deviation : {0.0, vertical_curve_blur}) {
        heights = limits.balanced(blurred(heights, deviation));
        for (std::size_t i = 0; i < bed.size(); ++i)
            heights[i] = std::min(std::max(heights[i], floors[i]), ceilings[i]);
    }
    check_earthworks(road, bed, heights);
    return heights;
}

}  // namespace tafoni::terrain
