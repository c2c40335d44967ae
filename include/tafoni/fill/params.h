// What to fill, with what, and how far.
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/asset/model.h>
#include <tafoni/core/context.h>
#include <tafoni/core/schema.h>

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
    pebble,  ///< A dozen rounded outlines, drawn from the seed.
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
    Model plain;
    /// The same with its textures. It is called only for meshes and maps.
    std::function<Model(const Context& context)> painted;
};

struct ShapeParams {
    ShapeKind kind = ShapeKind::circle;
    /// If there is one, it stands in for `kind`.
    FigureInput file;
    std::string name;
    double weight = 1;
    double aspect = 0.65;
    int sides = 5;
    double inner = 0.5;
    /// The name of a kind of rock. `with_rocks` turns such a shape into several that have a `model`.
    std::string rock;
    /// If there is one, it stands in for `kind` and `file`. No recipe holds it.
    std::shared_ptr<const ShapeModel> model;

    /// `name`, or else the rock's, the file's stem or the kind's name.
    [[nodiscard]] std::string shown_name() const;

    /// Reads NAME or FILE, with an optional :WEIGHT.
    static Shorthand::Parts expand(std::string_view word);

    static const Schema& schema() {
        using Self = ShapeParams;
        static const Schema table = {{
            describe(&Self::kind, {.name = "kind",
                                   .help = "Built-in shape",
                                   .choices = {"segment", "circle", "square", "rectangle", "ellipse",
                                               "polygon", "star", "ring", "pebble", "lily", "sphere", "cube",
                                               "box", "ellipsoid", "tetrahedron", "torus"}}),
            describe(&Self::file,
                     {.name = "file", .help = "Outline or closed mesh, in place of a built-in shape"}),
            describe(&Self::rock,
                     {.name = "rock", .help = "Rock preset, or name among the rocks, in place of either"}),
            describe(&Self::name, {.name = "name",
                                   .help = "In placements and meshes; by default the file's or the kind's"}),
            describe(
                &Self::weight,
                {.name = "weight", .help = "Its share of the count, against the others", .limits = {0, 1e6}}),
            describe(&Self::aspect,
                     {.name = "aspect",
                      .help = "Each axis over the last, of a rectangle, ellipse, pebble, box or ellipsoid",
                      .limits = {0.05, 1}}),
            describe(&Self::sides,
                     {.name = "sides", .help = "Of a polygon, or the points of a star", .limits = {3, 64}}),
            describe(&Self::inner, {.name = "inner",
                                    .help = "Inner radius over outer, of a star, ring or torus",
                                    .limits = {0.05, 0.95}}),
        }};
        return table;
    }
};

enum class ContainerKind { interval, rectangle, circle, box, sphere };

struct ContainerParams {
    /// By default the interval, rectangle or box.
    std::optional<ContainerKind> kind;
    /// If there is one, it stands in for `kind`.
    FigureInput file;

    /// Reads NAME or FILE.
    static Shorthand::Parts expand(std::string_view word);

    static const Schema& schema() {
        using Self = ContainerParams;
        static const Schema table = {{
            describe(&Self::kind, {.name = "kind",
                                   .help = "Built-in container",
                                   .choices = {"interval", "rectangle", "circle", "box", "sphere"}}),
            describe(&Self::file,
                     {.name = "file", .help = "Outline or closed mesh, in place of a built-in container"}),
        }};
        return table;
    }
};

inline constexpr std::int64_t most_fill_shapes = 100000000;

/// A filling by Shier and Bourke's method. Shape i has a length, area or volume in proportion to
/// (i + first_index)^-exponent, and lies at random among the places where it overlaps nothing. A shape's size
/// is twice its scale: the side of a square or cube, and the bounding diameter of any other.
struct FillParams {
    Seed seed = 1;
    /// By default that of the shapes, the container or the path, and otherwise 2.
    std::optional<int> dimensions;
    /// By default segments, circles or spheres.
    std::vector<ShapeParams> shapes;
    ContainerParams container;
    PathInput path;
    std::optional<BoxSize> size;
    bool periodic = false;
    double rotation = 180;
    double gap = 0;

    std::optional<double> tightness;
    std::optional<double> exponent;
    std::optional<double> fractal_dimension;
    std::optional<double> first_index;
    std::optional<double> max_size;

