#include <tafoni/fill/layers.h>

#include "core/float_mode.h"
#include "core/work.h"
#include "fill/checks.h"
#include "fill/symbols.h"
#include "fill/view.h"
#include "geometry/contours.h"
#include "geometry/outlines.h"

#include <fmt/core.h>

#include <algorithm>

namespace tafoni {
namespace {

using fill::Body;
using fill::Frame;
using fill::Layout;

constexpr double bytes_per_mark = 120;
/// A cut through a solid is traced at one sample a pixel, within these.
constexpr int least_cut_samples = 12;
constexpr int most_cut_samples = 400;
/// In steps between samples. A cut is traced a little inside a shape or a wall, so that its straight edges
/// cannot stray into a neighbour, and is then simplified by far less.
constexpr double cut_inset = 0.25;
constexpr double cut_tolerance = 0.05;

/// The signed distance in steps. Beyond two of them, only its sign is sought.
double steps_outside(const Body& body, const glm::dvec3& point, double step) {
    if (body.borders(point, 2 * step)) return body.distance(point) / step;
    return body.meets(point, 0) ? -2 : 2;
}

/// The cut through `body` at the frame's level, relative to `bounds`' corner. `sign` is -1 for a wall.
Symbol traced_cut(const Body& body, const Rectangle& bounds, const Frame& frame, double sign) {
    const glm::dvec2 size = bounds.high - bounds.low;
    const double side = std::max(size.x, size.y);
    const double step = side / std::clamp<double>(std::ceil(side / frame.pixel_size().x), least_cut_samples,
                                                  most_cut_samples);
    Grid<float> depths(static_cast<int>(std::ceil(size.x / step)),
                       static_cast<int>(std::ceil(size.y / step)));
    for (int row = 0; row < depths.height(); ++row) {
        for (int column = 0; column < depths.width(); ++column) {
            const glm::dvec3 point =
                on_ground(bounds.low + (glm::dvec2(column, row) + 0.5) * step, frame.level);
            depths(column, row) = static_cast<float>(-sign * steps_outside(body, point, step));
        }
    }
    Symbol cut;
    for (const Loop& loop : trace_contours(depths.view(), static_cast<float>(cut_inset * sign))) {
        Loop& kept = cut.loops.emplace_back(simplified(loop, cut_tolerance));
        for (glm::dvec2& point : kept) point *= step;
    }
    return cut;
}

Backdrop backdrop_of(const Layout& layout, const Frame& frame, Color color) {
    const fill::Container& container = layout.container;
    if (layout.dimensions == 2) return {symbol_of(container.form), from_above(container.centre), color};
    if (layout.dimensions == 3 && !std::holds_alternative<fill::Cuboid>(container.form))
        return {traced_cut(Body(container), frame.bounds, frame, -1), frame.bounds.low, color};
    return {fill::symbol_of(fill::Cuboid{on_ground(frame.size() / 2.0)}),
            frame.bounds.low + frame.size() / 2.0, color};
}

void draw_segments(Drawing& drawing, const Filling& filling, const fill::ShapeColors& colors) {
    const Layout& layout = filling.plan.layout();
    for (std::size_t index = 0; index < filling.placements.size(); ++index) {
        for (const auto& [from, to] : fill::stretches_of(filling, index)) {
            Stroke& stroke = drawing.strokes.emplace_back(Stroke{{}, line_width(layout), colors.of(index)});
            std::ranges::transform(layout.container.track.piece(from, to), std::back_inserter(stroke.points),
                                   from_above);
        }
    }
}

void draw_flat(Drawing& drawing, const Filling& filling, const Frame& frame,
               const fill::ShapeColors& colors) {
    for (const fill::Prototype& prototype : filling.plan.layout().prototypes)
        drawing.symbols.emplace_back(symbol_of(prototype.form)).name = prototype.name;
    for_each_shown(filling, frame, 1, {0, 0}, [&](std::size_t index, const glm::dvec3& shift) {
        const auto [place, turn, scale] = filling.placements.transform(index);
        drawing.marks.push_back({filling.placements.prototype(index), from_above(place + shift),
                                 from_above(turn * glm::dvec3(scale, 0, 0)), colors.of(index)});
    });
}

void draw_slice(Drawing& drawing, const Filling& filling, const Frame& frame, const fill::ShapeColors& colors,
                const Context& context) {
    drawing.symbols.push_back(fill::symbol_of(fill::Ball{}));
    for_each_shown(filling, frame, 1, {0, 0}, [&](std::size_t index, const glm::dvec3& shift) {
        throw_if_stopped(context);
        const Body body = body_of(filling.plan.layout(), filling.placements, index).shifted(shift);
        const glm::dvec2 centre = from_above(body.centre());
        const double height = body.centre().y - frame.level;
        const double radius = std::sqrt(body.reach() * body.reach() - height * height);
        if (body.is_round()) return drawing.marks.push_back({0, centre, {radius, 0}, colors.of(index)});
        const Rectangle bounds = {centre - 1.1 * radius, centre + 1.1 * radius};
        Symbol cut = traced_cut(body, bounds, frame, 1);
        if (cut.loops.empty()) return;
        drawing.marks.push_back({drawing.symbols.size(), bounds.low, {1, 0}, colors.of(index)});
        drawing.symbols.push_back(std::move(cut));
    });
}

}  // namespace

Drawing fill_drawing(const Filling& filling, const FillLook& look, const Context& context) {
    const StandardFloatMode mode;
    fill::check_look(filling.plan, look);
    const Layout& layout = filling.plan.layout();
    const std::size_t count = filling.placements.size();
    require_memory(context, bytes_per_mark * static_cast<double>(count),
                   fmt::format("A drawing of {} shapes", count));
    const Frame frame = frame_of(layout, look);
    const fill::ShapeColors colors(filling, look);
    Drawing drawing = {frame.bounds, look.pixels, backdrop_of(layout, frame, look.background)};
    if (layout.dimensions == 1) draw_segments(drawing, filling, colors);
    if (layout.dimensions == 2) draw_flat(drawing, filling, frame, colors);
    if (layout.dimensions == 3) draw_slice(drawing, filling, frame, colors, context);
    return drawing;
}

}  // namespace tafoni
