// The table of what each export target (a game engine, Blender, the web or a 3D printer) expects: formats,
// tile sizes, axes, units and import instructions. A "window" is the rectangle of terrain being exported, as
// a grid of height samples.
#pragma once

#include <tafoni/output/target.h>

#include "core/vector_math.h"

namespace tafoni {

/// The heightmap tiles that an engine accepts.
struct TileRule {
    /// The allowed numbers of samples along a tile's side, ascending. Empty if a window of any size is
    /// accepted, untiled.
    std::vector<int> sides;
    int default_side = 0;  ///< The side to aim for if the user gives no number of samples.
    /// Rows or columns of samples that neighbouring tiles share.
    int overlap = 0;
    /// Whether a window may be any multiple of the smallest side, so that its last tiles are smaller.
    bool allows_partial_tiles = false;
    /// The format of a tile's file name suffix, given its column and row.
    std::string_view suffix = "_x{}_y{}";
    /// Whether the importer sorts names as text, so that their numbers need leading zeros.
    bool zero_pads_indices = false;
    /// Whether tiles are joined into one Unreal landscape. The whole window must then be a valid landscape
    /// size, and `sides` only limits the tiles' size.
    bool is_unreal_landscape = false;
};

/// The sample spacings that an engine accepts, in metres.
struct SpacingRule {
    /// Spacings must be multiples of this. 0 if any spacing is accepted.
    double step = 0;
    double max_spacing = 0;

    [[nodiscard]] bool accepts(double spacing) const;
    /// The nearest accepted spacing below or above, clamped to the accepted range. `step` must be positive.
    [[nodiscard]] double rounded_down(double spacing) const;
    [[nodiscard]] double rounded_up(double spacing) const;
};

/// Godot's Terrain3D stores a terrain in square regions, whose side in samples is a power of two.
struct RegionRule {
    int default_side = 0;
    int max_side = 0;
    /// The most regions that fit east or south of the origin.
    int max_regions = 0;
    /// The largest tile position that the importer accepts, in metres.
    double max_position = 0;

    /// The smallest region side, from `default_side` up, at which the regions cover `samples`.
    [[nodiscard]] int size_for(int samples) const;
};

/// The dimensions of one terrain tile, from which its import settings follow.
struct TerrainTileSize {
    Extent<int> samples;
    double spacing = 0;  ///< Metres between samples.
    Range heights;       ///< The height range, in metres.
};

/// How the nine materials' weights and textures are packed into channels.
enum class MaterialPacking {
    none,
    unity,       ///< Three RGBA splat maps, and a mask map for each material.
    terrain_3d,  ///< A control map, heights in the albedos' alpha, and roughness in the normal maps'.
};

struct EngineRules {
    std::string_view name;

    /// The layers that an output folder gets by default, for a window and for any other result, such as a
    /// rock. If empty, the generator's own default set applies.
    std::vector<std::string_view> window_layers;
    std::vector<std::string_view> other_layers;
    /// Accepted heightmap extensions, the default first.
    std::vector<std::string_view> height_formats = {".exr"};
    std::string_view mesh_format = ".glb";

    TileRule tiles;
    SpacingRule spacings;
    std::optional<RegionRule> regions;
    /// Whether the engine's terrain extends northwards from its south-west corner.
    bool is_south_first = false;
    /// Whether the engine takes a greyscale file for each of the splat map's four channels. The splat map is
    /// the layer "weights".
    bool splits_splat_map = false;
    /// Whether a splat map has 2^n pixels a side, one fewer than its tile has samples.
    bool shrinks_splat_map = false;
    /// If the engine reads a colour map's alpha as something other than opacity, the value that has no
    /// effect.
    std::optional<std::uint8_t> neutral_alpha;
    /// Whether normal maps follow the DirectX convention.
    bool is_green_down = false;
    MaterialPacking material_packing = MaterialPacking::none;
    /// Whether a ground mesh keeps its tiling materials. An engine that has terrain of its own needs none.
    bool shows_ground_detail = false;

    /// The columns are where the engine's glTF importer puts Tafoni's X (east), Y (up) and Z (south).
    glm::dmat3 axes = glm::dmat3(1);
    double units_per_metre = 1;
    /// The format of the node name that marks a collider, given a mesh's name and a hull's number. Empty if
    /// the engine has no such convention.
    std::string_view collider_name;
    /// Whether the engine supports EXT_mesh_gpu_instancing.
    bool reads_instancing = false;
    /// The text of NAME.csv.import that makes the engine leave NAME.csv as it is. Empty if none is needed.
    std::string_view csv_sidecar_text;

    /// The values to type into the terrain importer for a tile of this size.
    std::vector<Fact> (*import_settings)(const TerrainTileSize& tile) = nullptr;
    /// The height above sea level at which the terrain object must be put, in metres.
    double (*vertical_offset)(const Range& heights) = [](const Range& /*heights*/) { return 0.0; };
    /// Instructions for the import guide, by the kind of file that they concern.
    std::vector<std::string_view> terrain_instructions;
    std::string_view materials_instruction;
    std::string_view normal_map_instruction;
    std::string_view mesh_instruction;
    std::string_view collider_instruction;
};

const EngineRules& rules_of(Engine engine);

}  // namespace tafoni
