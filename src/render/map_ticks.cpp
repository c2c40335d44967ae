#include "render/map_ticks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tafoni::render {
namespace {

/// The most intervals between ticks along a picture's longer side.
constexpr double max_tick_intervals = 9;
/// The longest scale bar, as a fraction of the picture's width.
constexpr double max_scale_bar = 0.25;

/// The coordinates along one side of a picture.
struct MapAxis {
    double edge;  ///< At the outer edge of the first pixel.
    double span;  ///< From there to the outer edge of the last.
    int pixels;
};

/// 1, 2 or 5 times a power of ten.
struct RoundLength {
    double metres;
    int exponent;
};

/// The greatest ratio of a round length to the one before it.
constexpr double round_length_ratio = 2.5;

/// The least round length, from a micrometre up, that is at least `metres`.
RoundLength round_length_from(double metres) {
    assert(std::isfinite(metres));
    double micrometres = 1;
    for (int exponent = -6;; ++exponent) {
        for (const double digit : {1, 2, 5}) {
            const double length = digit * micrometres / 1e6;
            if (length >= metres) return {length, exponent};
        }
        micrometres *= 10;
    }
}

/// The greatest round length that is at most `metres`.
RoundLength round_length_within(double metres) {
    const RoundLength shorter = round_length_from(metres / round_length_ratio);
    const RoundLength longer = round_length_from(1.5 * shorter.metres);
    return longer.metres <= metres ? longer : shorter;
}

/// A multiple of `step` as a flag takes it, such as "-12.5km" or "250m".
std::string length_label(double metres, const RoundLength& step) {
    if (metres == 0) return "0";
    if (step.metres >= 500) return fmt::format("{:.{}f}km", metres / 1000, std::max(3 - step.exponent, 0));
    return fmt::format("{:.{}f}m", metres, std::max(-step.exponent, 0));
}

template <class Labeller>
std::vector<Tick> ticks_along(const MapAxis& axis, double step, const Labeller& label_of) {
    std::vector<Tick> ticks;
    const double first = std::ceil(std::min(axis.edge, axis.edge + axis.span) / step);
    for (int i = 0; i * step <= std::abs(axis.span); ++i) {
        const double value = (axis.span > 0 ? first + i : std::floor(axis.edge / step) - i) * step;
        const double pixel = std::floor((value - axis.edge) * axis.pixels / axis.span);
        // A tick on the outermost pixels would lie along the other edge.
        if (pixel > 0 && pixel < axis.pixels - 1) ticks.push_back({static_cast<int>(pixel), label_of(value)});
    }
    return ticks;
}

/// The least distance between ticks, in pixels, for labels of so many characters.
double least_tick_gap(int digit_height, std::size_t characters) {
    // The first label also has the axis's name.
    return digit_height * static_cast<double>(characters + 4);
}

/// A short side takes a smaller step, so that it has two ticks at least.
std::vector<Tick> length_ticks(const MapAxis& axis, RoundLength step) {
    if (step.metres > axis.span / 3) step = round_length_within(axis.span / 3);
    return ticks_along(axis, step.metres, [&](double metres) { return length_label(metres, step); });
}

MapTicks window_ticks(const ReliefMap& map, Extent<int> pixels, int digit_height) {
    const Georeference& place = map.surface.place;
    const glm::dvec2 edge = place.origin - place.spacing / 2;
    const glm::dvec2 span = glm::dvec2(map.color.width(), map.color.height()) * place.spacing;
    const auto step_for = [&](std::size_t characters) {
        const double for_labels = least_tick_gap(digit_height, characters) * span.x / pixels.width;
        return round_length_from(std::max(for_labels, std::max(span.x, span.y) / max_tick_intervals));
    };
    // Far from the origin, labels are long and need more room.
    const double farthest = std::max(std::abs(edge.x), std::abs(edge.x + span.x));
    const RoundLength step = step_for(length_label(-farthest, step_for(0)).size());
    return {length_ticks({edge.x, span.x, pixels.width}, step),
            length_ticks({edge.y, span.y, pixels.height}, step)};
}

MapTicks planet_ticks(Extent<int> pixels, int digit_height) {
    constexpr std::size_t characters = 4;
    const auto has_room = [&](double degrees) {
        return degrees * pixels.width / 360 >= least_tick_gap(digit_height, characters);
    };
    const double step = has_room(30) ? 30 : has_room(60) ? 60 : 90;
    const auto label_of = [](double degrees) { return fmt::format("{}\xC2\xB0", std::lround(degrees)); };
    return {ticks_along({-180, 360, pixels.width}, step, label_of),
            ticks_along({90, -180, pixels.height}, std::min(step, 60.0), label_of)};
}

ScaleBar scale_bar_of(const ReliefMap& map, int width) {
    const double span = map.color.width() * map.surface.place.spacing;
    const RoundLength length = round_length_from(span * max_scale_bar / round_length_ratio);
    const std::string label = length.metres >= 1000 ? fmt::format("{:.0f} km", length.metres / 1000)
                                                    : fmt::format("{:g} m", length.metres);
    return {static_cast<int>(std::lround(length.metres / span * width)),
            map.is_whole_planet ? label + " at the equator" : label};
}

}  // namespace

MapTicks map_ticks(const ReliefMap& map, Extent<int> pixels, int digit_height) {
    MapTicks ticks =
        map.is_whole_planet ? planet_ticks(pixels, digit_height) : window_ticks(map, pixels, digit_height);
    ticks.scale_bar = scale_bar_of(map, pixels.width);
    return ticks;
}

}  // namespace tafoni::render
