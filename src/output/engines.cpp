#include "output/engines.h"

#include "core/vector_math.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>

namespace tafoni {

namespace {

using Numbers = std::vector<double>;

const std::vector<std::string_view> all_window_layers = {
    "height",    "weights",   "color",     "normal",     "mesh",    "scatter",  "prototypes", "preview",
    "slope",     "curvature", "occlusion", "sediment",   "wetness", "shore",    "streams",    "canopy",
    "materials", "textures",  "lake-mesh", "river-mesh", "splines", "landmarks"};
const glm::dmat3 z_up_axes = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};

/// A spacing within this many steps of a multiple of the step counts as that multiple.
constexpr double step_tolerance = 1e-9;

double side_length(int samples, const TerrainTileSize& tile) {
    return (samples - 1) * tile.spacing;
}

/// Unity decodes a 16-bit value v as position + v / 65536 * size.
EngineRules unity_rules() {
    return {
        .name = "Unity",
        .window_layers = all_window_layers,
        .height_formats = {".raw", ".r16"},
        .tiles = {.sides = {33, 65, 129, 257, 513, 1025, 2049, 4097},
                  .default_side = 1025,
                  .overlap = 1,
                  .suffix = "_{}_{}",
                  .zero_pads_indices = true},
        .is_south_first = true,
        .shrinks_splat_map = true,
        .material_packing = MaterialPacking::unity,
        .axes = {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
        .import_settings = [](const TerrainTileSize& tile) -> std::vector<Fact> {
            const double side = side_length(tile.samples.width, tile);
            return {{"resolution", std::int64_t{tile.samples.width}},
                    {"terrain-size", Numbers{side, tile.heights.high - tile.heights.low, side}}};
        },
        .vertical_offset = [](const Range& heights) { return heights.low; },
        .terrain_instructions =
            {"For each raw file, add a Terrain and choose Import Raw in its settings: Depth 16 bit, Byte "
             "Order Windows, Flip Vertically off, and the resolution and terrain-size above.",
             "Set its Position to position or, if tiles are listed, to its tile's. North is +Z, and sea "
             "level keeps its height.",
             "The weights are a splatmap for four terrain layers: rock, plants, soil and snow. Import it "
             "with sRGB off, Read/Write on, no compression and a Max Size that holds it. Apply it with the "
             "Terrain Tools package, to one terrain at a time."},
        .materials_instruction =
            "For nine layers in place of those four, add a Terrain Layer for each material, in the order of "
            "the tile sizes above, with that Size and its color, normal and mask textures. Apply "
            "materials_0, materials_1 and materials_2 as you would the weights.",
        .normal_map_instruction =
            "Import normal maps with Texture Type set to Normal map. Their green is up, as Unity expects.",
        .mesh_instruction = "GLB files need the glTFast package.",
        .collider_instruction = "Each hull in a collider file suits a convex Mesh Collider."};
}

/// Unreal decodes a 16-bit value v as position + (v - 32768) / 128 * scale, in centimetres.
EngineRules unreal_rules() {
    return {
        .name = "Unreal",
        .window_layers = all_window_layers,
        .height_formats = {".png", ".r16", ".raw"},
        .tiles = {.sides = {505, 1009, 2017, 4033, 8129}, .default_side = 1009, .is_unreal_landscape = true},
        .splits_splat_map = true,
        .is_green_down = true,
        .axes = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
        .units_per_metre = 100,
        .collider_name = "UCX_{}_{:02}",
        .import_settings = [](const TerrainTileSize& tile) -> std::vector<Fact> {
            // At a scale of 1 the 16-bit values span 65536 / 128 = 512 cm, and a metre is 100 cm.
            const double z_scale = (tile.heights.high - tile.heights.low) * 100 / 512;
            return {{"resolution", std::int64_t{tile.samples.width}},
                    {"scale", Numbers{tile.spacing * 100, tile.spacing * 100, z_scale}}};
        },
        .vertical_offset = [](const Range& heights) { return (heights.low + heights.high) / 2; },
        .terrain_instructions =
            {"In Landscape mode, choose Import from File, pick the height file (or its first "
             "tile), leave Flip Y Axis off, and copy the scale above into Scale.",
             "Overall Resolution must equal samples, or the ground will be moved. If it does not, "
             "press Fit To Data.",
             "After the import, set the landscape's Location to position. North is -Y, and sea "
             "level keeps its height.",
             "Give each of the four weight files to a weight-blended layer. They sum to 255."},
        .materials_instruction =
            "For nine layers in place of those four, use the materials files, which also sum to 255. Each "
            "has its textures in textures/: import orm and height with sRGB off, and set the Mapping Scale "
            "of its Landscape Coords to its tile size divided by the spacing, which is scale's X in metres.",
        .normal_map_instruction =
            "Loose normal maps have green down already, so leave Flip Green Channel off.",
        .mesh_instruction =
            "Import GLB files at a scale of 1. Of several levels, import _LOD0 first and add the others to "
            "it.",
        .collider_instruction = "Nodes named UCX_ become the collision of their mesh."};
}

/// Godot with the Terrain3D add-on, which reads heights as stored. Its importer cannot place distant tiles,
/// so a tile may be as large as a Godot Image can be.
EngineRules godot_rules() {
    TileRule tiles = {.default_side = 1024, .allows_partial_tiles = true};
    for (int side = 256; side <= 16384; side += 256) tiles.sides.push_back(side);
    return {
        .name = "Godot",
        .window_layers = all_window_layers,
        .tiles = tiles,
        // Terrain3D finds a region by dividing floats, and other spacings round some regions onto their
        // neighbours.
        .spacings = {.step = 0.25, .max_spacing = 100},
        .regions = RegionRule{.default_side = 256, .max_side = 2048, .max_regions = 16, .max_position = 8192},
        .splits_splat_map = true,
        // Terrain3D adds the colour map's alpha, less a half, to the roughness.
        .neutral_alpha = 128,
        .material_packing = MaterialPacking::terrain_3d,
        .collider_name = "{}_{:02}-convcolonly",
        // Without it, Godot imports a CSV file as translations and leaves it out of the exported game.
        .csv_sidecar_text = "[remap]\n\nimporter=\"keep\"\n",
        .import_settings =
            [](const TerrainTileSize& tile) {
                return std::vector<Fact>{{"vertex-spacing", tile.spacing}};
            },
        .terrain_instructions =
            {"In Terrain3D's importer, first set Vertex Spacing to vertex-spacing, and Region Size to "
             "region-size.",
             "Import each height EXR with Import Scale 1 and Height Offset 0. Its Import Position is the X "
             "and Z of position or, if tiles are listed, of its tile's. They are in metres, as Terrain3D 1.0 "
             "takes them; for a later version, divide them by vertex-spacing. North is -Z.",
             "Give the color file as Color File Name in the same import. It is the ground's whole colour, "
             "and multiplies any textures, so leave it out if yours are coloured. The four weight files are "
             "masks for a shader of your own."},
        .materials_instruction =
            "Add a texture to Terrain3D's assets for each material, with ids from 0 in the order of the tile "
            "sizes above: its color file as the albedo, its normal file, and a UV Scale of 1 over its tile "
            "size. Give control.exr as Control File Name in the import, and then leave out the color file.",
        .normal_map_instruction = "Normal maps have green up, as Godot expects.",
        .mesh_instruction =
            "Copy GLB files into the project, which imports them as scenes. Of several levels, put _LOD0 "
            "onwards under one node and give each a Visibility Range.",
        .collider_instruction =
            "Nodes that end in -convcolonly become static bodies with convex shapes. Of several levels, the "
            "first has them."};
}

EngineRules blender_rules() {
    return {
        .name = "Blender",
        .window_layers = all_window_layers,
        .shows_ground_detail = true,
        .axes = z_up_axes,
        .terrain_instructions =
            {"To displace a grid of your own, give it a vertex for each of the samples, and the size above "
             "with its north-west corner at position. North is +Y.",
             "Add a Displace modifier with Coordinates UV, Midlevel 0 and Strength 1. Its texture is the "
             "height EXR as Non-Color, with Extension Extend, Clamp off and Interpolation off."},
        .materials_instruction =
            "To build a material, load each materials file as Non-Color over the whole grid, and sum the "
            "materials' textures by these weights. Each texture repeats at its tile size above.",
        .normal_map_instruction = "Load normal maps as Non-Color. Their green is up, as Blender expects.",
        .mesh_instruction =
            "Choose File, Import, glTF 2.0. If a large mesh is cut off, raise the view's Clip End."};
}

EngineRules web_rules() {
    return {.name = "three.js",
            .window_layers = {"mesh", "scatter", "preview"},
            .shows_ground_detail = true,
            .reads_instancing = true,
            .mesh_instruction =
                "Load the GLB with GLTFLoader. Copies of a shape use EXT_mesh_gpu_instancing, and arrive as "
                "one InstancedMesh."};
}

EngineRules print_rules() {
    return {
        .name = "a slicer",
        .window_layers = {"mesh", "preview"},
        .other_layers = {"mesh", "preview"},
        .mesh_format = ".stl",
        .mesh_instruction =
            "Open the file as millimetres. It stands on Z = 0, and the real thing is print-scale times as "
            "large. Each of several files is scaled by itself, and these numbers are the first one's."};
}

}  // namespace

bool SpacingRule::accepts(double spacing) const {
    return step == 0 || std::abs(spacing - rounded_down(spacing)) <= step * step_tolerance;
}

double SpacingRule::rounded_down(double spacing) const {
    assert(step > 0);
    return std::clamp(std::floor(spacing / step + step_tolerance) * step, step, max_spacing);
}

double SpacingRule::rounded_up(double spacing) const {
    assert(step > 0);
    return std::clamp(std::ceil(spacing / step - step_tolerance) * step, step, max_spacing);
}

int RegionRule::size_for(int samples) const {
    int size = default_side;
    while (size < max_side && size * max_regions < samples) size *= 2;
    return size;
}

const EngineRules& rules_of(Engine engine) {
    // In the order of `Engine`.
    static const std::array rules = {EngineRules{},   unity_rules(), unreal_rules(), godot_rules(),
                                     blender_rules(), web_rules(),   print_rules()};
    return rules.at(static_cast<std::size_t>(engine));
}

}  // namespace tafoni
