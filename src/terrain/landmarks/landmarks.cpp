#include "terrain/landmarks/landmarks.h"

#include "core/work.h"
#include "geometry/outlines.h"
#include "terrain/landmarks/kinds.h"
#include "terrain/landmarks/placed_landmark.h"
#include "terrain/landmarks/unused_keys.h"

namespace tafoni::terrain {
namespace {

/// A batch with more landmarks near it than this is halved, unless it has only so few samples.
constexpr std::size_t most_landmarks_per_batch = 8;
constexpr std::size_t least_split_batch = 128;
/// So many spots stay in the processor's cache.
constexpr std::size_t most_batch_samples = 8192;

/// Trees stand this many metres back from a road, so that their boughs clear it.
constexpr double widest_verge = 2.5;

/// Lets `change` work on the samples within `bounds`, with their positions on `chart`.
template <class Sample, class Change>
void change_within(const Box& bounds, const Chart& chart, std::span<const glm::dvec3> points,
                   std::span<Sample> samples, const Change& change) {
    std::vector<std::size_t> inside;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (bounds.overlaps({points[i], points[i]})) inside.push_back(i);
    }
    for (const std::size_t i : inside) samples[i].position = chart.position(points[i]);
    if (inside.size() == samples.size()) return change(samples);
    if (inside.empty()) return;
    std::vector<Sample> part(inside.size());
    std::ranges::transform(inside, part.begin(), [&](std::size_t i) { return samples[i]; });
    change(std::span(part));
    for (std::size_t i = 0; i < inside.size(); ++i) samples[inside[i]] = part[i];
}

}  // namespace

Landmarks::Landmarks(std::vector<Landmark> landmarks, std::shared_ptr<const NaturalLand> land)
    : given_(std::move(landmarks)), land_(std::move(land)) {
    for (const Landmark& landmark : given_)
        placed_.push_back(std::make_shared<const PlacedLandmark>(landmark, placed_.size(), *land_));
    index_bounds();
}

void Landmarks::index_bounds() {
    std::vector<Rectangle> bounds;
    bounds.reserve(placed_.size());
    for (const auto& placed : placed_)
        bounds.push_back({from_above(placed->water_bounds.low), from_above(placed->water_bounds.high)});
    bounds_ = RectangleTree(bounds);
}

const SharedForm& Landmarks::form(std::size_t index) const {
    return placed_[index]->planned({*this, index}).form;
}

const Drainage& Landmarks::drainage(std::size_t index) const {
    return *placed_[index]->drainage({*this, index});
}

Landmarks::Indices Landmarks::in_laying_order(Indices indices) const {
    std::ranges::sort(indices, {},
                      [&](std::size_t index) { return std::pair(placed_[index]->phase, index); });
    return indices;
}

Landmarks::Indices Landmarks::near(const Box& box) const {
    Indices found = bounds_.overlapping({from_above(box.low), from_above(box.high)});
    std::erase_if(found, [&](std::size_t index) { return !placed_[index]->water_bounds.overlaps(box); });
    return in_laying_order(std::move(found));
}

Landmarks::Indices Landmarks::shown(const Box& box, const Sampling& sampling) const {
    // A line is drawn a sample wide, which may be more than its margin.
    const Box reach = box.grown(sampling.spacing);
    Indices found = near(reach);
    std::erase_if(found, [&](std::size_t index) {
        const PlacedLandmark& placed = *placed_[index];
        return !placed.shows_at(sampling.spacing) || !placed.bounds_for(sampling).overlaps(box);
    });
    return found;
}

void Landmarks::prepare(const Box& box, const Sampling& sampling, const Context& context) const {
    constexpr std::size_t batch_per_thread = 8;
    Indices waiting = shown(box, sampling);
    std::erase_if(waiting, [&](std::size_t index) {
        const PlacedLandmark& placed = *placed_[index];
        return placed.drainage_shows_at(sampling.spacing) ? placed.drainage.is_made()
                                                          : placed.planned.is_made();
    });
    parallel_stage(context, "placing landmarks", waiting.size(),
                   batch_per_thread * context.executor->concurrency(), [&](std::size_t i) {
                       std::ignore = form(waiting[i]);
                       if (placed_[waiting[i]]->drainage_shows_at(sampling.spacing))
                           std::ignore = drainage(waiting[i]);
                   });
}

Box Landmarks::planned_bounds(std::size_t index, const Sampling& sampling) const {
    const PlacedLandmark& placed = *placed_[index];
    std::vector<Rectangle> areas = form(index)->plan().areas;
    if (sampling.has_water && placed.drainage_shows_at(sampling.spacing))
        std::ranges::copy(drainage(index).runnel_areas(), std::back_inserter(areas));
    Box reach;
    for (const Box& box : placed.boxes_of(areas)) reach.add(box.low), reach.add(box.high);
    return reach.grown(sampling.spacing);
}

template <class Sample, class Visit>
void Landmarks::for_each_part(std::span<const glm::dvec3> points, std::span<Sample> samples,
                              const Sampling& sampling, const Visit& visit) const {
    Box box;
    for (const glm::dvec3& point : points) box.add(point);
    const Indices indices = shown(box, sampling);
    if (indices.size() <= most_landmarks_per_batch || points.size() <= least_split_batch)
        return visit(points, samples, indices);
    const std::size_t half = points.size() / 2;
    for_each_part(points.first(half), samples.first(half), sampling, visit);
    for_each_part(points.subspan(half), samples.subspan(half), sampling, visit);
}

