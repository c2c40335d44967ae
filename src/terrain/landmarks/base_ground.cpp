#include "terrain/landmarks/base_ground.h"

#include "geometry/outlines.h"
#include "terrain/landmarks/drainage.h"
#include "terrain/water_sampling.h"

#include <glm/common.hpp>

namespace tafoni::terrain {
namespace {

/// A probe's tiles have 2 to this power nodes a side.
constexpr int probe_tile_bits = 5;

}  // namespace

BaseGround::BaseGround(std::shared_ptr<const HeightSource> source, const LatticeLevels& lattice,
                       const Chart& chart, std::vector<ChartedForm> forms)
    : source_(std::move(source)), lattice_(lattice), chart_(chart), forms_(std::move(forms)) {}

double BaseGround::node_spacing(double spacing) const {
    return lattice_.spacing(lattice_.level_for(spacing));
}

Window BaseGround::nodes_over(const Rectangle& area, double spacing) const {
    const double cell = node_spacing(spacing);
    const glm::dvec2 first = glm::floor(area.low / cell);
    const glm::ivec2 nodes = glm::ceil(area.high / cell) - first + 1.0;
    return {first * cell, cell, nodes.x, nodes.y};
}

Grid<Spot> BaseGround::read(const Window& window) const {
    const LandmarkMap no_landmarks;
    const WindowSampler sampler(*source_, lattice_, no_landmarks, window);
    const GroundAndWater natural = read_ground_and_water(sampler, {0, 0, window.width, window.height});
    Grid<Spot> spots(window.width, window.height);
    for (int row = 0; row < window.height; ++row) {
        for (int column = 0; column < window.width; ++column) {
            spots(column, row) = {.position = sampler.position(column, row),
                                  .height = natural.heights(column, row),
                                  .water = natural.water(column, row)};
        }
    }
    for (const ChartedForm& form : forms_) shape_across_charts(form, chart_, spots, {window.spacing, true});
    return spots;
}

std::vector<Reach> BaseGround::streams(const Window& window) const {
    const int level = source_->drained_level(lattice_.level_for(window.spacing));
    std::vector<Reach> reaches =
        joined_reaches(source_->rivers(level, nodes_within(window, lattice_.spacing(level)), Reuse::likely));
    for (const auto& [chart, form, drainage, is_stream] : forms_) {
        if (is_stream) reaches.push_back(across_charts(form->plan().spline, chart, chart_));
        if (!drainage) continue;
        reaches = drainage->undiverted(reaches, chart_, chart, window.spacing);
        for (const Reach& stream : drainage->streams())
            reaches.push_back(across_charts(stream, chart, chart_));
    }
    return reaches;
}

Reach across_charts(Reach line, const Chart& from, const Chart& to) {
    for (RiverPoint& point : line)
        point.position = on_ground(to.position(from.point(from_above(point.position))), point.position.y);
    return line;
}

void shape_across_charts(const ChartedForm& charted, const Chart& chart, std::span<Spot> spots,
                         const Sampling& sampling) {
    Line positions;
    for (Spot& spot : spots)
        positions.push_back(std::exchange(spot.position, charted.chart.position(chart.point(spot.position))));
    charted.form->shape(spots, sampling);
    if (charted.drainage) {
        charted.drainage->shape(spots, sampling);
        charted.drainage->wet_runnel(spots, sampling);
    }
    for (std::size_t i = 0; i < spots.size(); ++i) spots[i].position = positions[i];
}

const Spot& BaseGroundProbe::node(std::int64_t x, std::int64_t z) {
    constexpr int side = 1 << probe_tile_bits;
    const std::pair key = {x >> probe_tile_bits, z >> probe_tile_bits};
    if (last_ == tiles_.end() || last_->first != key) last_ = tiles_.find(key);
    if (last_ == tiles_.end()) {
        const Window tile = {glm::dvec2(key.first, key.second) * (side * spacing_), spacing_, side, side};
        last_ = tiles_.emplace(key, base_ground_.read(tile)).first;
    }
    return last_->second(static_cast<int>(x & (side - 1)), static_cast<int>(z & (side - 1)));
}

std::pair<Spot, glm::dvec2> BaseGroundProbe::sample_with_gradient(const glm::dvec2& position) {
    const glm::dvec2 first = glm::floor(position / spacing_);
    const glm::vec2 t = position / spacing_ - first;
    std::array<const Spot*, 4> corners{};
    for (int i = 0; i < 4; ++i)
        corners[i] =
            &node(static_cast<std::int64_t>(first.x) + i % 2, static_cast<std::int64_t>(first.y) + i / 2);
    const auto interpolated = [&](float Spot::*member) {
        return math::mix(math::mix(corners[0]->*member, corners[1]->*member, t.x),
                         math::mix(corners[2]->*member, corners[3]->*member, t.x), t.y);
    };
    Spot spot = *corners[(t.x > 0.5F ? 1 : 0) + (t.y > 0.5F ? 2 : 0)];
    spot.position = position;
    spot.height = interpolated(&Spot::height);
    spot.natural = interpolated(&Spot::natural);
    // Paving reaches to the next node, so that a road meets it before it gets there.
    if (const auto paved = std::ranges::find_if(corners, &Spot::is_paved); paved != corners.end()) {
        if (!std::ranges::all_of(corners, &Spot::is_paved)) spot.height = (*paved)->height;
        spot.is_paved = true;
        spot.drain();
    }
    const auto rise = [&](int from, int to) { return corners[to]->height - corners[from]->height; };
    return {spot, glm::dvec2(math::mix(rise(0, 1), rise(2, 3), t.y), math::mix(rise(0, 2), rise(1, 3), t.x)) /
                      spacing_};
}

}  // namespace tafoni::terrain
