// What each engine expects, as a row of one table.
#pragma once

#include <tafoni/output/target.h>

#include <glm/mat3x3.hpp>

namespace tafoni {

struct TileRule {
    /// The samples along a tile's side, in rising order. Empty if any window will do, as one piece.
    std::vector<int> sides;
    int usual_side = 0;
    /// Rows or columns that neighbours both hold.
    int shared = 0;
    /// Whether a window may be any multiple of the least side, so that its last tiles are smaller.
    bool is_ragged = false;
    /// From a tile's column and row to the end of its files' names.
    std::string_view suffix = "_x{}_y{}";
    /// Whether the importer sorts names as text, so that their numbers need leading zeros.
    bool sorts_as_text = false;
    /// Whether tiles are joined into one Unreal landscape. Then the whole must be a size that it takes, and a
    /// side is only the most that a tile may have.
    bool is_landscape = false;
};

/// The spacings that an engine keeps, in metres.
struct SpacingRule {
    /// They are multiples of this. 0 if any will do.
    double step = 0;
    double most = 0;

    [[nodiscard]] bool takes(double spacing) const;
    /// The nearest taken on either side, or the end of their range. Both need a `step`.
    [[nodiscard]] double rounded_down(double spacing) const;
    [[nodiscard]] double rounded_up(double spacing) const;
};

/// Terrain3D keeps a terrain in square regions, whose side is a power of two.
struct RegionRule {
    int usual = 0;
    int largest = 0;
    /// East or south of the origin.
    int most_regions = 0;
    /// Of a tile in its importer, in metres.
    double farthest_position = 0;

    /// The least side, from the usual one up, at which the regions reach as far as `samples`.
    [[nodiscard]] int size_for(int samples) const;
};

/// A terrain tile as its engine is told of it.
struct TerrainShape {
    Extent<int> samples;
    double spacing = 0;
    Range heights;
};

struct EngineRules {
    std::string_view name;

    /// The layers in the usual set of a window, and in that of anything else. Empty for the generator's own.
    std::vector<std::string_view> ground_set;
    std::vector<std::string_view> other_set;
    /// The usual one first.
    std::vector<std::string_view> height_formats = {".exr"};
    std::string_view mesh_format = ".glb";

    TileRule tiles;
    SpacingRule spacings;
    std::optional<RegionRule> regions;
    /// Whether its terrain grows northwards from the south-west corner.
    bool is_south_first = false;
    /// Whether it takes a grey file for each of the four weights.
    bool splits_weights = false;
    /// Whether a splat map has 2^n pixels a side, one fewer than its tile has samples.
    bool shrinks_weights = false;
    /// The alpha that means nothing, if the engine reads something other than opacity in a colour map's.
    std::optional<std::uint8_t> neutral_alpha;
    bool is_green_down = false;

    /// Where its glTF importer puts Tafoni's X, Y and Z.
    glm::dmat3 axes = glm::dmat3(1);
    double units_per_metre = 1;
    /// From a mesh's name and a hull's number to the name that makes a node its collider. Empty if none does.
    std::string_view collider_name;
    bool reads_instancing = false;
    /// What NAME.csv.import must say for the engine to leave NAME.csv as it is. Empty if it does anyway.
    std::string_view csv_sidecar;

    /// What to type for each tile, and how far above its position at sea level it must be put, in metres.
    std::vector<Fact> (*terrain_facts)(const TerrainShape& tile) = nullptr;
    double (*terrain_lift)(const Range& heights) = [](const Range& /*heights*/) { return 0.0; };
    std::vector<std::string_view> terrain_steps;
    std::string_view normal_step;
    std::string_view mesh_step;
    std::string_view collider_step;
};

const EngineRules& rules_of(Engine engine);

}  // namespace tafoni
