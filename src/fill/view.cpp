#include "fill/view.h"

#include <tafoni/fill/layers.h>

#include "asset/srgb.h"
#include "core/fail.h"
#include "fill/checks.h"
#include "geometry/outlines.h"

#include <algorithm>

namespace tafoni {
namespace fill {
namespace {

/// A path's width, as a share of the diagonal of its bounds.
constexpr double path_width = 0.025;

Rectangle bounds_shown(const Layout& layout) {
    const Rectangle own = {from_above(layout.container.box.low), from_above(layout.container.box.high)};
    if (layout.dimensions > 1) return own;
    const double width = line_width(layout);
    const glm::dvec2 margin = layout.params.path.value ? glm::dvec2(width) : glm::dvec2(0, width / 2);
    return {own.low - margin, own.high + margin};
}

double pixels_down(const Rectangle& bounds, int across) {
    const glm::dvec2 size = bounds.high - bounds.low;
    return std::max(std::floor(across * size.y / size.x + 0.5), 1.0);
}

Lottery lottery_of(const std::vector<PaletteEntry>& palette) {
    std::vector<double> weights(palette.size());
    std::ranges::transform(palette, weights.begin(), &PaletteEntry::weight);
    return Lottery(weights);
}

}  // namespace

Frame frame_of(const Layout& layout, const FillLook& look) {
    const Rectangle bounds = bounds_shown(layout);
    const double down = pixels_down(bounds, look.pixels);
    if (down > most_fill_pixels) {
        fail(ErrorKind::bad_value,
             "At {} pixels across, this picture would be {:.0f} down, and the most is {}. Give fewer "
             "--pixels, or a wider --size.",
             look.pixels, down, most_fill_pixels);
    }
    return {bounds,
            {look.pixels, down},
            layout.dimensions == 3 ? look.slice.value_or(layout.container.box.centre().y) : 0};
}

double line_width(const Layout& layout) {
    if (layout.params.path.value) return path_width * glm::length(layout.container.box.size());
    return layout.params.size ? layout.params.size->z : 1;
}

void for_each_shown(const Filling& filling, const Frame& frame, double swell, const glm::dvec2& margin,
                    const std::function<void(std::size_t, const glm::dvec3&)>& visit) {
    const Layout& layout = filling.plan.layout();
    const Box plane = {on_ground(frame.bounds.low - margin, frame.level),
                       on_ground(frame.bounds.high + margin, frame.level)};
    for (std::size_t index = 0; index < filling.placements.size(); ++index) {
        const glm::dvec3& centre = filling.placements.positions[index];
        const double reach = reach_of(layout, filling.placements, index);
        layout.container.for_each_shift(centre, swell * reach, plane, [&](const glm::dvec3& shift) {
            if (std::abs(centre.y + shift.y - frame.level) < reach) visit(index, shift);
        });
    }
}

std::vector<Range> stretches_of(const Filling& filling, std::size_t index) {
    const double length = filling.plan.layout().container.measure;
    const double from = filling.along[index] - filling.placements.scales[index];
    const double to = filling.along[index] + filling.placements.scales[index];
    if (from < 0) return {{from + length, length}, {0, to}};
    if (to > length) return {{from, length}, {0, to - length}};
    return {{from, to}};
}

ShapeColors::ShapeColors(const Filling& filling, const FillLook& look)
    : filling_(filling),
      look_(look),
      bounds_(bounds_shown(filling.plan.layout())),
      lottery_(lottery_of(look.palette)),
      random_(Random(filling.plan.layout().params.seed).fork("colors")) {}

Color ShapeColors::of(std::size_t index) const {
    if (look_.color_image.value) return sampled(index);
    return look_.palette[lottery_.pick(random_.uniform(static_cast<std::int64_t>(index)))].color;
}

// The mean of a few pixels under the middle of the shape.
Color ShapeColors::sampled(std::size_t index) const {
    constexpr int taps = 5;
    const Image& image = *look_.color_image.value;
    const glm::dvec2 pixels = {image.width(), image.height()};
    const Transform transform = filling_.placements.transform(index);
    glm::vec3 sum(0);
    for (int tap = 0; tap < taps * taps; ++tap) {
        const glm::dvec2 offset = (glm::dvec2(glm::ivec2(tap % taps, tap / taps) - taps / 2)) / double{taps};
        const glm::dvec2 place = from_above(transform.translation) + offset * transform.scale;
        const glm::ivec2 pixel(glm::clamp((place - bounds_.low) / (bounds_.high - bounds_.low) * pixels,
                                          glm::dvec2(0), pixels - 1.0));
        sum += light_of(image(pixel.x, pixel.y));
    }
    sum /= taps * taps;
    return {linear_to_srgb(sum.r), linear_to_srgb(sum.g), linear_to_srgb(sum.b)};
}

}  // namespace fill

void fill::check_look(const FillPlan& plan, const FillLook& look) {
    validate(look);
    const auto& image = look.color_image.value;
    if (image ? image->size() == 0 : !look.color_image.file.path.empty())
        fail(ErrorKind::bad_value, "The colour image has no pixels. Call read_inputs first.");
    if (!image &&
        std::ranges::none_of(look.palette, [](const PaletteEntry& entry) { return entry.weight > 0; }))
        fail(ErrorKind::bad_value, "The palette has no colour with a weight. Give one with --color.");
    if (!look.slice) return;
    const Box& box = plan.layout().container.box;
    if (plan.dimensions() < 3)
        fail(ErrorKind::bad_value, "Only a 3D filling can be sliced. Give --dim 3, or --slice auto.");
    if (*look.slice < box.low.y || *look.slice > box.high.y) {
        fail(ErrorKind::bad_value, "A slice at {} m misses the container. Give a --slice from {:g} to {:g}.",
             *look.slice, box.low.y, box.high.y);
    }
}

}  // namespace tafoni
