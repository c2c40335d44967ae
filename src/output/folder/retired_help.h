// Saved recipes (TOML files of parameters) have each parameter's help as a comment. Tafoni overwrites an
// edited recipe only if the user has added no comments. This list holds the help of earlier releases that has
// since been reworded, so that it is not taken for the user's. Add the old comment here when help changes.
#pragma once

#include <array>
#include <string_view>

namespace tafoni::folder {

inline constexpr auto retired_help = std::to_array<std::string_view>({
    "# A whole number or any word",
    "# Coarse elevation grid to refine",
    "# Degrees that it is turned, clockwise on the map",
    "# Distance between pits, as a share of the rock's width",
    "# Elevation grid to lay there in place of a pad",
    "# Elevation grid, in place of a built-in ground",
    "# Flat pads and height patches, laid last",
    "# How a PNG's colours stand for heights (shades, terrain-rgb, terrarium)",
    "# How far invented land breaks up into islands",
    "# How far rock layers make cliffs and benches, with no input",
    "# How much of the invented land is rugged",
    "# Its share of the count, against the others",
    "# Line for a wall or a heap to follow, as CSV or GeoJSON",
    "# Of a pad, by default the ground's at its centre; added to a patch (m)",
    "# Room that a shape keeps from earlier ones, as a share of its size",
    "# Scales invented detail",
    "# Scales invented detail; 0 only interpolates",
    "# Scales invented heights and depths",
    "# Scales the depth of gullies",
    "# Scales the heights of invented land",
    "# Share of it that is metallic ore",
    "# Share of its height that lies in the ground",
    "# Share of its size that each keeps to itself; less for trees",
    "# Share of the area that is sea, with no input",
    "# Share of the invented land that is rugged",
    "# Share of the stone that is cracked",
    "# Shrink a rough painting to so many samples across; the rest is invented",
    "# Sides of a pad; a patch has its own (m)",
    "# Size of crystals, as a share of the rock's width",
    "# Stop when this share, under 1, is filled",
    "# The heights of a PNG's colours, as in 2050c0=-50,40a040=100,fff=2km",
    "# Thickness of an arch, as a share of its length",
    "# What the maps show the shapes as (plain, stone, bubble, pore, leaf, crater)",
    "# Which part of an SVG or PNG is the figure (dark, light, alpha, lines)",
    "# Width of the blend into the ground around (m)",
    "# heap, box, wall, arch, sphere, a closed mesh, or an SVG, PNG or GeoJSON outline",
    "# interval, rectangle, circle, box, sphere, an SVG or PNG, or a mesh",
    "# segment; circle, square, rectangle, ellipse, polygon, triangle, hexagon, star, ring, pebble, lily, or "
    "an SVG or PNG; sphere, cube, box, ellipsoid, tetrahedron, torus, or a mesh; or a rock preset",
});

}  // namespace tafoni::folder
