#include "terrain/landmarks.h"

#include "core/math.h"
#include "core/work.h"

#include <algorithm>
#include <cmath>

namespace tafoni::terrain {
namespace {

/// Places within this many metres of an edge, or cells of a node, are on it but for rounding.
constexpr double tolerance = 1e-6;
/// Plants return over this share of the margin.
constexpr double verge = 0.15;

/// Bilinear, so that a patch's flats and ramps stay as they were drawn.
double patch_height(const Heightfield& patch, const glm::dvec2& from_corner) {
    const auto split = [&](double metres, int count) {
        double cells = std::clamp(metres / patch.place.spacing, 0.0, count - 1.0);
        if (std::abs(cells - std::round(cells)) < tolerance) cells = std::round(cells);
        const int node = std::min(static_cast<int>(cells), count - 2);
        return std::pair(node, cells - node);
    };
    const auto [x, east] = split(from_corner.x, patch.heights.width());
    const auto [z, south] = split(from_corner.y, patch.heights.height());
    return math::mix(math::mix<double>(patch.heights(x, z), patch.heights(x + 1, z), east),
                     math::mix<double>(patch.heights(x, z + 1), patch.heights(x + 1, z + 1), east), south);
}

}  // namespace

Landmarks::Landmarks(const std::vector<Landmark>& landmarks, GroundAt ground_at)
    : ground_at_(std::move(ground_at)), heights_(landmarks.size()) {
    std::vector<Rectangle> reaches;
    for (const Landmark& landmark : landmarks) {
        const std::shared_ptr<const Heightfield>& patch = landmark.patch.value;
        const glm::dvec2 size =
            patch ? glm::dvec2(patch->heights.width() - 1, patch->heights.height() - 1) * patch->place.spacing
                  : glm::dvec2(landmark.size.width, landmark.size.height);
        const double angle = math::radians(landmark.angle);
        const double reach = size.x / 2 + size.y / 2 + landmark.margin + 1;
        reaches.push_back({landmark.at - reach, landmark.at + reach});
        heights_[shapes_.size()] = landmark.height.value_or(patch ? 0 : NAN);
        shapes_.push_back({landmark.at,
                           size / 2.0,
                           {math::cos(angle), math::sin(angle)},
                           landmark.margin,
                           patch,
                           landmark.bare && !patch});
    }
    reaches_ = RectangleTree(reaches);
}

double Landmarks::height_of(std::size_t index) const {
    if (std::isnan(heights_[index].load())) heights_[index] = ground_at_(shapes_[index].centre);
    return heights_[index];
}

void Landmarks::prepare(const glm::dvec2& low, const glm::dvec2& high, const Context& context) const {
    constexpr std::size_t batch_per_thread = 8;
    Selection pads = within(low, high);
    std::erase_if(pads, [&](std::size_t index) { return !std::isnan(heights_[index].load()); });
    parallel_stage(context, "placing landmarks", pads.size(),
                   batch_per_thread * context.executor->concurrency(),
                   [&](std::size_t i) { heights_[pads[i]] = ground_at_(shapes_[pads[i]].centre); });
}

glm::dvec2 Landmarks::Shape::local(const glm::dvec2& place) const {
    const glm::dvec2 offset = place - centre;
    return {offset.x * axis.x + offset.y * axis.y, offset.y * axis.x - offset.x * axis.y};
}

double Landmarks::Shape::beyond(const glm::dvec2& local) const {
    const double beyond_x = std::max(std::abs(local.x) - half_size.x - tolerance, 0.0);
    const double beyond_z = std::max(std::abs(local.y) - half_size.y - tolerance, 0.0);
    return std::sqrt(beyond_x * beyond_x + beyond_z * beyond_z);
}

bool Landmarks::any_within(const glm::dvec2& place, double radius) const {
    return std::ranges::any_of(within(place - radius, place + radius), [&](std::size_t index) {
        return shapes_[index].beyond(shapes_[index].local(place)) <= radius;
    });
}

Landmarks::Sample Landmarks::apply(const Selection& near, const glm::dvec2& place, float ground) const {
    Sample sample = {ground, 0, 0};
    for (const std::size_t index : near) {
        const Shape& shape = shapes_[index];
        const glm::dvec2 local = shape.local(place);
        const double beyond = shape.beyond(local);
        if (beyond > 0 && beyond >= shape.margin) continue;

        const double own =
            height_of(index) + (shape.patch ? patch_height(*shape.patch, local + shape.half_size) : 0);
        const double freedom = beyond > 0 ? math::smoothstep(0.0, shape.margin, beyond) : 0;
        const double growth = beyond > 0 ? math::smoothstep(0.0, verge * shape.margin, beyond) : 0;
        sample = {static_cast<float>(math::mix<double>(own, sample.height, freedom)),
                  std::max(sample.hold, static_cast<float>(1 - freedom)),
                  static_cast<float>(math::mix<double>(shape.is_bare ? 1 : 0, sample.bareness, growth))};
    }
    return sample;
}

}  // namespace tafoni::terrain
