// Where a pile stands, and what it is made of.
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/asset/heightfield.h>
#include <tafoni/rock/params.h>

#include <optional>
#include <vector>

namespace tafoni {

enum class RegionKind { heap, box, wall, arch, sphere };

struct PileRegion {
    /// By default a wall if there is a path, and otherwise a heap.
    std::optional<RegionKind> kind;
    /// If there is one, it stands in for `kind`.
    FigureInput file;

    /// Reads NAME or FILE.
    static Shorthand::Parts expand(std::string_view word);

    static const Schema& schema() {
        static const Schema table = {{
            describe(&PileRegion::kind, {.name = "kind",
                                         .help = "Built-in region",
                                         .choices = {"heap", "box", "wall", "arch", "sphere"}}),
            describe(&PileRegion::file,
                     {.name = "file", .help = "Outline or closed mesh, in place of a built-in region"}),
        }};
        return table;
    }
};

enum class GroundKind {
    flat,  ///< The plane Y = 0.
    none,  ///< The pile holds together by itself, as an asteroid does.
};

struct PileGround {
    /// By default none under a sphere or a mesh, and otherwise flat.
    std::optional<GroundKind> kind;
    /// If there is one, it stands in for `kind`.
    ElevationInput file;
    /// X and Z of the file's north-west node. By default where Tafoni exported it from, or else 0, 0.
    std::optional<glm::dvec2> origin;

    /// Reads NAME or FILE.
    static Shorthand::Parts expand(std::string_view word);

    static const Schema& schema() {
        static const Schema table = {{
            describe(&PileGround::kind,
                     {.name = "kind", .help = "Built-in ground", .choices = {"flat", "none"}}),
            describe(&PileGround::file,
                     {.name = "file", .help = "Elevation grid, in place of a built-in ground"}),
            describe(
                &PileGround::origin,
                {.name = "origin",
                 .help =
                     "X,Z of the grid's north-west node; by default where Tafoni exported it from, or 0,0",
                 .unit = Unit::metres,
                 .limits = {-1e8, 1e8},
                 .since = 2,
                 .implied = "0,0"}),
        }};
        return table;
    }
};

enum class PileFaces {
    rough,    ///< Rocks stick out of the region a little, and only boulders are cut.
    dressed,  ///< Rocks are cut to the region's faces.
};

/// The space to fill.
struct PileSite {
    PileRegion region;
    PathInput path;
    /// By default one that suits the region. A mesh, and an outline that is not a picture, then stay as they
    /// are.
    std::optional<BoxSize> size;
    /// In place of that of `size`.
    std::optional<double> height;
    PileGround ground;
    /// By default the origin, or the middle of an elevation grid.
    std::optional<glm::dvec2> at;
    double repose = 35;
    double batter = 0;
    double ring = 0.22;
    double strays = 0.5;
    /// By default rough on a heap, a sphere or a mesh.
    std::optional<PileFaces> faces;
    /// With no ground: whether each separate part of a figure gets rocks, or only the one that holds most.
    bool every_part = true;

