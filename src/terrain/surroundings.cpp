#include "terrain/surroundings.h"

#include "asset/range_finder.h"
#include "core/math.h"
#include "core/noise.h"

#include <algorithm>
#include <cmath>

namespace tafoni::terrain {
namespace {

/// A level follows the grid fully up to the first distance and not at all from the second, in its own cells.
constexpr Range blend_cells = {0.5, 2.5};

/// The continuation may pass the grid's lowest and highest nodes by this share of their difference.
constexpr double overshoot = 0.15;

/// It strays by about this share of its distance from the grid, in bends of this share of the grid's size.
/// Otherwise the grid's reflections would tile the land around it.
constexpr double wander = 1.2;
constexpr double wander_share = 0.6;

/// The sea floor lies this share of the grid's relief down, and at least this many metres and cells.
constexpr double depth_share = 0.3;
constexpr double least_depth = 20;
constexpr double least_depth_in_cells = 0.02;
/// The way down to it is this share of the grid's size long, or longer if it would be steeper than this.
constexpr double shelf_share = 0.5;
constexpr double steepest_shelf = 0.12;
/// How much the shelf's width varies along the coast, as a power of e. It makes capes and bays.
constexpr double coast_variation = 1.1;

/// Where `index` lands in 0..last when it bounces between them.
std::int64_t reflected(std::int64_t index, std::int64_t last) {
    const std::int64_t phase = std::abs(index) % (2 * last);
    return phase <= last ? phase : 2 * last - phase;
}

}  // namespace

Surroundings::Surroundings(const TerrainParams& params, const Lattice& lattice)
    : input_(params.elevation.value),
      grid_level_(lattice.level_for(input_->place.spacing)),
      outside_(params.outside),
      size_cells_(std::sqrt(static_cast<double>(input_->heights.size()))),
      coast_(Random(params.seed).fork("coast")),
      wander_{Random(params.seed).fork("wander", 0), Random(params.seed).fork("wander", 1)} {
    RangeFinder finder;
    finder.add(input_->heights.view());
    const auto [low, high] = finder.range();
    limits_ = {low - overshoot * (high - low), high + overshoot * (high - low)};

    const double cell = input_->place.spacing;
    sea_floor_ =
        params.sea_level - std::max({depth_share * (high - low), least_depth, least_depth_in_cells * cell});
    shelf_cells_ =
        std::max(shelf_share * size_cells_, ((low + high) / 2 - sea_floor_) / steepest_shelf / cell);
    widest_shelf_cells_ = shelf_cells_ * math::exp(coast_variation);
}

bool Surroundings::copy_if_inside(int level, const Region& region, GridView<float> out) const {
    const Grid<float>& grid = input_->heights;
    const int shift = grid_level_ - level;
    if (region.x < 0 || region.z < 0 || region.last_x() << shift >= grid.width() ||
        region.last_z() << shift >= grid.height()) {
        return false;
    }
    for (int row = 0; row < out.height; ++row) {
        const std::span<const float> nodes = grid.row(static_cast<int>((region.z + row) << shift));
        for (int column = 0; column < out.width; ++column)
            out(column, row) = nodes[(region.x + column) << shift];
    }
    return true;
}

template <class Bend>
void Surroundings::for_each_near(int level, const Region& region, GridView<float> land,
                                 const Bend& bend) const {
    const int shift = grid_level_ - level;
    const Region near = overlap(region, extent(level).grown(static_cast<int>(blend_cells.high) + 2));
    for (std::int64_t z = near.z; z <= near.last_z(); ++z) {
        for (std::int64_t x = near.x; x <= near.last_x(); ++x) {
            const double cells =
                distance(x << shift, z << shift) / static_cast<double>(std::int64_t{1} << shift);
            const double freedom = math::smoothstep(blend_cells.low, blend_cells.high, cells);
            if (freedom == 1) continue;
            bend(land(static_cast<int>(x - region.x), static_cast<int>(z - region.z)), x << shift, z << shift,
                 static_cast<float>(freedom));
        }
    }
}

void Surroundings::blend(int level, const Region& region, GridView<float> land) const {
    const std::int64_t odd = std::int64_t{1} << (grid_level_ - level);
    for_each_near(level, region, land, [&](float& height, std::int64_t x, std::int64_t z, float freedom) {
        const bool old_node = level > 0 && ((x | z) & odd) == 0;
        if (!old_node) height = math::mix(continuation(x, z), height, freedom);
    });
}

void Surroundings::pull(int level, const Region& region, GridView<float> land) const {
    for_each_near(level, region, land, [&](float& height, std::int64_t x, std::int64_t z, float freedom) {
        height = math::mix(sunk(x, z, continuation(x, z)), height, freedom);
    });
}

void Surroundings::sink(int level, const Region& region, GridView<float> land) const {
    if (outside_ != Outside::sea) return;
    const int shift = grid_level_ - level;
    for (int row = 0; row < land.height; ++row) {
        for (int column = 0; column < land.width; ++column) {
            land(column, row) =
                sunk((region.x + column) << shift, (region.z + row) << shift, land(column, row));
        }
    }
}

Region Surroundings::extent(int level) const {
    const auto nodes = [shift = level - grid_level_](int count) {
        return static_cast<int>(std::min(std::ldexp(count - 1, shift), 0x1p30)) + 1;
    };
    return {0, 0, nodes(input_->heights.width()), nodes(input_->heights.height())};
}

double Surroundings::distance(const glm::dvec2& place) const {
    const double cell = input_->place.spacing;
    const double across = place.x - std::clamp(place.x, 0.0, (input_->heights.width() - 1) * cell);
    const double along = place.y - std::clamp(place.y, 0.0, (input_->heights.height() - 1) * cell);
    return std::sqrt(across * across + along * along);
}

float Surroundings::sunk(std::int64_t x, std::int64_t z, float height) const {
    const double cells = distance(x, z);
    if (outside_ != Outside::sea || cells == 0) return height;
    double share = 1;
    if (cells < widest_shelf_cells_) {
        const double bay = fractal_noise(coast_, static_cast<double>(x) / shelf_cells_,
                                         static_cast<double>(z) / shelf_cells_, 3);
        share = math::smoothstep(0.0, shelf_cells_ * math::exp(coast_variation * std::clamp(bay, -1.0, 1.0)),
                                 cells);
    }
    return static_cast<float>(math::mix<double>(height, sea_floor_, share));
}

double Surroundings::distance(std::int64_t x, std::int64_t z) const {
    const auto beyond = [](std::int64_t index, std::int64_t count) {
        return static_cast<double>(index - std::clamp<std::int64_t>(index, 0, count - 1));
    };
    const double across = beyond(x, input_->heights.width());
    const double along = beyond(z, input_->heights.height());
    return std::sqrt(across * across + along * along);
}

float Surroundings::continuation(std::int64_t x, std::int64_t z) const {
    if (const double cells = distance(x, z); cells > 0) {
        const glm::dvec2 place = glm::dvec2(x, z) / (wander_share * size_cells_);
        x += static_cast<std::int64_t>(wander * cells * fractal_noise(wander_[0], place.x, place.y, 3));
        z += static_cast<std::int64_t>(wander * cells * fractal_noise(wander_[1], place.x, place.y, 3));
    }
    const Grid<float>& grid = input_->heights;
    const std::int64_t last_x = grid.width() - 1;
    const std::int64_t last_z = grid.height() - 1;
    const float edge = grid(static_cast<int>(std::clamp<std::int64_t>(x, 0, last_x)),
                            static_cast<int>(std::clamp<std::int64_t>(z, 0, last_z)));
    const float mirrored =
        grid(static_cast<int>(reflected(x, last_x)), static_cast<int>(reflected(z, last_z)));
    // Reflecting through the edge, not in it, carries slopes across; a plain mirror would leave a ridge
    // there.
    return static_cast<float>(std::clamp(2.0 * edge - mirrored, limits_.low, limits_.high));
}

}  // namespace tafoni::terrain
