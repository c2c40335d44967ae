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
    /// Whether the engine joins tiles into one terrain, which is best of one tile's size.
    bool prefers_whole = false;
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
    Range spacings = {0, std::numeric_limits<double>::max()};
    /// Whether a terrain's position counts samples, and not units.
    bool places_by_samples = false;
    /// The most samples east or south of the first tile at which its importer will place another.
    int farthest_tile = std::numeric_limits<int>::max();
    /// Whether its terrain grows northwards from the south-west corner.
    bool is_south_first = false;
    /// Whether it takes a grey file for each of the four weights.
    bool splits_weights = false;
    bool is_green_down = false;

    /// Where its glTF importer puts Tafoni's X, Y and Z.
    glm::dmat3 axes = glm::dmat3(1);
    double units_per_metre = 1;
    /// From a mesh's name and a hull's number to the name that makes a node its collider. Empty if none does.
    std::string_view collider_name;
    bool reads_instancing = false;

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
