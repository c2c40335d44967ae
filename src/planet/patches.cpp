// The members of `Planet` that return its vertices without interpolation: patches, tiles and the whole
// sphere.
//
// The icosphere is stored as ten *sheets* (rhombi of two icosahedron faces), each a grid (i, j) of
// 2^subdivisions cells a side. A *patch* is any rectangle of a sheet's vertices. A *tile* is a patch of
// `tile_cells` cells a side, in a quadtree whose level 0 has one tile for each sheet.
#include <tafoni/planet/planet.h>

#include "core/fail.h"
#include "core/work.h"
#include "geometry/grid_mesh.h"
#include "planet/directions.h"
#include "planet/positions.h"
#include "planet/world.h"
#include "platform/float_mode.h"

namespace tafoni {
namespace {

constexpr int max_sphere_subdivisions = 13;
constexpr int max_patch_side = 4097;
/// The sphere is read in squares of at most this many vertices a side, which bounds the working memory of
/// erosion.
constexpr int sphere_chunk_side = 512;

planet::VertexNumbering checked_numbering(int subdivisions) {
    if (subdivisions < 0 || subdivisions > max_sphere_subdivisions) {
        fail(ErrorKind::bad_value,
             "A whole sphere cannot have {} subdivisions. Give from 0 to {}, or ask for patches.",
             subdivisions, max_sphere_subdivisions);
    }
    return planet::VertexNumbering(subdivisions);
}

/// Validates a patch's key, and returns the patch's vertices.
Region checked_patch_region(const PatchKey& key, int finest_level) {
    if (key.subdivisions < 0 || key.subdivisions > finest_level || key.sheet < 0 ||
        key.sheet >= planet_sheets) {
        fail(ErrorKind::bad_value,
             "There is no sheet {} at {} subdivisions. Sheets run from 0 to {}, and subdivisions from 0 to "
             "{}.",
             key.sheet, key.subdivisions, planet_sheets - 1, finest_level);
    }
    const std::int64_t side = planet::sheet_side(key.subdivisions);
    const auto fits = [side](std::int64_t first, int count) {
        return first >= 0 && count >= 1 && count <= max_patch_side && first <= side + 1 - count;
    };
    if (!fits(key.i, key.width) || !fits(key.j, key.height)) {
        fail(ErrorKind::bad_value,
             "A sheet has no {} x {} vertices from {}, {}. Keep i and j from 0 to {}, and take 1 to {} a "
             "side.",
             key.width, key.height, key.i, key.j, side, max_patch_side);
    }
    return {key.i, key.j, key.width, key.height};
}

/// The heights of a region, flipped so that rows run against j, as a tile's do.
Grid<float> tile_heights(const Planet::World& world, int level, int sheet, const Region& region) {
    Grid<float> heights(region.width, region.height);
    world.reader()(level, sheet, region,
                   {&heights(0, region.height - 1), region.width, region.height, -region.width});
    return heights;
}

/// Wraps `reader` so that it reads a square at a time, and can be cancelled between squares.
planet::RegionFunction chunked_reader(planet::RegionFunction reader, const Context& context) {
    return [reader = std::move(reader), &context](int level, int sheet, const Region& region,
                                                  GridView<float> out) {
        for (const Region& square : blocks_over(region, sphere_chunk_side)) {
            throw_if_stopped(context);
            reader(level, sheet, overlap(square, region), part_of(out, region, overlap(square, region)));
        }
    };
}

}  // namespace

std::size_t sphere_vertices(int subdivisions) {
    return checked_numbering(subdivisions).size();
}

std::size_t sphere_index(int subdivisions, int sheet, std::int64_t i, std::int64_t j) {
    const planet::VertexNumbering numbering = checked_numbering(subdivisions);
    const Region vertex = checked_patch_region({subdivisions, sheet, i, j, 1, 1}, subdivisions);
    return numbering.index(planet::owner_of(subdivisions, {sheet, vertex.x, vertex.z}));
}

PatchKey Planet::patch_key(const TileKey& key) const {
    if (key.level < 0 || key.level > finest_level())
        fail(ErrorKind::bad_value, "There is no level {}. Levels run from 0 to {}.", key.level,
             finest_level());
    const std::int64_t tiles = planet::sheet_side(key.level);
    if (key.x < 0 || key.x >= planet_sheets * tiles || key.z < 0 || key.z >= tiles) {
        fail(ErrorKind::bad_value, "Level {} has no tile {}, {}. Keep x from 0 to {}, and z from 0 to {}.",
             key.level, key.x, key.z, planet_sheets * tiles - 1, tiles - 1);
    }
    static_assert(planet::sheet_side(planet::base_level) == tile_cells);
    // Tile columns run through the ten sheets in turn, and tile rows run against j.
    return {key.level + planet::base_level,
            static_cast<int>(key.x / tiles),
            key.x % tiles * tile_cells,
            (tiles - 1 - key.z) * tile_cells,
            tile_cells + 1,
            tile_cells + 1};
}

std::shared_ptr<const Tile> Planet::tile(const TileKey& key) const {
    const StandardFloatMode mode;
    const PatchKey vertices = patch_key(key);
    return world_->tiles.get(key, [&] {
        return Tile{key, tile_heights(*world_, vertices.subdivisions, vertices.sheet,
                                      {vertices.i, vertices.j, vertices.width, vertices.height})};
    });
}

float Planet::error_bound(const TileKey& key) const {
    const StandardFloatMode mode;
    const PatchKey vertices = patch_key(key);
    if (key.level == finest_level()) return 0;
    const Region children = {2 * vertices.i, 2 * vertices.j, 2 * tile_cells + 1, 2 * tile_cells + 1};
    // The error is the largest height change at the next level, plus the gap between an edge's midpoint and
    // the sphere: radius * angle^2 / 8.
    const double edge_angle = planet::max_edge_angle(vertices.subdivisions);
    return refinement_error(tile(key)->heights,
                            tile_heights(*world_, vertices.subdivisions + 1, vertices.sheet, children)) +
           static_cast<float>(params().radius * edge_angle * edge_angle / 8);
}

Patch Planet::patch(const PatchKey& key) const {
    const StandardFloatMode mode;
    const Region region = checked_patch_region(key, world_->base->scale.finest_level());
    Patch patch = {{key.width, key.height}, planet::vertex_directions(key.subdivisions, key.sheet, region)};
    world_->reader()(key.subdivisions, key.sheet, region, patch.heights.view());
    for (std::size_t i = 0; i < patch.heights.size(); ++i)
        patch.positions.data()[i] *= params().radius + patch.heights.data()[i];
    return patch;
}

Sphere Planet::sphere(int subdivisions, const Context& context) const {
    const std::size_t count = sphere_vertices(subdivisions);
    require_memory(context, static_cast<double>(count) * (sizeof(float) + sizeof(glm::vec3) + 3),
                   fmt::format("A sphere of {} subdivisions", subdivisions));
    Sphere result = {std::vector<float>(count), std::vector<glm::vec3>(count)};
    sphere(subdivisions, result.heights, result.positions, context);
    return result;
}

void Planet::sphere(int subdivisions, std::span<float> heights, std::span<glm::vec3> positions,
                    const Context& context) const {
    const StandardFloatMode mode;
    const planet::VertexNumbering numbering = checked_numbering(subdivisions);
    if (std::ssize(heights) != numbering.size() || std::ssize(positions) != numbering.size()) {
        fail(
            ErrorKind::bad_value,
            "The sphere has {} vertices, and the memory for it {} heights and {} positions. Make them agree.",
            numbering.size(), heights.size(), positions.size());
    }
    const double radius = params().radius;
    parallel_for(context, planet_sheets, [&](std::size_t sheet) {
        planet::read_sheet(chunked_reader(world_->reader(), context), subdivisions, static_cast<int>(sheet),
                           heights);
    });
    planet::place_vertices(subdivisions, radius, heights, positions, context);
    // The poles come after all the sheets.
    for (const planet::SheetVertex& pole : planet::poles_of(subdivisions)) {
        const int index = numbering.index(pole);
        positions[index] = planet::vertex_directions(subdivisions, pole.sheet, {pole.i, pole.j, 1, 1})(0, 0) *
                           (radius + heights[index]);
    }
}

}  // namespace tafoni