    static const Schema& schema() {
        using Self = PileSite;
        static const Schema table = {{
            describe(
                &Self::region,
                {.name = "region",
                 .help =
                     "heap, box, wall, arch, sphere, a closed mesh, or an outline from a picture or a GIS",
                 .shorthand = {"NAME|FILE", PileRegion::expand}}),
            describe(&Self::path,
                     {.name = "path", .help = "Line for a wall or a heap to follow, from a CSV or a GIS"}),
            describe(&Self::size, {.name = "size",
                                   .help = "Length, height and depth of the region",
                                   .unit = Unit::metres,
                                   .limits = {1e-3, 1e7}}),
            describe(&Self::height, {.name = "height",
                                     .help = "Of the region, in place of that of --size",
                                     .unit = Unit::metres,
                                     .limits = {1e-3, 1e7}}),
            describe(&Self::ground,
                     {.name = "ground",
                      .help = "flat, none, or an elevation file; by default none under a sphere or a mesh",
                      .shorthand = {"NAME|FILE", PileGround::expand}}),
            describe(&Self::at, {.name = "at",
                                 .help = "The region's middle; by default 0,0 or the middle of the ground",
                                 .unit = Unit::metres,
                                 .limits = {-1e8, 1e8}}),
            describe(&Self::repose,
                     {.name = "repose", .help = "Degrees at which a heap's sides rise", .limits = {5, 85}}),
            describe(&Self::batter, {.name = "batter",
                                     .help = "Degrees by which a wall, box or outline leans in",
                                     .limits = {0, 60}}),
            describe(&Self::ring, {.name = "ring",
                                   .help = "Thickness of an arch, as a share of its length",
                                   .limits = {0.02, 0.45}}),
            describe(&Self::strays, {.name = "strays",
                                     .help = "How many stones lie beyond the foot of a heap",
                                     .limits = {0, 1}}),
            describe(&Self::faces, {.name = "faces",
                                    .help = "Whether rocks are left whole, or cut to the region",
                                    .choices = {"rough", "dressed"}}),
            describe(&Self::every_part,
                     {.name = "every-part",
                      .help = "With no ground, fill each part of the region, and not only the largest",
                      .since = 2,
                      .implied = "false"}),
        }};
        return table;
    }
};

/// The largest rock may be this many times as long as the smallest.
inline constexpr double widest_spread = 10;

/// The rocks' shapes. What has no value suits the faces: tumbled stone if they are rough, and laid stone if
/// they are dressed.
struct PileStones {
    /// One size stands for the middle of a range as wide as `spread`.
    Range rock_size = {0.5, 0.5};
    double spread = 5;
    std::optional<double> flatness;
    std::optional<double> jumble;
    std::optional<double> fit;
    /// By default these suit the kind of rock. Erosion moves no rock and no contact.
    std::optional<double> roundness;
    std::optional<double> erosion;

    static const Schema& schema() {
        using Self = PileStones;
        static const Schema table = {{
            describe(&Self::rock_size, {.name = "rock-size",
                                        .help = "Length of a middling rock, or of the smallest and largest",
                                        .unit = Unit::metres,
                                        .limits = {1e-4, 1e6},
                                        .single = true}),
            describe(&Self::spread, {.name = "spread",
                                     .help = "Largest rock over smallest, where --rock-size is one length",
                                     .limits = {1, widest_spread}}),
            describe(&Self::flatness, {.name = "flatness", .help = "From lumps to slabs", .limits = {0, 1}}),
            describe(&Self::jumble,
                     {.name = "jumble", .help = "From lying level to lying anyhow", .limits = {0, 1}}),
            describe(&Self::fit,
                     {.name = "fit", .help = "From tipped loosely to fitted closely", .limits = {0, 1}}),
            describe(&Self::roundness, {.name = "roundness",
                                        .help = "From blocks to pebbles; by default to suit --rock",
                                        .limits = {0, 1}}),
            describe(&Self::erosion,
                     {.name = "erosion",
                      .help = "Wears rocks away between their contacts; by default that of --rock",
                      .limits = {0, 1}}),
        }};
        return table;
    }
};

/// The kind of rock: those of a rock's parameters that a pile can use. All but `erosion` only paint.
struct PileRock {
    double erosion = RockShape{}.erosion;
    RockRelief relief;
    RockStone stone;
    bool flat = false;

    static const Schema& schema();
};

/// Every rock fits in this many triangles. Under it, a rock has as many as it needs to keep clear of the
/// others.
inline constexpr int least_pile_triangles = 60;

struct PileDetail {
    /// The most triangles of a rock in each level of detail, finest first.
    std::vector<int> triangles = {200};
    /// All rocks and levels share one set of maps.
    int pixels = 2048;

    static const Schema& schema() {
        static const Schema table = {{
            describe(&PileDetail::triangles,
                     {.name = "triangles",
                      .help = "Most triangles of a rock in each level of detail, finest first",
                      .limits = {20, 4000}}),
            describe(&PileDetail::pixels,
                     {.name = "pixels",
                      .help = "Width of the textures that all rocks share: 0 for none, or at least 64",
                      .limits = {0, 8192}}),
        }};
        return table;
    }
};

struct PileParams {
    Seed seed = 1;
    PileSite site;
    PileStones stones;
    PileRock rock;
    PileDetail detail;

    static const Schema& schema() {
        using Self = PileParams;
        static const Schema table = join({
            {{describe(&Self::seed, {.name = "seed", .help = "A 64-bit number or any word"})}},
            section(&Self::site, "Region"),
            section(&Self::stones, "Rocks"),
            {{describe(&Self::rock, {.name = "rock", .help = "Rock preset whose surface the rocks take"})}},
            section(&Self::detail, "Detail"),
        });
        return table;
    }
};

}  // namespace tafoni
