// The parameters of a rock pile: its region, ground, rock shapes and detail.
// docs/parameters.md gives the limits of each member.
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
    /// An outline or closed mesh. If given, it replaces `kind`.
    FigureInput file;

    /// Reads NAME or FILE.
    static ShorthandParts expand(std::string_view word);

    static const Schema& schema();
};

enum class GroundKind {
    flat,  ///< The plane Y = 0.
    none,  ///< The pile holds together by itself, as an asteroid does.
};

struct PileGround {
    /// By default none under a sphere or a mesh, and otherwise flat.
    std::optional<GroundKind> kind;
    /// An elevation grid. If given, it replaces `kind`.
    ElevationInput file;
    /// X and Z of the file's north-west node. By default where Tafoni exported it from, or else 0, 0.
    std::optional<glm::dvec2> origin;

    /// Reads NAME or FILE.
    static ShorthandParts expand(std::string_view word);

    static const Schema& schema();
};

enum class PileFaces {
    rough,    ///< Rocks stick out of the region a little, and only boulders are cut.
    dressed,  ///< Rocks are cut to the region's faces.
};

/// The space to fill.
struct PileSite {
    PileRegion region;
    PathInput path;  ///< A polyline for a wall or a heap to follow.
    /// The region's length, height and depth in metres. The default suits the kind of region, and leaves a
    /// mesh, or an outline that is not from an image, at its own size.
    std::optional<BoxSize> size;
    /// Metres. Overrides the height in `size`.
    std::optional<double> height;
    PileGround ground;
    /// X and Z of the region's middle, in metres. By default the origin, or the middle of an elevation grid.
    std::optional<glm::dvec2> at;
    double repose = 35;   ///< The slope of a heap's sides, in degrees.
    double batter = 0;    ///< Degrees by which the sides of a wall, box or outline lean in.
    double ring = 0.22;   ///< An arch's thickness, as a fraction of its length.
    double strays = 0.5;  ///< 0 to 1: how many stones lie beyond the foot of a heap.
    /// By default rough on a heap, a sphere or a mesh.
    std::optional<PileFaces> faces;
    /// With no ground: whether each disconnected part of the region gets rocks, or only the one that holds
    /// most.
    bool every_part = true;
    /// The height in metres of a wall's top row, of slabs set on edge, or 0 for none. The row takes at most
    /// half of the wall's height. By default a dressed wall has one, unless it is many rocks thick.
    std::optional<double> coping;

    static const Schema& schema();
};

/// The largest rock may be this many times as long as the smallest.
inline constexpr double widest_spread = 10;

/// The rocks' shapes. Unset values follow `PileSite::faces`: tumbled stone if rough, and laid stone if
/// dressed.
struct PileStones {
    /// The lengths of the smallest and largest rock, in metres. If the two are equal, that length is the
    /// middle of the range, and `spread` sets its width.
    Range rock_size = {0.5, 0.5};
    double spread = 5;  ///< The largest rock's length over the smallest's, if `rock_size` is one length.
    std::optional<double> flatness;  ///< From lumps (0) to slabs (1).
    std::optional<double> jumble;    ///< From lying level (0) to lying at any angle (1).
    std::optional<double> fit;       ///< From loosely tipped (0) to closely fitted (1).
    /// From blocks (0) to pebbles (1). The default suits the kind of rock.
    std::optional<double> roundness;
    /// 0 to 1: wears rocks away between their contacts, and moves no rock or contact. By default
    /// `PileRock::erosion`.
    std::optional<double> erosion;

    static const Schema& schema();
};

/// The subset of a rock's parameters that a pile uses. All but `erosion` affect only the textures.
struct PileRock {
    double erosion = RockShape{}.erosion;  ///< Sets the defaults of `PileStones::erosion` and `roundness`.
    RockRelief relief;
    RockStone stone;
    bool flat = false;  ///< Flat shading, with no normal map.

    static const Schema& schema();
};

/// A triangle budget that every rock can meet. With a lower budget, a rock still gets as many as it needs to
/// keep clear of the others.
inline constexpr int least_pile_triangles = 60;

/// The smallest triangle budget of a shell.
inline constexpr int least_shell_triangles = 50;

struct PileDetail {
    /// The most triangles of a rock in each level of detail, finest first.
    std::vector<int> triangles = {200};
    /// The width of the textures that all rocks and levels share, or 0 for none.
    int pixels = 2048;
    /// The most triangles of the pile's shell in each level of detail, finest first, or a single 0 for none.
    std::vector<int> shell = {0};
    /// Whether `Pile::outer_scene` traces rays to find the hidden rocks, or judges only by their depth.
    bool cull = true;

    static const Schema& schema();
};

struct PileParams {
    Seed seed = 1;
    PileSite site;
    PileStones stones;
    PileRock rock;
    PileDetail detail;

    static const Schema& schema();
};

}  // namespace tafoni
