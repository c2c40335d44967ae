// The parameters of a fractal space filling: its container, shapes and size law.
// docs/parameters.md gives the limits of each member.
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/asset/model.h>
#include <tafoni/core/context.h>
#include <tafoni/core/params.h>

#include <optional>
#include <vector>

namespace tafoni {

enum class ShapeKind {
    segment,
    circle,
    square,
    rectangle,
    ellipse,
    polygon,
    star,
    ring,
    pebble,  ///< A dozen rounded outlines, generated from the seed.
    lily,    ///< Four round leaves, each with a notch.
    sphere,
    cube,
    box,
    ellipsoid,
    tetrahedron,
    torus,
};

/// A closed model as a shape. In two dimensions its outline from above is placed, and it lies half buried.
struct ShapeModel {
    Model plain;  ///< Without textures.
    /// Returns the model with its textures. Called only for meshes and maps.
    std::function<Model(const Context& context)> painted;
};

/// One kind of shape in the mixture.
struct ShapeParams {
    ShapeKind kind = ShapeKind::circle;
    /// An outline or closed mesh. If given, it replaces `kind`.
    FigureInput file;
    std::string name;   ///< Its name in placements and meshes.
    double weight = 1;  ///< Its share of the count, relative to the other kinds.
    /// For a rectangle, ellipse, pebble, box or ellipsoid: the axes' lengths are 1 : aspect : aspect^2.
    double aspect = 0.65;
    int sides = 5;       ///< The sides of a polygon, or the points of a star.
    double inner = 0.5;  ///< Inner radius over outer, of a star, ring or torus.
    /// The name of a kind of rock. `with_rocks` turns such a shape into several that have a `model`.
    std::string rock;
    /// If given, replaces `kind` and `file`. It can be set only from code, and is not saved in recipes.
    std::shared_ptr<const ShapeModel> model;

    /// `name`, or else the rock's, the file's stem or the kind's name.
    [[nodiscard]] std::string shown_name() const;

    /// Reads NAME or FILE, with an optional :WEIGHT.
    static ShorthandParts expand(std::string_view word);

    static const Schema& schema();
};

enum class ContainerKind { interval, rectangle, circle, box, sphere };

struct ContainerParams {
    /// By default the interval, rectangle or box.
    std::optional<ContainerKind> kind;
    /// An outline or closed mesh. If given, it replaces `kind`.
    FigureInput file;

    /// Reads NAME or FILE.
    static ShorthandParts expand(std::string_view word);

    static const Schema& schema();
};

inline constexpr std::int64_t most_fill_shapes = 100000000;

/// Shier and Bourke's method places shapes one at a time, each at a random position where it overlaps
/// nothing. They shrink by this size law, where the measure is length, area or volume:
///   measure(i) = constant * (i + first_index)^-exponent
/// A shape's "size" is the side of a square or cube, and the bounding diameter of any other. It is twice the
/// scale of the shape's transform.
struct FillParams {
    Seed seed = 1;
    /// 1, 2 or 3. By default that of the shapes, the container or the path, and otherwise 2.
    std::optional<int> dimensions;
    /// By default segments, circles or spheres.
    std::vector<ShapeParams> shapes;
    ContainerParams container;
    PathInput path;               ///< A polyline to fill with segments.
    std::optional<BoxSize> size;  ///< The container's sides in metres. By default 1, or a mesh's own.
    bool periodic = false;        ///< Shapes wrap round the edges, so that the result tiles.
    double rotation = 180;        ///< The largest random rotation of a shape, in degrees.
    double gap = 0;               ///< The clearance from earlier shapes, as a fraction of a shape's size.

    // The size law: three alternative ways to give its exponent, then two to give its start.
    std::optional<double> tightness;          ///< The exponent, from 1 (at 0) to where shapes jam (at 1).
    std::optional<double> exponent;           ///< Above 1. A higher one shrinks the shapes faster.
    std::optional<double> fractal_dimension;  ///< The gaps' dimension: `dimensions` over the exponent.
    std::optional<double> first_index;        ///< A higher one starts with more, smaller shapes.
    std::optional<double> max_size;           ///< The largest shape's size, in metres.

    // Three alternative ways to say when to stop. With none, 10,000 shapes are placed.
    std::optional<std::int64_t> count;  ///< At this many shapes.
    std::optional<double> coverage;     ///< When this fraction of the container is filled.
    std::optional<double> min_size;     ///< At shapes of this size, in metres.

    double patience = 1;       ///< Scales the work spent searching for room before giving up.
    bool weigh_facets = true;  ///< Shapes with many edges or triangles use up that work sooner.

    static const Schema& schema();
};

}  // namespace tafoni
