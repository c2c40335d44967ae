#include "relief/river_course.h"

#include <algorithm>
#include <cmath>

namespace tafoni::relief {
namespace {

/// The tangent is that of the chord between the points this far upstream and downstream.
constexpr float tangent_arc = 1.5F;

/// The direction of the channel with the largest drainage area that flows into the node.
Direction largest_donor(const LandGrid& land, int node) {
    Direction largest = nowhere;
    float largest_area = 0;
    for (int direction = 0; direction < land.neighbourhood.count; ++direction) {
        const int donor = node + land.offset(direction);
        // Selections, since branches here would be mispredicted.
        const int is_donor =
            static_cast<int>(land.receiver[donor] == opposite(direction)) & land.role[donor] & channel;
        const float area = land.area[donor] * static_cast<float>(is_donor);
        largest = area > largest_area ? static_cast<Direction>(direction) : largest;
        largest_area = std::max(largest_area, area);
    }
    return largest;
}

}  // namespace

template <class NextDirection>
RiverCourse::Arm RiverCourse::follow(const LandGrid& land, int node,
                                     const NextDirection& next_direction) const {
    Arm arm;
    glm::vec2 cell = {0, 0};
    for (; arm.count <= course_steps && !is_standing(land.water[node]); ++arm.count) {
        const Direction direction = next_direction(node);
        if (direction == nowhere) break;
        node += land.offset(direction);
        if (node < 0 || node >= land.region.size()) break;
        cell += glm::vec2(steps[direction].x, steps[direction].z);
        arm.points[arm.count] = cell + land.channel_offset(node) - own_;
        const glm::vec2 step = arm.points[arm.count] - arm.points[arm.count - 1];
        arm.arcs[arm.count] = arm.arcs[arm.count - 1] + std::sqrt(dot(step, step)) + 1e-4F;
    }
    return arm;
}

RiverCourse::RiverCourse(const LandGrid& land, int node)
    : metric_(land.neighbourhood),
      own_(land.channel_offset(node)),
      upstream_(follow(land, node, [&](int from) { return largest_donor(land, from); })),
      downstream_(follow(land, node, [&](int from) { return land.receiver[from]; })) {
    const glm::vec2 chord = downstream_.at(tangent_arc) - upstream_.at(tangent_arc);
    normal_ = turned_left(metric_, chord / std::sqrt(dot(chord, chord) + 1e-12F));
}

glm::vec2 RiverCourse::Arm::at(float arc) const {
    for (int i = 1; i < count; ++i) {
        if (arcs[i] >= arc)
            return points[i - 1] +
                   (points[i] - points[i - 1]) * ((arc - arcs[i - 1]) / (arcs[i] - arcs[i - 1]));
    }
    return count > 1 ? points[count - 1] * (arc / arcs[count - 1]) : points[0];
}

float RiverCourse::sag(float arc) const {
    return 0.5F * dot(upstream_.at(arc) + downstream_.at(arc), normal_);
}

float RiverCourse::across(const glm::vec2& offset) const {
    return dot(offset - own_, normal_);
}

}  // namespace tafoni::relief
