#include "io/legend.h"

#include <tafoni/core/color.h>

#include "core/codecs.h"
#include "core/fail.h"
#include "core/text.h"
#include "core/values.h"
#include "core/vector_math.h"

#include <algorithm>

namespace tafoni::io {

namespace {

constexpr std::size_t max_legend_stops = 256;
/// The greatest RGB distance from the ramp, in 8-bit steps. Compression and colour profiles move a colour
/// less than this; lines and labels differ by more.
constexpr double max_color_distance = 40;

double squared_norm(const glm::dvec3& vector) {
    return math::dot(vector, vector);
}

}  // namespace

Legend::ColorStop Legend::parse_stop(std::string_view text) {
    const std::size_t separator = text.find_first_of("=:");
    const std::optional<Color> color = parse_color(text.substr(0, separator));
    if (!color || separator == std::string_view::npos) {
        fail(ErrorKind::bad_value,
             "legend: '{:.40}' will not do. It takes COLOUR=HEIGHT with decimal points, as in "
             "2050c0=-50,fff=2km.",
             text);
    }
    // Parse the height like any option that is a length, so that it may have a unit such as km.
    const Parameter length = {{.unit = Unit::metres, .limits = {-100000, 100000}}, &value_type<double>};
    return {glm::dvec3(color->red, color->green, color->blue),
            std::get<double>(checked_value(length, std::string(text.substr(separator + 1)), "legend"))};
}

Legend::Legend(std::string_view text) {
    std::string list(text);
    std::ranges::replace_if(
        list, [](char letter) { return letter == ';' || letter == '\n'; }, ',');
    for (const std::string_view entry : split(list, ",")) {
        if (trim(entry).empty()) continue;
        const ColorStop stop = parse_stop(trim(entry));
        if (std::ranges::find(stops_, stop.color, &ColorStop::color) != stops_.end())
            fail(ErrorKind::bad_value, "legend: '{:.40}' repeats a colour. Give each once.", trim(entry));
        stops_.push_back(stop);
        if (stops_.size() > max_legend_stops) break;
    }
    if (stops_.size() < 2 || stops_.size() > max_legend_stops)
        fail(ErrorKind::bad_value, "legend: give 2 to {} colours, as in 2050c0=-50,fff=2km.",
             max_legend_stops);
    std::ranges::stable_sort(stops_, {}, &ColorStop::height);
}

std::optional<double> Legend::height_of(Pixel pixel) const {
    const glm::dvec3 color(pixel.red, pixel.green, pixel.blue);
    const auto listed = std::ranges::find(stops_, color, &ColorStop::color);
    if (listed != stops_.end()) return listed->height;

    // Project the colour onto each segment of the ramp, and keep the nearest.
    std::optional<double> height;
    double best_distance_squared = max_color_distance * max_color_distance;
    for (std::size_t i = 1; i < stops_.size(); ++i) {
        const ColorStop& low = stops_[i - 1];
        const glm::dvec3 step = stops_[i].color - low.color;
        const double t = std::clamp(math::dot(color - low.color, step) / squared_norm(step), 0.0, 1.0);
        const double distance_squared = squared_norm(color - low.color - t * step);
        if (distance_squared >= best_distance_squared) continue;
        best_distance_squared = distance_squared;
        height = low.height + t * (stops_[i].height - low.height);
    }
    return height;
}

}  // namespace tafoni::io
