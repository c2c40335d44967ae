// Writes a top-down drawing as SVG 1.1, in metres at full double precision, with x east and y south. A symbol
// is a shape made of polygons (`loops`) and of ellipses about its origin (`ovals`, as half-axes). A mark is a
// placed copy of a symbol, a stroke is a polyline, and the backdrop is one shape behind them all.
#include "core/vector_math.h"
#include "io/records.h"
#include "io/writers.h"

#include <fmt/format.h>

#include <algorithm>

namespace tafoni::io {
namespace {

/// A unique XML id for a symbol. Only letters, digits and hyphens are kept from the user's name.
std::string svg_symbol_id(const Drawing& drawing, std::size_t symbol) {
    std::string id = fmt::format("s{}-{}", symbol, drawing.symbols.at(symbol).name);
    const auto is_plain = [](char letter) {
        return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
               (letter >= 'A' && letter <= 'Z') || letter == '-';
    };
    std::ranges::replace_if(id, std::not_fn(is_plain), '_');
    return id;
}

bool is_circle(const Symbol& symbol) {
    return symbol.loops.empty() && symbol.ovals.size() == 1 && symbol.ovals[0].x == symbol.ovals[0].y;
}

std::string svg_polyline_data(std::span<const glm::dvec2> points) {
    std::string data;
    for (const glm::dvec2& point : points)
        data += fmt::format("{}{} {}", data.empty() ? 'M' : 'L', point.x, point.y);
    return data;
}

std::string svg_path_data(const Symbol& symbol) {
    std::string data;
    for (const Loop& loop : symbol.loops) data += svg_polyline_data(loop) + 'Z';
    // Each ellipse is two half-ellipse arcs.
    for (const glm::dvec2& half_axes : symbol.ovals)
        data += fmt::format("M{0} 0A{0} {1} 0 0 1 -{0} 0A{0} {1} 0 0 1 {0} 0Z", half_axes.x, half_axes.y);
    return data;
}

std::string mark_element(const Drawing& drawing, const Mark& mark) {
    const Symbol& symbol = drawing.symbols.at(mark.symbol);
    const glm::dvec2& axis = mark.axis;  // scale * (cos angle, sin angle).
    if (is_circle(symbol)) {
        return fmt::format(R"(<circle cx="{}" cy="{}" r="{}" fill="{}"/>)", mark.position.x, mark.position.y,
                           symbol.ovals[0].x * math::length(axis), color_text(mark.color));
    }
    // `0 - y` avoids printing a negative zero.
    return fmt::format(R"svg(<use xlink:href="#{}" transform="matrix({} {} {} {} {} {})" fill="{}"/>)svg",
                       svg_symbol_id(drawing, mark.symbol), axis.x, axis.y, 0 - axis.y, axis.x,
                       mark.position.x, mark.position.y, color_text(mark.color));
}

/// The opening tag, the symbols' definitions and the backdrop. `drawing.pixels` is the display width.
std::string svg_preamble(const Drawing& drawing) {
    const glm::dvec2 size = drawing.frame.high - drawing.frame.low;
    std::string text =
        fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
                    R"(width="{}" height="{}" viewBox="{} {} {} {}" fill-rule="evenodd">)"
                    "\n<defs>\n",
                    drawing.pixels, drawing.pixels * size.y / size.x, drawing.frame.low.x,
                    drawing.frame.low.y, size.x, size.y);
    for (std::size_t i = 0; i < drawing.symbols.size(); ++i) {
        if (is_circle(drawing.symbols[i])) continue;
        text += fmt::format("<path id=\"{}\" d=\"{}\"/>\n", svg_symbol_id(drawing, i),
                            svg_path_data(drawing.symbols[i]));
    }
    text += "</defs>\n";
    if (drawing.backdrop) {
        // A <path>, so that a program that collects the <use> and <circle> marks does not count the backdrop.
        text += fmt::format("<path id=\"backdrop\" d=\"{}\" transform=\"translate({} {})\" fill=\"{}\"/>\n",
                            svg_path_data(drawing.backdrop->symbol), drawing.backdrop->position.x,
                            drawing.backdrop->position.y, color_text(drawing.backdrop->color));
    }
    return text;
}

}  // namespace

void write_svg(OutputFile& file, const Drawing& drawing, const Context& context) {
    file.write(svg_preamble(drawing));
    write_records(file, context, drawing.marks.size(), [&](std::size_t index, std::string& text) {
        (text += mark_element(drawing, drawing.marks[index])) += '\n';
    });
    write_records(file, context, drawing.strokes.size(), [&](std::size_t index, std::string& text) {
        const Stroke& stroke = drawing.strokes[index];
        text += fmt::format(
            "<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\" stroke-linejoin=\"round\"/>\n",
            svg_polyline_data(stroke.points), color_text(stroke.color), stroke.width);
    });
    file.write("</svg>\n");
}

}  // namespace tafoni::io
