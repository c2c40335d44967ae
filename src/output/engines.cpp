#include "output/engines.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tafoni {

namespace {

using Numbers = std::vector<double>;

const std::vector<std::string_view> full_ground_set = {"height", "weights", "color",      "normal",
                                                       "mesh",   "scatter", "prototypes", "preview"};
const glm::dmat3 z_up = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};

/// A spacing that is a whole number of steps but for rounding counts as one.
constexpr double step_tolerance = 1e-9;

double length_of(int samples, const TerrainShape& tile) {
    return (samples - 1) * tile.spacing;
}

/// Heights are position + v / 65536 * size.
EngineRules unity() {
    return {
        .name = "Unity",
        .ground_set = full_ground_set,
        .height_formats = {".raw", ".r16"},
        .tiles = {.sides = {33, 65, 129, 257, 513, 1025, 2049, 4097},
                  .usual_side = 1025,
                  .shared = 1,
                  .suffix = "_{}_{}",
                  .sorts_as_text = true},
        .is_south_first = true,
        .shrinks_weights = true,
        .axes = {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
        .terrain_facts = [](const TerrainShape& tile) -> std::vector<Fact> {
            const double side = length_of(tile.samples.width, tile);
            return {{"resolution", std::int64_t{tile.samples.width}},
                    {"terrain-size", Numbers{side, tile.heights.high - tile.heights.low, side}}};
        },
        .terrain_lift = [](const Range& heights) { return heights.low; },
        .terrain_steps =
            {"For each raw file, add a Terrain and choose Import Raw in its settings: Depth 16 bit, Byte "
             "Order Windows, Flip Vertically off, and the resolution and terrain-size above.",
             "Set its Position to position or, if tiles are listed, to its tile's. North is +Z, and sea "
             "level keeps its height.",
             "The weights are a splatmap for four terrain layers: rock, plants, soil and snow. Import it "
             "with sRGB off, Read/Write on, no compression and a Max Size that holds it. Apply it with the "
             "Terrain Tools package, to one terrain at a time."},
        .normal_step =
            "Import normal maps with Texture Type set to Normal map. Their green is up, as Unity expects.",
        .mesh_step = "GLB files need the glTFast package.",
        .collider_step = "Each hull in a collider file suits a convex Mesh Collider."};
}

/// Heights are position + (v - 32768) / 128 * scale, in centimetres.
EngineRules unreal() {
    return {
        .name = "Unreal",
        .ground_set = full_ground_set,
        .height_formats = {".png", ".r16", ".raw"},
        .tiles = {.sides = {505, 1009, 2017, 4033, 8129}, .usual_side = 1009, .is_landscape = true},
        .splits_weights = true,
        .is_green_down = true,
        .axes = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
        .units_per_metre = 100,
        .collider_name = "UCX_{}_{:02}",
        .terrain_facts = [](const TerrainShape& tile) -> std::vector<Fact> {
            const double upright = (tile.heights.high - tile.heights.low) * 100 / 512;
            return {{"resolution", std::int64_t{tile.samples.width}},
                    {"scale", Numbers{tile.spacing * 100, tile.spacing * 100, upright}}};
        },
        .terrain_lift = [](const Range& heights) { return (heights.low + heights.high) / 2; },
        .terrain_steps =
            {"In Landscape mode, choose Import from File, pick the height file (or its first "
             "tile), leave Flip Y Axis off, and copy the scale above into Scale.",
             "Overall Resolution must equal samples, or the ground will be moved. If it does not, "
             "press Fit To Data.",
             "After the import, set the landscape's Location to position. North is -Y, and sea "
             "level keeps its height.",
             "Give each of the four weight files to a weight-blended layer. They sum to 255."},
        .normal_step = "Loose normal maps have green down already, so leave Flip Green Channel off.",
        .mesh_step =
            "Import GLB files at a scale of 1. Of several levels, import _LOD0 first and add the others to "
            "it.",
        .collider_step = "Nodes named UCX_ become the collision of their mesh."};
}

/// With the Terrain3D add-on, which takes heights as they are stored. Its importer cannot place far tiles, so
/// a tile is as large as an Image can be.
EngineRules godot() {
    TileRule tiles = {.usual_side = 1024, .is_ragged = true};
    for (int side = 256; side <= 16384; side += 256) tiles.sides.push_back(side);
    return {
        .name = "Godot",
        .ground_set = full_ground_set,
        .tiles = tiles,
        // It finds a region by dividing floats, and other spacings round some regions onto their neighbours.
        .spacings = {.step = 0.25, .most = 100},
        .regions = RegionRule{.usual = 256, .largest = 2048, .most_regions = 16, .farthest_position = 8192},
        .splits_weights = true,
        // Alpha is added to the roughness, less a half.
        .neutral_alpha = 128,
        .collider_name = "{}_{:02}-convcolonly",
        // Otherwise it becomes translations, and is left out of the exported game.
        .csv_sidecar = "[remap]\n\nimporter=\"keep\"\n",
        .terrain_facts =
            [](const TerrainShape& tile) {
                return std::vector<Fact>{{"vertex-spacing", tile.spacing}};
            },
        .terrain_steps =
            {"In Terrain3D's importer, first set Vertex Spacing to vertex-spacing, and Region Size to "
             "region-size.",
             "Import each height EXR with Import Scale 1 and Height Offset 0. Its Import Position is the X "
             "and Z of position or, if tiles are listed, of its tile's. They are in metres, as Terrain3D 1.0 "
             "takes them; for a later version, divide them by vertex-spacing. North is -Z.",
             "Give the color file as Color File Name in the same import. It is the ground's whole colour, "
             "and "
             "multiplies any textures, so leave it out if yours are coloured. The four weight files are "
             "masks "
             "for a shader of your own."},
        .normal_step = "Normal maps have green up, as Godot expects.",
        .mesh_step =
            "Copy GLB files into the project, which imports them as scenes. Of several levels, put _LOD0 "
            "onwards under one node and give each a Visibility Range.",
        .collider_step =
            "Nodes that end in -convcolonly become static bodies with convex shapes. Of several levels, the "
            "first has them."};
}

EngineRules blender() {
    return {
        .name = "Blender",
        .ground_set = full_ground_set,
        .axes = z_up,
        .terrain_steps =
            {"To displace a grid of your own, give it a vertex for each of the samples, and the size above "
             "with its north-west corner at position. North is +Y.",
             "Add a Displace modifier with Coordinates UV, Midlevel 0 and Strength 1. Its texture is the "
             "height EXR as Non-Color, with Extension Extend, Clamp off and Interpolation off."},
        .normal_step = "Load normal maps as Non-Color. Their green is up, as Blender expects.",
        .mesh_step = "Choose File, Import, glTF 2.0. If a large mesh is cut off, raise the view's Clip End."};
}

EngineRules web() {
    return {.name = "three.js",
            .ground_set = {"mesh", "scatter", "preview"},
            .reads_instancing = true,
            .mesh_step =
                "Load the GLB with GLTFLoader. Copies of a shape use EXT_mesh_gpu_instancing, and arrive as "
                "one InstancedMesh."};
}

EngineRules print() {
    return {.name = "a slicer",
            .ground_set = {"mesh", "preview"},
            .other_set = {"mesh", "preview"},
            .mesh_format = ".stl",
            .mesh_step =
                "Open the file as millimetres. It stands on Z = 0, and the real thing is print-scale times "
                "as large. "
                "Each of several files is scaled by itself, and these numbers are the first one's."};
}

}  // namespace

bool SpacingRule::takes(double spacing) const {
    return step == 0 || std::abs(spacing - rounded_down(spacing)) <= step * step_tolerance;
}

double SpacingRule::rounded_down(double spacing) const {
    return std::clamp(std::floor(spacing / step + step_tolerance) * step, step, most);
}

double SpacingRule::rounded_up(double spacing) const {
    return std::clamp(std::ceil(spacing / step - step_tolerance) * step, step, most);
}

int RegionRule::size_for(int samples) const {
    int size = usual;
    while (size < largest && size * most_regions < samples) size *= 2;
    return size;
}

const EngineRules& rules_of(Engine engine) {
    static const std::array rules = {EngineRules{}, unity(), unreal(), godot(), blender(), web(), print()};
    return rules.at(static_cast<std::size_t>(engine));
}

}  // namespace tafoni
