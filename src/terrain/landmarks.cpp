#include "terrain/landmarks.h"

#include "core/math.h"
#include "core/work.h"

#include <algorithm>
#include <cmath>

namespace tafoni::terrain {
namespace {

/// Absorbs rounding: a position within this many metres of an edge, or this many cells of a node, counts as
/// on it.
constexpr double landmark_tolerance = 1e-6;
/// Vegetation fades back in over this fraction of the margin.
constexpr double regrowth_fraction = 0.15;

/// Interpolates bilinearly, so that a patch's flats and ramps stay as they were drawn.
double patch_height(const Heightfield& patch, const glm::dvec2& from_corner) {
    // Splits a distance along one axis into a node and the fraction of the way to the next.
    const auto split = [&](double metres, int count) {
        double cells = std::clamp(metres / patch.place.spacing, 0.0, count - 1.0);
        if (std::abs(cells - std::round(cells)) < landmark_tolerance) cells = std::round(cells);
        const int node = std::min(static_cast<int>(cells), count - 2);
        return std::pair(node, cells - node);
    };
    const auto [x, fraction_x] = split(from_corner.x, patch.heights.width());
    const auto [z, fraction_z] = split(from_corner.y, patch.heights.height());
    return math::mix(math::mix<double>(patch.heights(x, z), patch.heights(x + 1, z), fraction_x),
                     math::mix<double>(patch.heights(x, z + 1), patch.heights(x + 1, z + 1), fraction_x),
                     fraction_z);
}

}  // namespace

Landmarks::Landmarks(const std::vector<Landmark>& landmarks, GroundAt ground_at)
    : ground_at_(std::move(ground_at)), heights_(landmarks.size()) {
    std::vector<Rectangle> bounds;
    for (const Landmark& landmark : landmarks) {
        const std::shared_ptr<const Heightfield>& patch = landmark.patch.value;
        const glm::dvec2 size =
            patch ? glm::dvec2(patch->heights.width() - 1, patch->heights.height() - 1) * patch->place.spacing
                  : glm::dvec2(landmark.size.width, landmark.size.height);
        const double angle = math::radians(landmark.angle);
        // A bound that holds at any rotation.
        const double radius = size.x / 2 + size.y / 2 + landmark.margin + 1;
        bounds.push_back({landmark.at - radius, landmark.at + radius});
        // NaN marks a pad that takes the ground's height, which is computed when first needed.
        heights_[footprints_.size()] = landmark.height.value_or(patch ? 0 : NAN);
        footprints_.push_back({landmark.at,
                               size / 2.0,
                               {math::cos(angle), math::sin(angle)},
                               landmark.margin,
                               patch,
                               landmark.bare && !patch});
    }
    bounds_ = RectangleTree(bounds);
}

double Landmarks::height_of(std::size_t index) const {
    if (std::isnan(heights_[index].load())) heights_[index] = ground_at_(footprints_[index].centre);
    return heights_[index];
}

void Landmarks::prepare(const glm::dvec2& low, const glm::dvec2& high, const Context& context) const {
    constexpr std::size_t batch_per_thread = 8;
    Indices pads = within(low, high);
    std::erase_if(pads, [&](std::size_t index) { return !std::isnan(heights_[index].load()); });
    parallel_stage(context, "placing landmarks", pads.size(),
                   batch_per_thread * context.executor->concurrency(),
                   [&](std::size_t i) { heights_[pads[i]] = ground_at_(footprints_[pads[i]].centre); });
}

glm::dvec2 Landmarks::Footprint::local(const glm::dvec2& position) const {
    const glm::dvec2 offset = position - centre;
    return {offset.x * axis.x + offset.y * axis.y, offset.y * axis.x - offset.x * axis.y};
}

double Landmarks::Footprint::distance_outside(const glm::dvec2& local) const {
    const double beyond_x = std::max(std::abs(local.x) - half_size.x - landmark_tolerance, 0.0);
    const double beyond_z = std::max(std::abs(local.y) - half_size.y - landmark_tolerance, 0.0);
    return std::sqrt(beyond_x * beyond_x + beyond_z * beyond_z);
}

bool Landmarks::any_within(const glm::dvec2& position, double radius) const {
    return std::ranges::any_of(within(position - radius, position + radius), [&](std::size_t index) {
        return footprints_[index].distance_outside(footprints_[index].local(position)) <= radius;
    });
}

Landmarks::Sample Landmarks::apply(const Indices& near, const glm::dvec2& position, float ground) const {
    Sample sample = {ground, 0, 0};
    for (const std::size_t index : near) {
        const Footprint& footprint = footprints_[index];
        const glm::dvec2 local = footprint.local(position);
        const double distance = footprint.distance_outside(local);
        if (distance > 0 && distance >= footprint.margin) continue;

        const double landmark_height =
            height_of(index) +
            (footprint.patch ? patch_height(*footprint.patch, local + footprint.half_size) : 0);
        const double ground_weight = distance > 0 ? math::smoothstep(0.0, footprint.margin, distance) : 0;
        const double regrowth =
            distance > 0 ? math::smoothstep(0.0, regrowth_fraction * footprint.margin, distance) : 0;
        sample = {
            static_cast<float>(math::mix<double>(landmark_height, sample.height, ground_weight)),
            std::max(sample.weight, static_cast<float>(1 - ground_weight)),
            static_cast<float>(math::mix<double>(footprint.is_bare ? 1 : 0, sample.bareness, regrowth))};
    }
    return sample;
}

}  // namespace tafoni::terrain
