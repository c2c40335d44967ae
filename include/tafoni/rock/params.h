// What a rock is like. Only `size` and `density` have units: all detail is in proportion to the rock.
#pragma once

#include <tafoni/core/schema.h>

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

/// The shortest axis may be this share of the longest, and no less.
inline constexpr double thinnest_rock = 0.1;

/// What SpeedRock evolves a skeleton towards, and how the rock is placed.
struct RockShape {
    Range size = {1, 1};
    /// In any order. By default they are drawn for each rock from `breadth` and `thickness`.
    std::optional<Proportions> axes;
    Range breadth = {0.6, 0.88};
    Range thickness = {0.62, 0.92};
    double chunkiness = 0.6;
    double roundness = 0.3;
    /// If not empty, it stands in for evolution.
    std::string genome;
    bool implode = true;
    double erosion = 0.15;
    RockSkin skin = RockSkin::chipped;
    RockPose pose = RockPose::lying;

    static const Schema& schema() {
        using Self = RockShape;
        static const Schema table = {{
            describe(&Self::size, {.name = "size",
                                   .help = "Longest axis",
                                   .unit = Unit::metres,
                                   .limits = {1e-4, 1e7},
                                   .single = true}),
            describe(&Self::axes, {.name = "axes",
                                   .help = "Proportions, in place of --breadth and --thickness",
                                   .limits = {1e-6, 1e9}}),
            describe(&Self::breadth, {.name = "breadth",
                                      .help = "Middle axis over longest",
                                      .limits = {thinnest_rock, 1},
                                      .single = true}),
            describe(&Self::thickness, {.name = "thickness",
                                        .help = "Shortest axis over middle",
                                        .limits = {thinnest_rock, 1},
                                        .single = true}),
            describe(&Self::chunkiness,
                     {.name = "chunkiness", .help = "From notched and hollowed to solid", .limits = {0, 1}}),
            describe(&Self::roundness,
                     {.name = "roundness", .help = "From cubic to spherical", .limits = {0, 1}}),
            describe(&Self::genome,
                     {.name = "genome",
                      .help = "Axiom and four rules, as a report prints them, in place of evolution",
                      .shorthand = {"GENOME"}}),
            describe(&Self::implode, {.name = "implode", .help = "Collapse the skeleton towards its centre"}),
            describe(
                &Self::erosion,
                {.name = "erosion", .help = "Wears the skeleton and rounds the edges", .limits = {0, 1}}),
            describe(
                &Self::skin,
                {.name = "skin", .help = "How the skeleton is covered", .choices = {"chipped", "classic"}}),
            describe(&Self::pose, {.name = "pose",
                                   .help = "How it rests; floating puts the pivot at the centre of mass",
                                   .choices = {"lying", "standing", "floating"}}),
        }};
        return table;
    }
};

/// The cracks along which a rock left the bedrock.
enum class Jointing {
    blocky,     ///< Three sets, roughly square to each other.
    columnar,   ///< Five to seven round the longest axis, and two across it.
    irregular,  ///< No sets.
};

/// How the skin is broken and weathered. The first four shape only the chipped skin.
struct RockRelief {
    Jointing jointing = Jointing::blocky;
    int chips = 10;
    int scars = 16;
    int ledges = 8;
    double facets = 0.5;
    double roughness = 0.5;
    double foliation = 0.2;
    double strata = 0;
    double cracks = 0.25;
    double pits = 0;
    double pit_size = 0.03;
    double craters = 0;
    double lobes = 0;

    static const Schema& schema() {
        using Self = RockRelief;
        static const Schema table = {{
            describe(&Self::jointing, {.name = "jointing",
                                       .help = "How the main faces lie",
                                       .choices = {"blocky", "columnar", "irregular"}}),
            describe(&Self::chips, {.name = "chips", .help = "Corners knocked off", .limits = {0, 200}}),
            describe(&Self::scars,
                     {.name = "scars", .help = "Shell-shaped flakes struck from edges", .limits = {0, 200}}),
            describe(&Self::ledges,
                     {.name = "ledges", .help = "Slabs spalled from faces", .limits = {0, 200}}),
            describe(
                &Self::facets,
                {.name = "facets", .help = "Depth of the small planes of a rough break", .limits = {0, 1}}),
            describe(&Self::roughness,
                     {.name = "roughness", .help = "Depth of lumps and grain", .limits = {0, 1}}),
            describe(&Self::foliation,
                     {.name = "foliation", .help = "Draws detail out along the bedding", .limits = {0, 1}}),
            describe(&Self::strata,
                     {.name = "strata", .help = "How far soft beds have weathered back", .limits = {0, 1}}),
            describe(&Self::cracks,
                     {.name = "cracks", .help = "Share of the stone that is cracked", .limits = {0, 1}}),
            describe(&Self::pits,
                     {.name = "pits", .help = "From a few gas bubbles to a honeycomb", .limits = {0, 1}}),
            describe(&Self::pit_size, {.name = "pit-size",
                                       .help = "Distance between pits, as a share of the rock's width",
                                       .limits = {0.005, 0.3}}),
            describe(&Self::craters,
                     {.name = "craters", .help = "How densely impacts lie", .limits = {0, 1}}),
            describe(&Self::lobes, {.name = "lobes",
                                    .help = "How deep a waist, or how high a ridge round the equator",
                                    .limits = {0, 1}}),
        }};
        return table;
    }
};

