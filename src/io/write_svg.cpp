// SVG 1.1 whose units are metres, with x = X and y = Z, at full double precision.
#include "io/records.h"
#include "io/writers.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>

namespace tafoni::io {
namespace {

/// An XML name that no other symbol has, and that holds nothing of the user's but letters and digits.
std::string id_of(const Drawing& drawing, std::size_t symbol) {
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

std::string line_data(std::span<const glm::dvec2> points) {
    std::string data;
    for (const glm::dvec2& point : points)
        data += fmt::format("{}{} {}", data.empty() ? 'M' : 'L', point.x, point.y);
    return data;
}

std::string path_data(const Symbol& symbol) {
    std::string data;
    for (const Loop& loop : symbol.loops) data += line_data(loop) + 'Z';
    for (const glm::dvec2& half : symbol.ovals)
        data += fmt::format("M{0} 0A{0} {1} 0 0 1 -{0} 0A{0} {1} 0 0 1 {0} 0Z", half.x, half.y);
    return data;
}

std::string mark_element(const Drawing& drawing, const Mark& mark) {
    const Symbol& symbol = drawing.symbols.at(mark.symbol);
    const glm::dvec2& axis = mark.axis;
    if (is_circle(symbol)) {
        return fmt::format(R"(<circle cx="{}" cy="{}" r="{}" fill="{}"/>)", mark.position.x, mark.position.y,
                           symbol.ovals[0].x * glm::length(axis), color_text(mark.color));
    }
    return fmt::format(R"svg(<use xlink:href="#{}" transform="matrix({} {} {} {} {} {})" fill="{}"/>)svg",
                       id_of(drawing, mark.symbol), axis.x, axis.y, 0 - axis.y, axis.x, mark.position.x,
                       mark.position.y, color_text(mark.color));
}

std::string opening(const Drawing& drawing) {
    const glm::dvec2 size = drawing.frame.high - drawing.frame.low;
    std::string text =
        fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
                    R"(width="{}" height="{}" viewBox="{} {} {} {}" fill-rule="evenodd">)"
                    "\n<defs>\n",
                    drawing.pixels, drawing.pixels * size.y / size.x, drawing.frame.low.x,
                    drawing.frame.low.y, size.x, size.y);
    for (std::size_t i = 0; i < drawing.symbols.size(); ++i) {
        if (is_circle(drawing.symbols[i])) continue;
        text += fmt::format("<path id=\"{}\" d=\"{}\"/>\n", id_of(drawing, i), path_data(drawing.symbols[i]));
    }
    text += "</defs>\n";
    if (drawing.backdrop) {
        // A path, so that whoever gathers the marks does not take it for one.
        text += fmt::format("<path id=\"backdrop\" d=\"{}\" transform=\"translate({} {})\" fill=\"{}\"/>\n",
                            path_data(drawing.backdrop->symbol), drawing.backdrop->position.x,
                            drawing.backdrop->position.y, color_text(drawing.backdrop->color));
    }
    return text;
}

}  // namespace

void write_svg(OutputFile& file, const Drawing& drawing, const Context& context) {
    file.write(opening(drawing));
    write_records(file, context, drawing.marks.size(), [&](std::size_t index, std::string& text) {
        (text += mark_element(drawing, drawing.marks[index])) += '\n';
    });
    write_records(file, context, drawing.strokes.size(), [&](std::size_t index, std::string& text) {
        const Stroke& stroke = drawing.strokes[index];
        text += fmt::format(
            "<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\" stroke-linejoin=\"round\"/>\n",
            line_data(stroke.points), color_text(stroke.color), stroke.width);
    });
    file.write("</svg>\n");
}

}  // namespace tafoni::io
