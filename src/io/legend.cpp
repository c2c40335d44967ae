#include "io/legend.h"

#include <tafoni/core/color.h>

#include "core/fail.h"
#include "core/text.h"
#include "core/values.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace tafoni::io {

namespace {

constexpr std::size_t most_stops = 256;
/// In 8-bit steps. Compression and colour profiles move a colour less than this, and ink or labels more.
constexpr double farthest_color = 40;

double squared(const glm::dvec3& vector) {
    return glm::dot(vector, vector);
}

}  // namespace

Legend::Stop Legend::parse_stop(std::string_view text) {
    const std::size_t mark = text.find_first_of("=:");
    const std::optional<Color> color = parse_color(text.substr(0, mark));
    if (!color || mark == std::string_view::npos) {
        fail(ErrorKind::bad_value,
             "legend: '{:.40}' will not do. It takes COLOUR=HEIGHT with decimal points, as in "
             "2050c0=-50,fff=2km.",
             text);
    }
    const Parameter length = {{.unit = Unit::metres, .limits = {-100000, 100000}}, &value_type<double>};
    return {glm::dvec3(color->red, color->green, color->blue),
            std::get<double>(checked_value(length, std::string(text.substr(mark + 1)), "legend"))};
}

Legend::Legend(std::string_view text) {
    std::string list(text);
    std::ranges::replace_if(
        list, [](char letter) { return letter == ';' || letter == '\n'; }, ',');
    for (const std::string_view entry : split(list, ",")) {
        if (trim(entry).empty()) continue;
        const Stop stop = parse_stop(trim(entry));
        if (std::ranges::find(stops_, stop.color, &Stop::color) != stops_.end())
            fail(ErrorKind::bad_value, "legend: '{:.40}' repeats a colour. Give each once.", trim(entry));
        stops_.push_back(stop);
        if (stops_.size() > most_stops) break;
    }
    if (stops_.size() < 2 || stops_.size() > most_stops)
        fail(ErrorKind::bad_value, "legend: give 2 to {} colours, as in 2050c0=-50,fff=2km.", most_stops);
    std::ranges::stable_sort(stops_, {}, &Stop::height);
}

std::optional<double> Legend::height_of(Pixel pixel) const {
    const glm::dvec3 color(pixel.red, pixel.green, pixel.blue);
    const auto listed = std::ranges::find(stops_, color, &Stop::color);
    if (listed != stops_.end()) return listed->height;

    std::optional<double> height;
    double least_miss = farthest_color * farthest_color;
    for (std::size_t i = 1; i < stops_.size(); ++i) {
        const Stop& low = stops_[i - 1];
        const glm::dvec3 step = stops_[i].color - low.color;
        const double share = std::clamp(glm::dot(color - low.color, step) / squared(step), 0.0, 1.0);
        const double miss = squared(color - low.color - share * step);
        if (miss >= least_miss) continue;
        least_miss = miss;
        height = low.height + share * (stops_[i].height - low.height);
    }
    return height;
}

}  // namespace tafoni::io
