#include "pile/ground.h"

#include "core/fail.h"
#include "geometry/outlines.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace tafoni::pile {
namespace {

constexpr double unbounded = 1e18;

}  // namespace

GroundSurface::GroundSurface(const PileGround& params)
    : exists_(params.file.value || params.kind != GroundKind::none), heightmap_(params.file.value) {
    if (!heightmap_) return;
    const auto& [heights, place] = *heightmap_;
    origin_ = params.origin.value_or(place.origin);
    if (std::min(heights.width(), heights.height()) < 2 || !(place.spacing > 0) ||
        !std::ranges::all_of(heights, [](float height) { return std::isfinite(height); }))
        fail(ErrorKind::bad_input,
             "The ground has no surface. Give at least 2 x 2 finite heights, and a spacing.");
}

Rectangle GroundSurface::extent() const {
    if (!heightmap_) return {glm::dvec2(-unbounded), glm::dvec2(unbounded)};
    return {origin_, from_above(node(heightmap_->heights.width() - 1, heightmap_->heights.height() - 1))};
}

glm::dvec3 GroundSurface::node(int column, int row) const {
    const double spacing = heightmap_->place.spacing;
    return on_ground(origin_ + glm::dvec2(column, row) * spacing, heightmap_->heights(column, row));
}

glm::ivec2 GroundSurface::cell_at(const glm::dvec2& position) const {
    const glm::dvec2 last(heightmap_->heights.width() - 2, heightmap_->heights.height() - 2);
    return glm::clamp((position - origin_) / heightmap_->place.spacing, glm::dvec2(0), last);
}

double GroundSurface::height_at(const glm::dvec2& position) const {
    if (!heightmap_) return 0;
    const glm::ivec2 cell = cell_at(position);
    const glm::dvec2 local =
        glm::clamp((position - origin_) / heightmap_->place.spacing - glm::dvec2(cell), 0.0, 1.0);
    // Interpolate in the north-west triangle if `beyond` is negative, and in the south-east one otherwise.
    const double beyond = local.x + local.y - 1;
    const auto height = [&](int east, int south) -> double {
        return heightmap_->heights(cell.x + east, cell.y + south);
    };
    if (beyond < 0) return height(1, 0) * local.x + height(0, 1) * local.y - height(0, 0) * beyond;
    return height(1, 0) * (1 - local.y) + height(0, 1) * (1 - local.x) + height(1, 1) * beyond;
}

GroundSurface::HeightStats GroundSurface::height_stats(const Rectangle& area) const {
    if (!heightmap_) return {};
    const glm::ivec2 first = cell_at(area.low);
    const glm::ivec2 last = cell_at(area.high) + 1;
    const Grid<float>& heights = heightmap_->heights;
    Range range = {unbounded, -unbounded};
    float max_rise = 0;
    for (int row = first.y; row <= last.y; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
            const float height = heights(column, row);
            range = {std::min<double>(range.low, height), std::max<double>(range.high, height)};
            max_rise = std::max({max_rise, std::abs(height - heights(std::max(column - 1, first.x), row)),
                                 std::abs(height - heights(column, std::max(row - 1, first.y)))});
        }
    }
    return {range, std::sqrt(2.0) * max_rise / heightmap_->place.spacing};
}

std::vector<Polygon> GroundSurface::facets_under(const Rectangle& area) const {
    const auto& [low, high] = area;
    if (!heightmap_) return {{on_ground(low), {low.x, 0, high.y}, on_ground(high), {high.x, 0, low.y}}};
    std::vector<Polygon> facets;
    const glm::ivec2 first = cell_at(low);
    const glm::ivec2 last = cell_at(high);
    for (int row = first.y; row <= last.y; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
            facets.push_back({node(column, row), node(column, row + 1), node(column + 1, row)});
            facets.push_back({node(column + 1, row), node(column, row + 1), node(column + 1, row + 1)});
        }
    }
    return facets;
}

}  // namespace tafoni::pile
