#include "relief/fall_lines.h"

#include "core/math.h"

#include <cassert>
#include <cmath>
#include <utility>

namespace tafoni::relief {
namespace {

/// Gentler ground has no fall line.
constexpr float min_fall_slope = 0.01F;
/// The weight of the last step's direction in the next. Without it, lines would zigzag down valleys.
constexpr float fall_inertia = 0.5F;
/// A line ends where the cosine of its turn would be less than this.
constexpr float min_turn_cosine = -0.3F;

}  // namespace

FallLines::FallLines(const LandGrid& parent, const Slopes& slopes, const std::optional<Region>& sheet)
    : parent_(parent), slopes_(slopes), starts_(parent.region.grown(-2)) {
    if (sheet) starts_ = overlap(starts_, sheet->grown(-3));
}

inline bool FallLines::advance(const FallStart& start, Tip& tip, FallLine& line) const {
    const int stride = parent_.region.width;
    const Neighbourhood& metric = parent_.neighbourhood;
    const auto dot = [&](const glm::vec2& a, const glm::vec2& b) { return metric.dot(a.x, a.y, b.x, b.y); };
    // Truncating a positive number is faster than `floor`.
    const glm::ivec2 cell = glm::ivec2(tip.position + float{fall_line_margin}) - fall_line_margin;
    const glm::uvec2 place = tip.start + cell;
    if (place.x >= static_cast<unsigned>(starts_.width) || place.y >= static_cast<unsigned>(starts_.height))
        return false;
    const int node = start.node + cell.y * stride + cell.x;
    const glm::vec2 within = tip.position - glm::vec2(cell);
    const auto bilinear = [&](const NodeField<float>& field) {
        return math::mix(math::mix(field[node], field[node + 1], within.x),
                         math::mix(field[node + stride], field[node + stride + 1], within.x), within.y);
    };
    const glm::vec2 pull =
        start.sense * glm::vec2(bilinear(slopes_.downhill_x), bilinear(slopes_.downhill_z));
    const float slope = std::sqrt(dot(pull, pull));
    // The tests are summed, and the step taken regardless, since a branch on them would be mispredicted.
    const int goes_on = static_cast<int>(slope > min_fall_slope) &
                        static_cast<int>(dot(pull, tip.heading) >= min_turn_cosine * slope) &
                        static_cast<int>(parent_.water[node] == dry);
    const int step = line.count;
    line.points[step] = {tip.position, slope, bilinear(parent_.ground)};
    line.count += goes_on;
    const glm::vec2 wanted = pull + start.veer[step] * glm::vec2(-pull.y, pull.x);
    tip.heading = fall_inertia * tip.heading + wanted * (1 / slope);
    tip.heading *= 1 / std::sqrt(dot(tip.heading, tip.heading));
    tip.position += tip.heading;
    return (goes_on & static_cast<int>(step < start.steps)) != 0;
}

void FallLines::trace(std::span<const FallStart> starts, std::span<FallLine> lines) const {
    assert(starts.size() <= batch && starts.size() <= lines.size());
    std::array<Tip, batch> tips;
    std::array<std::size_t, batch> unfinished;
    for (std::size_t i = 0; i < starts.size(); ++i) {
        const int node = starts[i].node;
        tips[i] = {{parent_.region.x_of(node) - starts_.x, parent_.region.z_of(node) - starts_.z},
                   starts[i].offset,
                   {0, 0}};
        lines[i].count = 0;
        unfinished[i] = i;
    }
    for (std::size_t count = starts.size(); count > 0;) {
        for (const std::size_t i : std::span(unfinished).first(std::exchange(count, 0))) {
            unfinished[count] = i;
            count += advance(starts[i], tips[i], lines[i]) ? 1 : 0;
        }
    }
}

}  // namespace tafoni::relief
