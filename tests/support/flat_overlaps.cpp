#include "support/files.h"
#include "support/overlaps.h"

#include <geos_c.h>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <cmath>
#include <map>
#include <memory>
#include <numbers>
#include <sstream>

namespace tafoni::test {
namespace {

using Ring = std::vector<glm::dvec2>;
using Geometry = std::shared_ptr<GEOSGeometry>;

constexpr int oval_sides = 180;

Geometry own(GEOSGeometry* geometry) {
    if (!geometry) throw std::runtime_error("GEOS failed.");
    return {geometry, GEOSGeom_destroy};
}

std::string attribute(const std::string& element, const std::string& name) {
    const std::size_t start = element.find(name + "=\"") + name.size() + 2;
    return element.substr(start, element.find('"', start) - start);
}

std::vector<double> numbers_in(const std::string& text) {
    std::vector<double> numbers;
    for (std::size_t at = 0; (at = text.find_first_of("-0123456789", at)) != std::string::npos;) {
        char* end = nullptr;
        numbers.push_back(std::strtod(&text[at], &end));
        at = end - text.data();
    }
    return numbers;
}

/// Its corners lie on the ellipse, or its sides just outside it.
Ring oval(const glm::dvec2& half_axes, bool outside) {
    Ring ring;
    for (int i = 0; i < oval_sides; ++i) {
        const double angle = 2 * std::numbers::pi * i / oval_sides;
        ring.push_back(half_axes * glm::dvec2(std::cos(angle), std::sin(angle)) /
                       (outside ? std::cos(std::numbers::pi / oval_sides) : 1));
    }
    return ring;
}

/// Curves err on the side of no fault: a shape shrinks, and a container grows.
std::vector<Ring> rings_of(const std::string& path, bool is_container) {
    std::vector<Ring> rings;
    std::istringstream parts(path);
    for (std::string part; std::getline(parts, part, 'Z');) {
        const std::vector<double> numbers = numbers_in(part);
        const bool curved = part.find('A') != std::string::npos;
        rings.push_back(curved ? oval({numbers[2], numbers[3]}, is_container || !rings.empty()) : Ring());
        for (std::size_t i = 0; !curved && i < numbers.size(); i += 2)
            rings.back().emplace_back(numbers[i], numbers[i + 1]);
    }
    return rings;
}

struct Shape {
    Geometry whole;
    /// With its holes filled.
    Geometry filled;
    glm::dvec2 first_corner;
    bool is_valid = true;
};

/// `matrix` is SVG's.
Shape shape_of(const std::vector<Ring>& rings, const std::vector<double>& matrix) {
    Shape shape;
    for (const Ring& ring : rings) {
        GEOSCoordSequence* corners = GEOSCoordSeq_create(ring.size() + 1, 2);
        for (std::size_t i = 0; i <= ring.size(); ++i) {
            const glm::dvec2& point = ring[i % ring.size()];
            shape.first_corner = {matrix[0] * point.x + matrix[2] * point.y + matrix[4],
                                  matrix[1] * point.x + matrix[3] * point.y + matrix[5]};
            GEOSCoordSeq_setXY(corners, i, shape.first_corner.x, shape.first_corner.y);
        }
        const Geometry polygon = own(GEOSGeom_createPolygon(GEOSGeom_createLinearRing(corners), nullptr, 0));
        shape.is_valid = shape.is_valid && GEOSisValid(polygon.get()) == 1;
        shape.filled = shape.filled ? own(GEOSUnion(shape.filled.get(), polygon.get())) : polygon;
        shape.whole = shape.whole ? own(GEOSSymDifference(shape.whole.get(), polygon.get())) : polygon;
    }
    return shape;
}

double area_of(const Geometry& geometry) {
    double area = 0;
    GEOSArea(geometry.get(), &area);
    return area;
}

struct Picture {
    double area = 0;
    Shape backdrop;
    std::vector<Shape> shapes;
};

Picture read_picture(const std::filesystem::path& path) {
    Picture picture;
    std::map<std::string, std::vector<Ring>> symbols;
    std::istringstream lines(read_file(path));
    for (std::string line; std::getline(lines, line);) {
        const auto numbers = [&](const std::string& name) { return numbers_in(attribute(line, name)); };
        if (line.starts_with("<svg")) {
            picture.area = numbers("viewBox")[2] * numbers("viewBox")[3];
        } else if (line.starts_with("<path id=\"backdrop\"")) {
            const std::vector<double> shift = numbers("transform");
            picture.backdrop =
                shape_of(rings_of(attribute(line, " d"), true), {1, 0, 0, 1, shift[0], shift[1]});
        } else if (line.starts_with("<path id")) {
            symbols["#" + attribute(line, "id")] = rings_of(attribute(line, " d"), false);
        } else if (line.starts_with("<use")) {
            picture.shapes.push_back(shape_of(symbols.at(attribute(line, "href")), numbers("transform")));
        } else if (line.starts_with("<circle")) {
            const double radius = numbers(" r")[0];
            picture.shapes.push_back(
                shape_of({oval({1, 1}, false)}, {radius, 0, 0, radius, numbers("cx")[0], numbers("cy")[0]}));
        }
    }
    return picture;
}

}  // namespace

FlatVerdict check_drawing(const std::filesystem::path& path) {
    [[maybe_unused]] static const bool started = (initGEOS(nullptr, nullptr), true);
    const auto [area, backdrop, shapes] = read_picture(path);
    FlatVerdict findings = {.backdrop_share = area_of(backdrop.whole) / area};
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        const Shape& shape = shapes[i];
        const bool inside = GEOSCovers(backdrop.whole.get(), shape.whole.get()) == 1;
        findings.faults.outside += inside ? 0 : 1;
        findings.faults.open += shape.is_valid ? 0 : 1;
        findings.coverage +=
            area_of(inside ? shape.whole : own(GEOSIntersection(backdrop.whole.get(), shape.whole.get()))) /
            area_of(backdrop.whole);
        const Geometry corner = own(GEOSGeom_createPointFromXY(shape.first_corner.x, shape.first_corner.y));
        for (std::size_t j = 0; j < i; ++j) {
            findings.faults.overlapping +=
                GEOSIntersects(shapes[j].whole.get(), shape.whole.get()) != 0 ? 1 : 0;
            findings.in_holes += GEOSContains(shapes[j].filled.get(), corner.get()) == 1 ? 1 : 0;
        }
    }
    return findings;
}

}  // namespace tafoni::test