    // With none of these, 10,000 shapes are placed.
    std::optional<std::int64_t> count;
    std::optional<double> coverage;
    std::optional<double> min_size;

    double patience = 1;
    bool weigh_facets = true;

    static const Schema& schema() {
        static const Schema table = join({space_schema(), sizes_schema()});
        return table;
    }

private:
    using Self = FillParams;

    static Schema space_schema() {
        return {{
            describe(&Self::seed, {.name = "seed", .help = "A 64-bit number or any word"}),
            describe(&Self::dimensions,
                     {.name = "dim", .help = "Dimensions; by default the shapes', or 2", .limits = {1, 3}}),
            describe(
                &Self::shapes,
                {.name = "shapes",
                 .help = "segment; circle, square, rectangle, ellipse, polygon, triangle, hexagon, star, "
                         "ring, pebble, lily, or an SVG, PNG or JPEG; sphere, cube, box, ellipsoid, "
                         "tetrahedron, torus, or a mesh; or a rock preset",
                 .flag = "shape",
                 .shorthand = {"NAME|FILE[:WEIGHT]", ShapeParams::expand}}),
            describe(&Self::container,
                     {.name = "container",
                      .help = "interval, rectangle, circle, box, sphere, an SVG, PNG or JPEG, or a mesh",
                      .shorthand = {"NAME|FILE", ContainerParams::expand}}),
            describe(&Self::path, {.name = "path", .help = "Line to fill with segments, as CSV or GeoJSON"}),
            describe(&Self::size, {.name = "size",
                                   .help = "Of the container, from the origin; by default 1, or a mesh's own",
                                   .unit = Unit::metres,
                                   .limits = {0.001, 1e7}}),
            describe(&Self::periodic,
                     {.name = "periodic", .help = "Shapes wrap round the edges, so that the result tiles"}),
            describe(&Self::rotation, {.name = "rotation",
                                       .help = "Most degrees that a shape is turned, or 'fixed' or 'free'",
                                       .limits = {0, 180},
                                       .named_values = {{"fixed", 0}, {"free", 180}}}),
            describe(&Self::gap, {.name = "gap",
                                  .help = "Room that a shape keeps from earlier ones, as a share of its size",
                                  .limits = {0, 1}}),
        }};
    }

    static Schema sizes_schema() {
        constexpr Alternatives steepness = {"steepness"};
        constexpr Alternatives start = {"start"};
        constexpr Alternatives stop = {"stop"};
        return {{
            describe(&Self::tightness,
                     {.name = "tightness",
                      .help = "How tightly to pack, where 1 is about as much as the shapes allow",
                      .limits = {0.01, 1},
                      .alternatives = steepness}),
            describe(&Self::exponent, {.name = "exponent",
                                       .help = "c, above 1: higher shrinks faster and packs tighter",
                                       .alternatives = steepness}),
            describe(&Self::fractal_dimension, {.name = "fractal-dimension",
                                                .help = "Of the gaps: the dimensions over c",
                                                .alternatives = steepness}),
            describe(&Self::first_index, {.name = "first-index",
                                          .help = "N: higher starts with more, smaller shapes",
                                          .limits = {1, 1e10},
                                          .alternatives = start}),
            describe(&Self::max_size, {.name = "max-size",
                                       .help = "Size of the largest shape",
                                       .unit = Unit::metres,
                                       .limits = {1e-9, 1e9},
                                       .alternatives = start}),
            describe(&Self::count, {.name = "count",
                                    .help = "Stop at this many shapes; 10000 if nothing says when to stop",
                                    .limits = {1, most_fill_shapes},
                                    .alternatives = stop}),
            describe(&Self::coverage, {.name = "coverage",
                                       .help = "Stop when this share, under 1, is filled",
                                       .alternatives = stop}),
            describe(&Self::min_size, {.name = "min-size",
                                       .help = "Stop at shapes of this size",
                                       .unit = Unit::metres,
                                       .limits = {1e-15, 1e9},
                                       .alternatives = stop}),
            describe(&Self::patience, {.name = "patience",
                                       .help = "Scales how long room is sought before giving up",
                                       .limits = {0.01, 100}}),
            describe(&Self::weigh_facets, {.name = "weigh-facets",
                                           .help = "Intricate outlines and meshes use up the patience sooner",
                                           .since = 2,
                                           .implied = "false"}),
        }};
    }
};

}  // namespace tafoni