void Landmarks::shape(std::span<const glm::dvec3> points, GridView<float> heights,
                      GridView<relief::WaterSample> water, double spacing) const {
    const Sampling sampling = {spacing, water.data != nullptr};
    std::vector<Spot> spots;
    for (std::size_t first = 0; first < points.size(); first += most_batch_samples) {
        spots.resize(std::min(most_batch_samples, points.size() - first));
        const auto for_each_spot = [&](const auto& visit) {
            auto column = static_cast<int>(first % heights.width);
            auto row = static_cast<int>(first / heights.width);
            for (Spot& spot : spots) {
                visit(spot, column, row);
                if (++column == heights.width) column = 0, ++row;
            }
        };
        for_each_spot([&](Spot& spot, int column, int row) {
            spot = {.height = heights(column, row)};
            if (sampling.has_water) spot.water = water(column, row);
        });
        shape_spots(points.subspan(first, spots.size()), spots, sampling);
        for_each_spot([&](const Spot& spot, int column, int row) {
            heights(column, row) = spot.height;
            if (sampling.has_water) water(column, row) = spot.water;
        });
    }
}

void Landmarks::shape_spots(std::span<const glm::dvec3> points, std::span<Spot> spots,
                            const Sampling& sampling) const {
    for_each_part(points, spots, sampling,
                  [&](auto part_points, std::span<Spot> part, const Indices& indices) {
                      for (auto first = indices.begin(); first != indices.end();) {
                          const auto end = std::find_if(first, indices.end(), [&](std::size_t index) {
                              return placed_[index]->phase != placed_[*first]->phase;
                          });
                          lay_phase({first, end}, part_points, part, sampling);
                          first = end;
                      }
                  });
}

void Landmarks::lay_phase(std::span<const std::size_t> peers, std::span<const glm::dvec3> points,
                          std::span<Spot> spots, const Sampling& sampling) const {
    const auto within = [&](std::size_t index, const auto& change) {
        change_within(planned_bounds(index, sampling), placed_[index]->chart, points, spots, change);
    };
    const auto is_drained = [&](std::size_t index) {
        return placed_[index]->drainage_shows_at(sampling.spacing);
    };
    for (const std::size_t index : peers) {
        within(index, [&](std::span<Spot> inside) {
            form(index)->shape(inside, sampling);
            if (is_drained(index)) drainage(index).shape(inside, sampling);
        });
    }
    // Peers do not know of each other's runnels, and their banks would bury them.
    for (const std::size_t index : peers) {
        if (sampling.has_water && is_drained(index) && form(index)->plan().outflow)
            within(index, [&](std::span<Spot> inside) { drainage(index).wet_runnel(inside, sampling); });
    }
    if (placed_[peers.front()]->is_blended_pad()) std::ranges::for_each(spots, settle_blend);
}

void Landmarks::mark(std::span<const glm::dvec3> points, std::span<CoverMark> marks, double spacing,
                     MarkDetail detail) const {
    const Sampling sampling = {spacing, false};
    for_each_part(
        points, marks, sampling, [&](auto part_points, std::span<CoverMark> part, const Indices& indices) {
            for (const std::size_t index : indices) {
                const PlacedLandmark& placed = *placed_[index];
                change_within(
                    planned_bounds(index, sampling), placed.chart, part_points, part,
                    [&](std::span<CoverMark> inside) {
                        const Form& marker = *form(index);
                        marker.mark(inside, spacing);
                        if (detail == MarkDetail::cover) return;
                        // A line that is narrower than the samples is still unbroken.
                        const double reach =
                            marker.plan().is_line
                                ? std::max(least_stream_samples / 2 * spacing - placed.params.width / 2, 0.0)
                                : 0;
                        const EdgeDistance from_edge = marker.edge_distance(reach);
                        for (CoverMark& mark : inside) {
                            if (from_edge(mark.position) <= reach)
                                mark.landmark = static_cast<int>(index) + 1;
                        }
                    });
            }
        });
}

bool Landmarks::is_reserved(const glm::dvec3& point, double radius) const {
    const Box box = Box{point, point}.grown(radius + widest_verge);
    return std::ranges::any_of(
        bounds_.overlapping({from_above(box.low), from_above(box.high)}), [&](std::size_t index) {
            const PlacedLandmark& placed = *placed_[index];
            if (!placed.water_bounds.overlaps(box)) return false;
            const glm::dvec2 position = placed.chart.position(point);
            if (!placed.is_hill() && placed.ground_bounds.overlaps(box)) {
                const double clearance = radius + (placed.is_road() ? std::min(3 * radius, widest_verge) : 0);
                if (form(index)->edge_distance(clearance)(position) <= clearance) return true;
            }
            return !placed.is_blended_pad() && !placed.is_road() &&
                   drainage(index).has_water_near(position, radius);
        });
}

LandmarkReport Landmarks::report(std::size_t index, double spacing) const {
    const FormPlan& plan = form(index)->plan();
    LandmarkReport report = {static_cast<int>(index), placed_[index]->params.kind, plan.margin, plan.height};
    Line line;
    for (const RiverPoint& point : plan.spline) line.push_back(from_above(point.position));
    if (!line.empty()) report.length = arc_lengths(line).back();
    report.warnings = remarks_on_unused_keys(given_[index], index);
    if (!placed_[index]->drainage_shows_at(spacing)) return report;
    for (const Diagnostic& diagnostic : drainage(index).diagnostics())
        report.warnings.push_back(diagnostic_text({*this, index}, diagnostic));
    return report;
}

}  // namespace tafoni::terrain
