// What a user may give as a shape or a region.
#pragma once

#include <tafoni/asset/image.h>
#include <tafoni/asset/lines.h>
#include <tafoni/asset/scene.h>
#include <tafoni/core/schema.h>

#include <glm/vec2.hpp>

#include <variant>
#include <vector>

namespace tafoni {

/// X and Z of the corners of a polygon. The last joins the first.
using Loop = std::vector<glm::dvec2>;

/// Part of the ground.
struct Rectangle {
    glm::dvec2 low = {0, 0};
    glm::dvec2 high = {0, 0};
};

/// A flat figure: the points that lie within an odd number of its loops. Loops must not cross.
struct Outline {
    std::vector<Loop> loops;
    /// The picture that it was drawn on. If empty, the outline's own bounds stand for it.
    Rectangle canvas;
};

/// An outline, or a closed mesh.
using Figure = std::variant<Outline, Mesh>;

/// Which part of a picture is the figure.
enum class Ink {
    dark,
    light,
    alpha,  ///< All that is not transparent.
    lines,  ///< What thin lines enclose.
};

struct FigureOptions {
    std::optional<Ink> ink;

    static const Schema& schema() {
        static const Schema table = {{
            describe(&FigureOptions::ink, {.name = "ink",
                                           .help = "Which part of an SVG, PNG or JPEG is the figure",
                                           .choices = {"dark", "light", "alpha", "lines"},
                                           .flag = "ink"}),
        }};
        return table;
    }
};

/// For a file that leaves nothing unsaid.
struct NoOptions {
    static const Schema& schema() {
        static const Schema table;
        return table;
    }
};

using FigureInput = Input<Figure, FigureOptions>;
/// A figure that has to be a mesh.
using MeshInput = Input<Figure, NoOptions>;
/// Any triangles, closed or not.
using OpenMeshInput = Input<Mesh, NoOptions>;
using PathInput = Input<Polyline, NoOptions>;
using ImageInput = Input<Image, NoOptions>;

}  // namespace tafoni
