#include "planet/given_world.h"

#include "asset/bands.h"
#include "core/fail.h"
#include "core/math.h"
#include "planet/directions.h"

#include <numbers>

namespace tafoni::planet {
namespace {

/// A height beyond this is a no-data marker that was not declared.
constexpr float largest_height = 1e5;
/// Less than this, in a mask, is the soft edge of a coast, which is left to find its own line.
constexpr float sure_of_coast = 0.35F;

void check(const Grid<float>& map, double radius, const Context& context) {
    if (map.width() < 2 || map.height() < 2) {
        fail(ErrorKind::bad_input, "The world's map is {} x {}. It needs at least 2 x 2 pixels.", map.width(),
             map.height());
    }
    const float* wrong = find_sample(context, map, [&](float height) {
        return !(std::abs(height) <= largest_height) || std::abs(height) > radius / 8;
    });
    if (!wrong) return;
    if (const auto index = wrong - map.begin(); !(std::abs(*wrong) <= largest_height)) {
        fail(ErrorKind::bad_input,
             "The world's map holds {} at column {}, row {}. Fill that pixel, or declare the value as "
             "no-data.",
             *wrong, index % map.width(), index / map.width());
    }
    fail(ErrorKind::bad_value,
         "The world's map has a height of {:.0f} m, too much for a radius of {:.0f} m. Give a "
         "--radius of {:.0f} m or more.",
         *wrong, radius,
         8 * std::ceil(std::abs(std::ranges::max(map, {}, [](float value) { return std::abs(value); }))));
}

}  // namespace

float sample_map(const Grid<float>& map, const LatLon& place) {
    const double y = (90 - place.latitude) / 180 * map.height() - 0.5;
    const auto along_row = [&](int row) {
        // The row beyond a pole is the last one, half way round.
        const bool beyond = row < 0 || row >= map.height();
        const double x = ((place.longitude + (beyond ? 720 : 540)) / 360) * map.width() - 0.5;
        const auto column = static_cast<int>(x);
        const std::span<const float> values = map.row(std::clamp(row, 0, map.height() - 1));
        return math::mix(values[column % map.width()], values[(column + 1) % map.width()],
                         static_cast<float>(x - column));
    };
    const auto row = static_cast<int>(std::floor(y));
    return math::mix(along_row(row), along_row(row + 1), static_cast<float>(y - row));
}

GivenWorld::GivenWorld(std::shared_ptr<const WorldMap> map, const Scale& scale, const Context& context)
    : map_(std::move(map)),
      is_mask_(!find_sample(context, map_->heights, [](float value) { return !(std::abs(value) <= 1); })),
      least_height_(static_cast<float>(12 * scale.stature())) {
    check(map_->heights, scale.radius(), context);
    const double pixel = 2 * math::pi / map_->heights.width();
    while (pitch_of(level_) > pixel * std::numbers::sqrt2) ++level_;
}

Globe GivenWorld::base() const {
    const std::vector<glm::dvec3> places = every_direction(base_level);
    return tabulate(base_level,
                    [&](int index) { return sample_map(map_->heights, lat_lon_of(places[index])); });
}

void GivenWorld::guide(int level, int sheet, const Region& region, GridView<float> heights) const {
    if (level > level_) return;
    const Grid<glm::dvec3> places = directions(level, sheet, region);
    for (int row = 0; row < region.height; ++row) {
        for (int column = 0; column < region.width; ++column) {
            const float given = sample_map(map_->heights, lat_lon_of(places(column, row)));
            float& height = heights(column, row);
            if (!is_mask_) {
                height = given;
            } else if (std::abs(given) > sure_of_coast && given * height <= 0) {
                height = given * least_height_;
            }
        }
    }
}

}  // namespace tafoni::planet
