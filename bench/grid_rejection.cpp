#include "grid_rejection.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

namespace tafoni::bench {
namespace {

/// The grid is rebuilt whenever the count doubles, with this times sqrt(count) cells along each side. It was
/// the fastest of the values from 0.1 to 1.6.
constexpr double cells_per_sqrt_count = 0.5;

struct Circle {
    glm::dvec2 centre;
    double radius;
};

/// Each cell lists the circles, or their periodic images, that a new circle centred in it could touch,
/// largest first.
class CircleGrid {
public:
    explicit CircleGrid(int side) : side_(side), cells_(static_cast<std::size_t>(side) * side) {}

    /// Adds the circle to the cells within `max_radius` of it, so no later circle may have a larger radius.
    void add(const Circle& circle, double max_radius) {
        const double range = circle.radius + max_radius;
        const glm::ivec2 low = glm::floor((circle.centre - range) * static_cast<double>(side_));
        const glm::ivec2 high = glm::floor((circle.centre + range) * static_cast<double>(side_));
        for (int z = low.y; z <= high.y; ++z) {
            for (int x = low.x; x <= high.x; ++x) {
                const glm::dvec2 corner = glm::dvec2(x, z) / static_cast<double>(side_);
                if (glm::distance(circle.centre, glm::clamp(circle.centre, corner, corner + 1.0 / side_)) >
                    range)
                    continue;
                cells_[(z + side_) % side_ * side_ + (x + side_) % side_].push_back(
                    {circle.centre - glm::floor(corner), circle.radius});
            }
        }
    }

    [[nodiscard]] bool hits(const Circle& circle) const {
        const glm::ivec2 cell = circle.centre * static_cast<double>(side_);
        return std::ranges::any_of(cells_[cell.y * side_ + cell.x], [&](const Circle& other) {
            const glm::dvec2 offset = other.centre - circle.centre;
            return glm::dot(offset, offset) < (other.radius + circle.radius) * (other.radius + circle.radius);
        });
    }

private:
    int side_;
    std::vector<std::vector<Circle>> cells_;
};

}  // namespace

double fill_by_grid_rejection(const FillPlan& plan) {
    const FillSummary summary = plan.summary();
    const Random random(1);
    std::vector<Circle> circles;
    CircleGrid grid(1);
    std::int64_t trials = 0;
    for (std::int64_t i = 0; i < summary.count; ++i) {
        const auto index = static_cast<double>(i);
        Circle circle = {
            {0, 0}, summary.sizes.high / 2 * std::pow(1 + index / plan.first_index(), -plan.exponent() / 2)};
        if (std::has_single_bit(circles.size())) {
            grid = CircleGrid(static_cast<int>(cells_per_sqrt_count * std::sqrt(index)) + 1);
            for (const Circle& earlier : circles) grid.add(earlier, circle.radius);
        }
        do {
            const std::uint64_t bits = random.bits(trials++);
            circle.centre = glm::dvec2(bits >> 32, bits & 0xffffffff) * 0x1p-32;
        } while (grid.hits(circle));
        grid.add(circles.emplace_back(circle), circle.radius);
    }
    return static_cast<double>(trials);
}

}  // namespace tafoni::bench
