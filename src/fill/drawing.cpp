// Draws a space filling (a packing of ever smaller shapes) as vector art, seen from above, in world X and Z:
// strokes in 1D, instanced symbols in 2D, and cross-sections at a horizontal slice in 3D. A `Symbol` is a
// filled outline, and a mark is a placed, coloured copy of one.
#include <tafoni/fill/layers.h>

#include "core/vector_math.h"
#include "core/work.h"
#include "fill/checks.h"
#include "fill/tessellation.h"
#include "fill/top_view.h"
#include "geometry/contours.h"
#include "geometry/outlines.h"
#include "platform/float_mode.h"

#include <fmt/format.h>

#include <algorithm>

namespace tafoni {
namespace {

using fill::CollisionBody;
using fill::ImageFrame;
using fill::ResolvedPlan;

constexpr double bytes_per_mark = 120;
/// A cross-section is sampled once per pixel, within these limits on the samples along its longer side.
constexpr int min_section_samples = 12;
constexpr int max_section_samples = 400;
/// In sample steps. A cross-section is traced slightly inside its shape or wall, so that its straight edges
/// cannot stray into a neighbour, and is then simplified with a far smaller tolerance.
constexpr double section_inset = 0.25;
constexpr double section_tolerance = 0.05;

/// The signed distance in units of `step`. Beyond two steps, only its sign is computed.
double distance_in_steps(const CollisionBody& body, const glm::dvec3& point, double step) {
    if (body.surface_in_ball(point, 2 * step)) return body.distance(point) / step;
    return body.overlaps_ball(point, 0) ? -2 : 2;
}

/// Traces the cross-section of `body` in the plane Y = `frame.slice_y`, by sampling its signed distance on a
/// grid and contouring that. The result is relative to the low corner of `bounds`. `sign` is 1 to trace the
/// body's interior, and -1 to trace its exterior, which for a container's wall is the container.
Symbol trace_section(const CollisionBody& body, const Rectangle& bounds, const ImageFrame& frame,
                     double sign) {
    const glm::dvec2 size = bounds.high - bounds.low;
    const double side = std::max(size.x, size.y);
    const double step = side / std::clamp<double>(std::ceil(side / frame.pixel_size().x), min_section_samples,
                                                  max_section_samples);
    Grid<float> depths(static_cast<int>(std::ceil(size.x / step)),
                       static_cast<int>(std::ceil(size.y / step)));
    for (int row = 0; row < depths.height(); ++row) {
        for (int column = 0; column < depths.width(); ++column) {
            const glm::dvec3 point =
                on_ground(bounds.low + (glm::dvec2(column, row) + 0.5) * step, frame.slice_y);
            depths(column, row) = static_cast<float>(-sign * distance_in_steps(body, point, step));
        }
    }
    Symbol section;
    for (const Loop& loop : trace_contours(depths.view(), static_cast<float>(section_inset * sign))) {
        Loop& reduced = section.loops.emplace_back(simplified(loop, section_tolerance));
        for (glm::dvec2& point : reduced) point *= step;
    }
    return section;
}

/// The container's outline or cross-section, which is drawn behind the shapes. For a line or a box, that is
/// the whole frame.
Backdrop backdrop_of(const ResolvedPlan& plan, const ImageFrame& frame, Color color) {
    const fill::Container& container = plan.container;
    if (plan.dimensions == 2) return {symbol_of(container.geometry), from_above(container.centre), color};
    if (plan.dimensions == 3 && !std::holds_alternative<fill::Cuboid>(container.geometry))
        return {trace_section(CollisionBody(container), frame.bounds, frame, -1), frame.bounds.low, color};
    return {fill::symbol_of(fill::Cuboid{on_ground(frame.size() / 2.0)}),
            frame.bounds.low + frame.size() / 2.0, color};
}

void draw_segments(Drawing& drawing, const Filling& filling, const fill::ShapeColors& colors) {
    const ResolvedPlan& plan = filling.plan.layout();
    for (std::size_t index = 0; index < filling.placements.size(); ++index) {
        for (const auto& [from, to] : fill::segment_intervals(filling, index)) {
            Stroke& stroke = drawing.strokes.emplace_back(Stroke{{}, line_width(plan), colors.of(index)});
            std::ranges::transform(plan.container.polyline.subpath(from, to),
                                   std::back_inserter(stroke.points), from_above);
        }
    }
}

void draw_2d_shapes(Drawing& drawing, const Filling& filling, const ImageFrame& frame,
                    const fill::ShapeColors& colors) {
    for (const fill::Prototype& prototype : filling.plan.layout().prototypes)
        drawing.symbols.emplace_back(symbol_of(prototype.geometry)).name = prototype.name;
    for_each_visible_shape(filling, frame, 1, {0, 0}, [&](std::size_t index, const glm::dvec3& shift) {
        const auto [position, rotation, scale] = filling.placements.transform(index);
        // A mark is {symbol, position, transformed X axis, colour}. The axis encodes rotation and scale.
        drawing.marks.push_back({filling.placements.prototype(index), from_above(position + shift),
                                 from_above(rotation * glm::dvec3(scale, 0, 0)), colors.of(index)});
    });
}

void draw_3d_slice(Drawing& drawing, const Filling& filling, const ImageFrame& frame,
                   const fill::ShapeColors& colors, const Context& context) {
    // Symbol 0 is the unit circle, which all spheres share. Any other shape gets a symbol of its own.
    drawing.symbols.push_back(fill::symbol_of(fill::UnitBall{}));
    for_each_visible_shape(filling, frame, 1, {0, 0}, [&](std::size_t index, const glm::dvec3& shift) {
        throw_if_stopped(context);
        const CollisionBody body = body_of(filling.plan.layout(), filling.placements, index).shifted(shift);
        const glm::dvec2 centre = from_above(body.centre());
        const double height = body.centre().y - frame.slice_y;
        // The radius at which the slice cuts the bounding sphere.
        const double radius = std::sqrt(body.bounding_radius() * body.bounding_radius() - height * height);
        if (body.is_ball()) return drawing.marks.push_back({0, centre, {radius, 0}, colors.of(index)});
        constexpr double padding = 1.1;  // Leaves samples outside the shape, so that its contours close.
        const Rectangle bounds = {centre - padding * radius, centre + padding * radius};
        Symbol section = trace_section(body, bounds, frame, 1);
        if (section.loops.empty()) return;
        drawing.marks.push_back({drawing.symbols.size(), bounds.low, {1, 0}, colors.of(index)});
        drawing.symbols.push_back(std::move(section));
    });
}

}  // namespace

Drawing fill_drawing(const Filling& filling, const FillLook& look, const Context& context) {
    const StandardFloatMode mode;
    fill::check_look(filling.plan, look);
    const ResolvedPlan& plan = filling.plan.layout();
    const std::size_t count = filling.placements.size();
    require_memory(context, bytes_per_mark * static_cast<double>(count),
                   fmt::format("A drawing of {} shapes", count));
    const ImageFrame frame = frame_of(plan, look);
    const fill::ShapeColors colors(filling, look);
    Drawing drawing = {frame.bounds, look.pixels, backdrop_of(plan, frame, look.background)};
    if (plan.dimensions == 1) draw_segments(drawing, filling, colors);
    if (plan.dimensions == 2) draw_2d_shapes(drawing, filling, frame, colors);
    if (plan.dimensions == 3) draw_3d_slice(drawing, filling, frame, colors, context);
    return drawing;
}

}  // namespace tafoni
