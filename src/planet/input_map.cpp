#include "planet/input_map.h"

#include "asset/bands.h"
#include "core/fail.h"
#include "core/math.h"
#include "planet/directions.h"

#include <numbers>

namespace tafoni::planet {
namespace {

/// A height beyond this is a no-data marker that was not declared.
constexpr float max_input_height = 1e5;
/// Mask values nearer to 0 than this are the soft edge of a coast, where the generated heights decide.
constexpr float mask_threshold = 0.35F;

void check_input_map(const Grid<float>& map, double radius, const Context& context) {
    if (map.width() < 2 || map.height() < 2) {
        fail(ErrorKind::bad_input, "The world's map is {} x {}. It needs at least 2 x 2 pixels.", map.width(),
             map.height());
    }
    const float* bad_sample = find_sample(context, map, [&](float height) {
        return !(std::abs(height) <= max_input_height) || std::abs(height) > radius / 8;
    });
    if (!bad_sample) return;
    // A bad sample is either a no-data marker, or a real height too great for the radius.
    if (const auto index = bad_sample - map.begin(); !(std::abs(*bad_sample) <= max_input_height)) {
        fail(ErrorKind::bad_input,
             "The world's map holds {} at column {}, row {}. Fill that pixel, or declare the value as "
             "no-data.",
             *bad_sample, index % map.width(), index / map.width());
    }
    fail(ErrorKind::bad_value,
         "The world's map has a height of {:.0f} m, too much for a radius of {:.0f} m. Give a "
         "--radius of {:.0f} m or more.",
         *bad_sample, radius,
         8 * std::ceil(std::abs(std::ranges::max(map, {}, [](float value) { return std::abs(value); }))));
}

}  // namespace

float sample_map(const Grid<float>& map, const LatLon& place) {
    const double y = (90 - place.latitude) / 180 * map.height() - 0.5;
    const auto along_row = [&](int row) {
        // The row beyond a pole is the last row again, half way round in longitude.
        const bool is_past_pole = row < 0 || row >= map.height();
        // The offset is 180 degrees to the map's left edge, plus 360 to keep x positive, plus 180 more past a
        // pole.
        const double x = ((place.longitude + (is_past_pole ? 720 : 540)) / 360) * map.width() - 0.5;
        const auto column = static_cast<int>(x);
        const std::span<const float> values = map.row(std::clamp(row, 0, map.height() - 1));
        return math::mix(values[column % map.width()], values[(column + 1) % map.width()],
                         static_cast<float>(x - column));
    };
    const auto row = static_cast<int>(std::floor(y));
    return math::mix(along_row(row), along_row(row + 1), static_cast<float>(y - row));
}

InputMap::InputMap(std::shared_ptr<const WorldMap> map, double guide, const PlanetScale& scale,
                   const Context& context)
    : map_(std::move(map)),
      is_mask_(!find_sample(context, map_->heights, [](float value) { return !(std::abs(value) <= 1); })),
      forced_height_(static_cast<float>(12 * scale.height_scale())) {
    check_input_map(map_->heights, scale.radius(), context);
    const double pixel_angle =
        std::max(2 * math::pi / map_->heights.width(), is_mask_ ? 0 : guide / 2 / scale.radius());
    while (mean_edge_angle(level_) > pixel_angle * std::numbers::sqrt2) ++level_;
}

SphereGrid InputMap::base_values() const {
    const std::vector<glm::dvec3> directions = all_directions(base_level);
    return tabulate(base_level,
                    [&](int index) { return sample_map(map_->heights, lat_lon_of(directions[index])); });
}

void InputMap::constrain(int level, int sheet, const Region& region, GridView<float> heights) const {
    if (level > level_) return;
    const Grid<glm::dvec3> directions = vertex_directions(level, sheet, region);
    for (int row = 0; row < region.height; ++row) {
        for (int column = 0; column < region.width; ++column) {
            const float value = sample_map(map_->heights, lat_lon_of(directions(column, row)));
            float& height = heights(column, row);
            if (!is_mask_) {
                height = value;
            } else if (std::abs(value) > mask_threshold && value * height <= 0) {
                // The mask is clearly land or clearly sea here, and the generated height disagrees with it.
                height = value * forced_height_;
            }
        }
    }
}

}  // namespace tafoni::planet