/// What a rock is made of. Nothing here moves a vertex.
struct RockStone {
    Color color = {0x8f, 0x8b, 0x84};
    Color second_color = {0x74, 0x72, 0x70};
    Color stain = {0x86, 0x72, 0x58};
    double variety = 0.3;
    double speckle = 0.25;
    double grain = 0.004;
    double banding = 0.1;
    double veins = 0.15;
    double weathering = 0.5;
    double lichen = 0.15;
    double gloss = 0.15;
    double metal = 0;
    double density = 2650;

    static const Schema& schema() {
        using Self = RockStone;
        static const Schema table = {{
            describe(&Self::color, {.name = "color", .help = "Of the fresh stone"}),
            describe(&Self::second_color, {.name = "second-color", .help = "Of its mottles and bands"}),
            describe(&Self::stain, {.name = "stain", .help = "Colour that weathering leaves"}),
            describe(
                &Self::variety,
                {.name = "variety", .help = "How much colours differ from rock to rock", .limits = {0, 1}}),
            describe(&Self::speckle,
                     {.name = "speckle", .help = "Contrast between crystals", .limits = {0, 1}}),
            describe(&Self::grain, {.name = "grain",
                                    .help = "Size of crystals, as a share of the rock's width",
                                    .limits = {0.001, 0.1}}),
            describe(
                &Self::banding,
                {.name = "banding", .help = "From mottles to bands along the bedding", .limits = {0, 1}}),
            describe(&Self::veins,
                     {.name = "veins", .help = "How often pale veins cross it", .limits = {0, 1}}),
            describe(&Self::weathering,
                     {.name = "weathering", .help = "How stained its old faces are", .limits = {0, 1}}),
            describe(&Self::lichen, {.name = "lichen", .help = "How much has grown on it", .limits = {0, 1}}),
            describe(&Self::gloss, {.name = "gloss", .help = "From dull to polished", .limits = {0, 1}}),
            describe(&Self::metal,
                     {.name = "metal", .help = "Share of it that is metallic ore", .limits = {0, 1}}),
            describe(&Self::density, {.name = "density",
                                      .help = "Kilograms a cubic metre, for mass and inertia",
                                      .limits = {1, 1e5}}),
        }};
        return table;
    }
};

struct RockDetail {
    /// The most triangles in each level of detail, finest first.
    std::vector<int> triangles = {4000};
    /// Each level after the first has maps of half the width, down to 128.
    int pixels = 1024;
    bool flat = false;

    static const Schema& schema() {
        using Self = RockDetail;
        static const Schema table = {{
            describe(&Self::triangles, {.name = "triangles",
                                        .help = "Most triangles in each level of detail, finest first",
                                        .limits = {20, 200000}}),
            describe(&Self::pixels, {.name = "pixels",
                                     .help = "Width of the textures: 0 for none, or at least 64",
                                     .limits = {0, 8192}}),
            describe(&Self::flat, {.name = "flat", .help = "Shade each triangle flat, with no normal map"}),
        }};
        return table;
    }
};

struct RockParams {
    Seed seed = 1;
    std::string family;
    RockShape shape;
    RockRelief relief;
    RockStone stone;
    RockDetail detail;

    static const Schema& schema() {
        using Self = RockParams;
        static const Schema table = join({
            {{describe(&Self::seed, {.name = "seed", .help = "A 64-bit number or any word"}),
              describe(&Self::family,
                       {.name = "family",
                        .help = "A word added to the seed, so that two presets share no shape"})}},
            section(&Self::shape, "Shape"),
            section(&Self::relief, "Relief"),
            section(&Self::stone, "Stone"),
            section(&Self::detail, "Detail"),
        });
        return table;
    }
};

}  // namespace tafoni
