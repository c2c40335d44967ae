// The parameters of a rock. A genetic algorithm evolves a voxel shape, the skeleton, as in SpeedRock (Dart,
// De Rossi and Togelius, 2011). A surface, the skin, is fitted over it and then displaced and textured.
//
// Only `size` and `density` have units. Other real numbers lie in 0..1, and detail scales with the rock.
// docs/parameters.md gives the limits of each member.
#pragma once

#include <tafoni/core/params.h>

#include <optional>
#include <string>
#include <vector>

namespace tafoni {

enum class RockSkin {
    chipped,  ///< Planes fitted to the skeleton, then broken.
    classic,  ///< SpeedRock's: a sphere shrunk onto the skeleton.
};

enum class RockPose {
    lying,     ///< On its broadest side, with the pivot under its centre of mass.
    standing,  ///< On one end, likewise.
    floating,  ///< With the pivot at its centre of mass.
};

/// The shortest axis may be this fraction of the longest, and no less.
inline constexpr double thinnest_rock = 0.1;

/// The targets of the skeleton's evolution, and the rock's pose. Each rock picks a value from each `Range`.
struct RockShape {
    Range size = {1, 1};  ///< The longest axis, in metres.
    /// The ratios of the three axes, in any order. By default they follow from `breadth` and `thickness`.
    std::optional<Proportions> axes;
    Range breadth = {0.6, 0.88};     ///< The middle axis over the longest.
    Range thickness = {0.62, 0.92};  ///< The shortest axis over the middle.
    double chunkiness = 0.6;         ///< From notched and hollowed to solid.
    double roundness = 0.3;          ///< From cubic to spherical.
    /// The skeleton's L-system (an axiom and four rules), as `Rock::genome` gives it. If not empty, evolution
    /// is skipped.
    std::string genome;
    bool implode = true;    ///< Collapses the skeleton's voxels towards its centre, which closes its pores.
    double erosion = 0.15;  ///< Wears the skeleton and rounds the edges.
    RockSkin skin = RockSkin::chipped;
    RockPose pose = RockPose::lying;

    static const Schema& schema();
};

/// The pattern of joints: the cracks along which a rock left the bedrock, which become its main faces.
enum class Jointing {
    blocky,     ///< Three sets of parallel planes, roughly at right angles.
    columnar,   ///< Five to seven round the longest axis, and two across it.
    irregular,  ///< No parallel sets.
};

/// How the skin is broken and weathered. The first four shape only the chipped skin.
struct RockRelief {
    Jointing jointing = Jointing::blocky;
    int chips = 10;          ///< The number of corners knocked off.
    int scars = 16;          ///< The number of shell-shaped flakes struck from edges.
    int ledges = 8;          ///< The number of slabs split from faces.
    double facets = 0.5;     ///< The depth of the small planes of a rough break.
    double roughness = 0.5;  ///< The depth of lumps and grain.
    double foliation = 0.2;  ///< Stretches detail along the bedding (the rock's layers).
    double strata = 0;       ///< How far soft layers have weathered back.
    double cracks = 0.25;    ///< The fraction of the stone that is cracked.
    double pits = 0;         ///< From a few gas bubbles to a honeycomb.
    double pit_size = 0.03;  ///< The distance between pits, as a fraction of the rock's width.
    double craters = 0;      ///< The density of impact craters.
    double lobes = 0;        ///< The depth of a waist, or the height of a ridge round the equator.

    static const Schema& schema();
};

/// The rock's material. Nothing here moves a vertex.
struct RockStone {
    Color color = {0x8f, 0x8b, 0x84};         ///< The fresh stone.
    Color second_color = {0x74, 0x72, 0x70};  ///< Mottles and bands.
    Color stain = {0x86, 0x72, 0x58};         ///< The colour that weathering leaves.
    double variety = 0.3;                     ///< How much colours differ from rock to rock.
    double speckle = 0.25;                    ///< The contrast between crystals.
    double grain = 0.004;                     ///< The size of crystals, as a fraction of the rock's width.
    double banding = 0.1;                     ///< From mottles to bands along the bedding.
    double veins = 0.15;                      ///< How often pale veins cross the stone.
    double weathering = 0.5;                  ///< How stained the old faces are.
    double lichen = 0.15;                     ///< How much lichen has grown.
    double gloss = 0.15;                      ///< From dull to polished.
    double metal = 0;                         ///< The fraction that is metallic ore.
    double density = 2650;                    ///< Kilograms a cubic metre, for mass and inertia.

    static const Schema& schema();
};

struct RockDetail {
    /// The most triangles in each level of detail, finest first.
    std::vector<int> triangles = {4000};
    /// The textures' width, or 0 for none. Each level after the first halves it, down to 128.
    int pixels = 1024;
    bool flat = false;  ///< Flat shading, with no normal map.

    static const Schema& schema();
};

struct RockParams {
    Seed seed = 1;
    std::string family;  ///< A word added to the seed, so that two presets share no shape.
    RockShape shape;
    RockRelief relief;
    RockStone stone;
    RockDetail detail;

    static const Schema& schema();
};

}  // namespace tafoni
