// Figures: shapes that the user supplies in a file, either as a 2D outline or as a closed 3D mesh. Generators
// use them as objects to pack, or as regions to fill.
#pragma once

#include <tafoni/asset/image.h>
#include <tafoni/asset/lines.h>
#include <tafoni/asset/scene.h>
#include <tafoni/core/params.h>

#include <glm/vec2.hpp>

#include <variant>
#include <vector>

namespace tafoni {

/// X and Z of the corners of a polygon. The last joins the first.
using Loop = std::vector<glm::dvec2>;

/// An axis-aligned rectangle, usually of the ground: X and Z in metres.
struct Rectangle {
    glm::dvec2 low = {0, 0};
    glm::dvec2 high = {0, 0};
};

/// A flat figure: the points that lie within an odd number of its loops. Loops must not cross.
struct Outline {
    std::vector<Loop> loops;
    /// The bounds of the image that it was drawn on. If empty, the outline's own bounds are used.
    Rectangle canvas;
};

/// An outline, or a closed mesh.
using Figure = std::variant<Outline, Mesh>;

/// When an outline is traced from an image: which pixels count as inside it.
enum class Ink {
    dark,
    light,
    alpha,  ///< Every pixel that is not transparent.
    lines,  ///< The areas that thin lines enclose.
};

struct FigureOptions {
    std::optional<Ink> ink;  ///< Unset to choose from the image.

    static const Schema& schema();
};

/// For inputs that take no options.
struct NoOptions {
    static const Schema& schema();
};

/// What is kept of a mesh besides its triangles.
struct MeshOptions {
    /// Whether the mesh keeps its own UVs, normals and materials. Otherwise it is welded, smoothed and plain.
    bool materials = true;
    /// Those materials, if it has any. Reading the file sets this.
    std::shared_ptr<const Material> material;

    static const Schema& schema();
};

// Parameters that name a file. `Input<T, Options>` holds the decoded `T` and the options for reading it.
using FigureInput = Input<Figure, FigureOptions>;
/// A figure that has to be a mesh.
using MeshInput = Input<Figure, NoOptions>;
/// Any triangles, closed or not.
using OpenMeshInput = Input<Mesh, MeshOptions>;
using PathInput = Input<Polyline, NoOptions>;
using ImageInput = Input<Image, NoOptions>;

}  // namespace tafoni
