// The glyphs are those of stb_easy_font, a bitmap font. Joining the centres of neighbouring dots turns each
// into strokes, which can be drawn smoothly at any size.
#include "render/lettering.h"

#include <glm/common.hpp>

#include <stb_easy_font.h>

#include <array>
#include <cmath>

namespace tafoni::render {
namespace {

using GlyphDots = Grid<bool>;

/// Holds any glyph, with an empty row and column after it.
constexpr int glyph_grid_side = 12;
/// The rows from a digit's top dot to its bottom dot.
constexpr double digit_rows = 6;
/// The gap between glyphs and the width of a space, in dots.
constexpr double glyph_gap = 2.1;
constexpr double space_width = 3;

/// stb_easy_font's output: four of these make a rectangle of dots.
struct GlyphVertex {
    float x;
    float y;
    float z;
    std::array<unsigned char, 4> color;
};

GlyphDots ascii_dots(char character) {
    std::array<char, 2> text = {character, 0};
    std::array<std::array<GlyphVertex, 4>, 32> rectangles{};
    const int count = stb_easy_font_print(0, 0, text.data(), nullptr, rectangles.data(), sizeof(rectangles));
    GlyphDots dots(glyph_grid_side, glyph_grid_side, false);
    for (const auto& corners : std::span(rectangles).first(count)) {
        const glm::ivec2 first(corners[0].x, corners[0].y);
        const glm::ivec2 end(corners[2].x, corners[2].y);
        for (int row = first.y; row < end.y; ++row) {
            for (int column = first.x; column < end.x; ++column) dots(column, row) = true;
        }
    }
    return dots;
}

GlyphDots degree_dots() {
    GlyphDots dots(glyph_grid_side, glyph_grid_side, false);
    dots(1, 0) = dots(0, 1) = dots(2, 1) = dots(1, 2) = true;
    return dots;
}

/// The dots of the character that `text` starts with.
GlyphDots first_glyph_dots(std::string_view text) {
    if (text.starts_with("\xC2\xB0")) return degree_dots();
    // The font's slashed zero looks like an 8 when it is small.
    if (text.front() == '0') return ascii_dots('O');
    const auto code = static_cast<unsigned char>(text.front());
    return ascii_dots(code >= ' ' && code <= '~' ? text.front() : '?');
}

/// Joins each dot to its neighbours. A diagonal is left out where two straight strokes make the same corner.
std::vector<Stroke> joined_dots(const GlyphDots& dots) {
    std::vector<Stroke> strokes;
    for (int y = 0; y + 1 < dots.height(); ++y) {
        for (int x = 0; x + 1 < dots.width(); ++x) {
            const bool here = dots(x, y);
            const bool right = dots(x + 1, y);
            const bool below = dots(x, y + 1);
            const bool opposite = dots(x + 1, y + 1);
            if (here) strokes.push_back({{x, y}, {right ? x + 1 : x, y}});
            if (here && below) strokes.push_back({{x, y}, {x, y + 1}});
            if (here && opposite && !right && !below) strokes.push_back({{x, y}, {x + 1, y + 1}});
            if (right && below && !here && !opposite) strokes.push_back({{x + 1, y}, {x, y + 1}});
        }
    }
    return strokes;
}

bool continues_utf8(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

}  // namespace

Lettering::Lettering(std::string_view text, int height) {
    const double dot = height / digit_rows;
    const auto gap = static_cast<int>(std::lround(glyph_gap * dot));
    int left = 0;
    for (; !text.empty(); text.remove_prefix(1)) {
        if (continues_utf8(text.front())) continue;
        const std::vector<Stroke> glyph = joined_dots(first_glyph_dots(text));
        double first_column = glyph_grid_side;
        for (const auto& [from, to] : glyph) first_column = std::min({first_column, from.x, to.x});
        // Rounding to pixels' centres keeps upright and level strokes sharp.
        const auto placed = [&](const glm::dvec2& point) {
            return glm::floor((point - glm::dvec2(first_column, 0)) * dot + 0.5) + glm::dvec2(left, 0);
        };
        for (const auto& [from, to] : glyph) {
            const Stroke& stroke = strokes_.emplace_back(Stroke{placed(from), placed(to)});
            width_ = std::max(width_, static_cast<int>(std::max(stroke.from.x, stroke.to.x)));
        }
        left = glyph.empty() ? left + static_cast<int>(std::lround(space_width * dot)) : width_ + gap;
    }
}

std::vector<Stroke> Lettering::at(const glm::ivec2& corner) const {
    std::vector<Stroke> strokes = strokes_;
    for (auto& [from, to] : strokes) {
        from += glm::dvec2(corner);
        to += glm::dvec2(corner);
    }
    return strokes;
}

}  // namespace tafoni::render
