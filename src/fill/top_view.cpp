#include "fill/top_view.h"

#include <tafoni/fill/layers.h>

#include "asset/srgb.h"
#include "core/fail.h"
#include "core/vector_math.h"
#include "fill/checks.h"
#include "fill/ground/ground.h"
#include "geometry/outlines.h"

#include <algorithm>
#include <cassert>

namespace tafoni {
namespace fill {
namespace {

/// A path's drawn width, as a fraction of the diagonal of its bounds.
constexpr double relative_path_width = 0.025;

Rectangle visible_bounds(const ResolvedPlan& plan) {
    const Rectangle box = {from_above(plan.container.box.low), from_above(plan.container.box.high)};
    if (plan.dimensions > 1) return box;
    const double width = line_width(plan);
    const glm::dvec2 margin = plan.params.path.value ? glm::dvec2(width) : glm::dvec2(0, width / 2);
    return {box.low - margin, box.high + margin};
}

/// The height in pixels of an image of `bounds` that is `width` pixels wide.
double image_height(const Rectangle& bounds, int width) {
    const glm::dvec2 size = bounds.high - bounds.low;
    return std::max(std::floor(width * size.y / size.x + 0.5), 1.0);
}

DiscreteDistribution palette_distribution(const std::vector<PaletteEntry>& palette) {
    std::vector<double> weights(palette.size());
    std::ranges::transform(palette, weights.begin(), &PaletteEntry::weight);
    return DiscreteDistribution(weights);
}

}  // namespace

ImageFrame frame_of(const ResolvedPlan& plan, const FillLook& look) {
    const Rectangle bounds = visible_bounds(plan);
    const double height = image_height(bounds, look.pixels);
    if (height > most_fill_pixels) {
        fail(ErrorKind::bad_value,
             "At {} pixels across, this picture would be {:.0f} down, and the most is {}. Give fewer "
             "--pixels, or a wider --size.",
             look.pixels, height, most_fill_pixels);
    }
    return {bounds,
            {look.pixels, height},
            plan.dimensions == 3 ? look.slice.value_or(plan.container.box.centre().y) : 0};
}

double line_width(const ResolvedPlan& plan) {
    if (plan.params.path.value) return relative_path_width * math::length(plan.container.box.size());
    return plan.params.size ? plan.params.size->z : 1;
}

void for_each_visible_shape(const Filling& filling, const ImageFrame& frame, double radius_factor,
                            const glm::dvec2& margin,
                            const std::function<void(std::size_t, const glm::dvec3&)>& visit) {
    const ResolvedPlan& plan = filling.plan.layout();
    const Box plane = {on_ground(frame.bounds.low - margin, frame.slice_y),
                       on_ground(frame.bounds.high + margin, frame.slice_y)};
    for (std::size_t index = 0; index < filling.placements.size(); ++index) {
        const glm::dvec3& centre = filling.placements.positions[index];
        const double radius = bounding_radius_of(plan, filling.placements, index);
        plan.container.for_each_periodic_shift(centre, radius_factor * radius, plane,
                                               [&](const glm::dvec3& shift) {
                                                   if (std::abs(centre.y + shift.y - frame.slice_y) < radius)
                                                       visit(index, shift);
                                               });
    }
}

std::vector<Range> segment_intervals(const Filling& filling, std::size_t index) {
    assert(index < filling.along.size());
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
      bounds_(visible_bounds(filling.plan.layout())),
      palette_distribution_(palette_distribution(look.palette)),
      random_(Random(filling.plan.layout().params.seed).fork("colors")) {}

Color ShapeColors::of(std::size_t index) const {
    if (look_.color_image.value) return sample_image(index);
    return look_.palette[palette_distribution_.pick(random_.uniform(static_cast<std::int64_t>(index)))].color;
}

// The mean, in linear light, of a few pixels under the middle of the shape.
Color ShapeColors::sample_image(std::size_t index) const {
    constexpr int taps = 5;
    const Image& image = *look_.color_image.value;
    const glm::dvec2 pixels = {image.width(), image.height()};
    const Transform transform = filling_.placements.transform(index);
    glm::vec3 sum(0);
    for (int tap = 0; tap < taps * taps; ++tap) {
        const glm::dvec2 offset = (glm::dvec2(glm::ivec2(tap % taps, tap / taps) - taps / 2)) / double{taps};
        const glm::dvec2 position = from_above(transform.translation) + offset * transform.scale;
        const glm::ivec2 pixel(glm::clamp((position - bounds_.low) / (bounds_.high - bounds_.low) * pixels,
                                          glm::dvec2(0), pixels - 1.0));
        sum += linear_rgb(image(pixel.x, pixel.y));
    }
    sum /= taps * taps;
    return srgb_color(sum);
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
    if (ground::is_ground(look.finish) && plan.dimensions() != 2)
        fail(ErrorKind::bad_value, "A ground finish needs a 2D filling. Give --dim 2, or --finish stone.");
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
