// A vector picture of the ground, north up, in metres.
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/core/color.h>

#include <optional>
#include <string>
#include <vector>

namespace tafoni {

/// The points within an odd number of its loops and ovals.
struct Symbol {
    std::string name;
    std::vector<Loop> loops;
    /// Half-axes of ellipses about the origin.
    std::vector<glm::dvec2> ovals;
};

/// A copy of a symbol.
struct Mark {
    std::size_t symbol = 0;
    glm::dvec2 position = {0, 0};
    /// Where the symbol's (1, 0) goes, which turns and scales it.
    glm::dvec2 axis = {1, 0};
    Color color;
};

/// A line with square ends.
struct Stroke {
    std::vector<glm::dvec2> points;
    double width = 0;
    Color color;
};

/// What lies behind the marks.
struct Backdrop {
    Symbol symbol;
    glm::dvec2 position = {0, 0};
    Color color;
};

struct Drawing {
    Rectangle frame;
    int pixels = 1024;  ///< The width that it is shown at.
    std::optional<Backdrop> backdrop;
    std::vector<Symbol> symbols;
    std::vector<Mark> marks;
    std::vector<Stroke> strokes;
};

}  // namespace tafoni
