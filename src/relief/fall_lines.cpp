#include "relief/fall_lines.h"

#include "core/math.h"

#include <cmath>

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

FallLine FallLines::trace(const FallStart& start) const {
    const Region& region = parent_.region;
    const Neighbourhood& metric = parent_.neighbourhood;
    const std::int64_t start_x = region.x_of(start.node);
    const std::int64_t start_z = region.z_of(start.node);
    const auto dot = [&](const glm::vec2& a, const glm::vec2& b) { return metric.dot(a.x, a.y, b.x, b.y); };
    FallLine line;
    glm::vec2 position = start.offset;
    glm::vec2 heading = {0, 0};
    for (int step = 0;; ++step) {
        // Truncating a positive number is faster than `floor`.
        const glm::ivec2 cell = glm::ivec2(position + float{fall_line_margin}) - fall_line_margin;
        if (!starts_.contains(start_x + cell.x, start_z + cell.y)) return line;
        const int node = start.node + cell.y * region.width + cell.x;
        const glm::vec2 within = position - glm::vec2(cell);
        const auto bilinear = [&](const NodeField<float>& field) {
            return math::mix(math::mix(field[node], field[node + 1], within.x),
                             math::mix(field[node + region.width], field[node + region.width + 1], within.x),
                             within.y);
        };
        const glm::vec2 pull =
            start.sense * glm::vec2(bilinear(slopes_.downhill_x), bilinear(slopes_.downhill_z));
        const float slope = std::sqrt(dot(pull, pull));
        if (!(slope > min_fall_slope) || dot(pull, heading) < min_turn_cosine * slope ||
            parent_.water[node] != dry)
            return line;
        line.points[line.count++] = {position, slope, bilinear(parent_.ground)};
        if (step == start.steps) return line;
        const glm::vec2 wanted = pull + start.veer[step] * glm::vec2(-pull.y, pull.x);
        heading = fall_inertia * heading + wanted * (1 / slope);
        heading *= 1 / std::sqrt(dot(heading, heading));
        position += heading;
    }
}

}  // namespace tafoni::relief
