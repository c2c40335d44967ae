#include "pile/ground.h"

#include "core/fail.h"
#include "geometry/outlines.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace tafoni::pile {
namespace {

constexpr double endless = 1e18;

}  // namespace

Ground::Ground(const PileGround& params)
    : exists_(params.file.value || params.kind != GroundKind::none), field_(params.file.value) {
    if (!field_) return;
    const auto& [heights, place] = *field_;
    origin_ = params.origin.value_or(place.origin);
    if (std::min(heights.width(), heights.height()) < 2 || !(place.spacing > 0) ||
        !std::ranges::all_of(heights, [](float height) { return std::isfinite(height); }))
        fail(ErrorKind::bad_input,
             "The ground has no surface. Give at least 2 x 2 finite heights, and a spacing.");
}

Rectangle Ground::extent() const {
    if (!field_) return {glm::dvec2(-endless), glm::dvec2(endless)};
    return {origin_, from_above(node(field_->heights.width() - 1, field_->heights.height() - 1))};
}

glm::dvec3 Ground::node(int column, int row) const {
    const double spacing = field_->place.spacing;
    return on_ground(origin_ + glm::dvec2(column, row) * spacing, field_->heights(column, row));
}

glm::ivec2 Ground::cell_at(const glm::dvec2& place) const {
    const glm::dvec2 last(field_->heights.width() - 2, field_->heights.height() - 2);
    return glm::clamp((place - origin_) / field_->place.spacing, glm::dvec2(0), last);
}

double Ground::height_at(const glm::dvec2& place) const {
    if (!field_) return 0;
    const glm::ivec2 cell = cell_at(place);
    const glm::dvec2 within =
        glm::clamp((place - origin_) / field_->place.spacing - glm::dvec2(cell), 0.0, 1.0);
    const double beyond = within.x + within.y - 1;
    const auto height = [&](int east, int south) -> double {
        return field_->heights(cell.x + east, cell.y + south);
    };
    if (beyond < 0) return height(1, 0) * within.x + height(0, 1) * within.y - height(0, 0) * beyond;
    return height(1, 0) * (1 - within.y) + height(0, 1) * (1 - within.x) + height(1, 1) * beyond;
}

Ground::Lie Ground::lie_of(const Rectangle& area) const {
    if (!field_) return {};
    const glm::ivec2 first = cell_at(area.low);
    const glm::ivec2 last = cell_at(area.high) + 1;
    const Grid<float>& heights = field_->heights;
    Range range = {endless, -endless};
    float rise = 0;
    for (int row = first.y; row <= last.y; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
            const float height = heights(column, row);
            range = {std::min<double>(range.low, height), std::max<double>(range.high, height)};
            rise = std::max({rise, std::abs(height - heights(std::max(column - 1, first.x), row)),
                             std::abs(height - heights(column, std::max(row - 1, first.y)))});
        }
    }
    return {range, std::sqrt(2.0) * rise / field_->place.spacing};
}

std::vector<Polygon> Ground::facets_under(const Rectangle& area) const {
    const auto& [low, high] = area;
    if (!field_) return {{on_ground(low), {low.x, 0, high.y}, on_ground(high), {high.x, 0, low.y}}};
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
