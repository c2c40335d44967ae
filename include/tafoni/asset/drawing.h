// A vector drawing of the ground, for SVG: north up, with coordinates X and Z in metres.
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/core/color.h>

#include <optional>
#include <string>
#include <vector>

namespace tafoni {

/// A reusable shape, filled by the even-odd rule: the points within an odd number of its loops and ovals.
struct Symbol {
    std::string name;
    std::vector<Loop> loops;
    /// Half-axes of ellipses about the origin.
    std::vector<glm::dvec2> ovals;
};

/// A copy of a symbol.
struct Mark {
    std::size_t symbol = 0;  ///< An index into the drawing's `symbols`.
    glm::dvec2 position = {0, 0};
    /// Where the symbol's vector (1, 0) ends up. Its angle is the copy's rotation, and its length the scale.
    glm::dvec2 axis = {1, 0};
    Color color;
};

/// A line with square ends.
struct Stroke {
    std::vector<glm::dvec2> points;
    double width = 0;
    Color color;
};

/// A shape that is drawn behind the marks.
struct Backdrop {
    Symbol symbol;
    glm::dvec2 position = {0, 0};
    Color color;
};

struct Drawing {
    Rectangle frame;    ///< The area shown.
    int pixels = 1024;  ///< The displayed width.
    std::optional<Backdrop> backdrop;
    std::vector<Symbol> symbols;
    std::vector<Mark> marks;
    std::vector<Stroke> strokes;
};

}  // namespace tafoni
