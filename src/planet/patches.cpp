// A planet's vertices as they are: in patches, in tiles, and all at once.
#include <tafoni/planet/planet.h>

#include "core/fail.h"
#include "core/float_mode.h"
#include "core/work.h"
#include "geometry/grid_mesh.h"
#include "planet/directions.h"
#include "planet/positions.h"
#include "planet/world.h"

namespace tafoni {
namespace {

constexpr int most_sphere_subdivisions = 13;
constexpr int most_patch_side = 4097;
/// Eroded land is made in squares of at most this many vertices a side, which bounds its working memory.
constexpr int eroded_piece = 512;

planet::Numbering numbering_of(int subdivisions) {
    if (subdivisions < 0 || subdivisions > most_sphere_subdivisions) {
        fail(ErrorKind::bad_value,
             "A whole sphere cannot have {} subdivisions. Give from 0 to {}, or ask for patches.",
             subdivisions, most_sphere_subdivisions);
    }
    return planet::Numbering(subdivisions);
}

Region region_of(const PatchKey& key, int finest_level) {
    if (key.subdivisions < 0 || key.subdivisions > finest_level || key.sheet < 0 ||
        key.sheet >= planet_sheets) {
        fail(ErrorKind::bad_value,
             "There is no sheet {} at {} subdivisions. Sheets run from 0 to {}, and subdivisions from 0 to "
             "{}.",
             key.sheet, key.subdivisions, planet_sheets - 1, finest_level);
    }
    const std::int64_t side = planet::side_of(key.subdivisions);
    const auto fits = [side](std::int64_t first, int count) {
        return first >= 0 && count >= 1 && count <= most_patch_side && first <= side + 1 - count;
    };
    if (!fits(key.i, key.width) || !fits(key.j, key.height)) {
        fail(ErrorKind::bad_value,
             "A sheet has no {} x {} vertices from {}, {}. Keep i and j from 0 to {}, and take 1 to {} a "
             "side.",
             key.width, key.height, key.i, key.j, side, most_patch_side);
    }
    return {key.i, key.j, key.width, key.height};
}

/// Rows run against j.
Grid<float> tile_heights(const Planet::World& world, int level, int sheet, const Region& region) {
    Grid<float> heights(region.width, region.height);
    world.ground.heights()(level, sheet, region,
                           {&heights(0, region.height - 1), region.width, region.height, -region.width});
    return heights;
}

planet::RegionTask in_pieces(planet::RegionTask reader, const Context& context) {
    return [reader = std::move(reader), &context](int level, int sheet, const Region& region,
                                                  GridView<float> out) {
        for (const Region& square : blocks_over(region, eroded_piece)) {
            throw_if_stopped(context);
            reader(level, sheet, overlap(square, region), part_of(out, region, overlap(square, region)));
        }
    };
}

}  // namespace

std::size_t sphere_vertices(int subdivisions) {
    return numbering_of(subdivisions).size();
}

std::size_t sphere_index(int subdivisions, int sheet, std::int64_t i, std::int64_t j) {
    const planet::Numbering numbering = numbering_of(subdivisions);
    const Region vertex = region_of({subdivisions, sheet, i, j, 1, 1}, subdivisions);
    return numbering.index(planet::owner_of(subdivisions, {sheet, vertex.x, vertex.z}));
}

PatchKey Planet::patch_key(const TileKey& key) const {
    if (key.level < 0 || key.level > finest_level())
        fail(ErrorKind::bad_value, "There is no level {}. Levels run from 0 to {}.", key.level,
             finest_level());
    const std::int64_t tiles = planet::side_of(key.level);
    if (key.x < 0 || key.x >= planet_sheets * tiles || key.z < 0 || key.z >= tiles) {
        fail(ErrorKind::bad_value, "Level {} has no tile {}, {}. Keep x from 0 to {}, and z from 0 to {}.",
             key.level, key.x, key.z, planet_sheets * tiles - 1, tiles - 1);
    }
    static_assert(planet::side_of(planet::base_level) == tile_cells);
    return {key.level + planet::base_level,
            static_cast<int>(key.x / tiles),
            key.x % tiles * tile_cells,
            (tiles - 1 - key.z) * tile_cells,
            tile_cells + 1,
            tile_cells + 1};
}

std::shared_ptr<const Tile> Planet::tile(const TileKey& key) const {
    const StandardFloatMode mode;
    const PatchKey own = patch_key(key);
    return world_->tiles.get(key, [&] {
        return Tile{
            key, tile_heights(*world_, own.subdivisions, own.sheet, {own.i, own.j, own.width, own.height})};
    });
}

float Planet::error_bound(const TileKey& key) const {
    const StandardFloatMode mode;
    const PatchKey own = patch_key(key);
    if (key.level == finest_level()) return 0;
    const Region children = {2 * own.i, 2 * own.j, 2 * tile_cells + 1, 2 * tile_cells + 1};
    // A new vertex also rises from the middle of its edge onto the sphere.
    const double longest = planet::edge_bound(own.subdivisions);
    return refinement_error(tile(key)->heights,
                            tile_heights(*world_, own.subdivisions + 1, own.sheet, children)) +
           static_cast<float>(params().radius * longest * longest / 8);
}

Patch Planet::patch(const PatchKey& key) const {
    const StandardFloatMode mode;
    const Region region = region_of(key, world_->base->scale.finest_level());
    Patch patch = {{key.width, key.height}, planet::directions(key.subdivisions, key.sheet, region)};
    world_->ground.heights()(key.subdivisions, key.sheet, region, patch.heights.view());
    for (std::size_t i = 0; i < patch.heights.size(); ++i)
        patch.positions.data()[i] *= params().radius + patch.heights.data()[i];
    return patch;
}

Sphere Planet::sphere(int subdivisions, const Context& context) const {
    const std::size_t count = sphere_vertices(subdivisions);
    require_memory(context, static_cast<double>(count) * (sizeof(float) + sizeof(glm::vec3) + 3),
                   fmt::format("A sphere of {} subdivisions", subdivisions));
    Sphere made = {std::vector<float>(count), std::vector<glm::vec3>(count)};
    sphere(subdivisions, made.heights, made.positions, context);
    return made;
}

void Planet::sphere(int subdivisions, std::span<float> heights, std::span<glm::vec3> positions,
                    const Context& context) const {
    const StandardFloatMode mode;
    const planet::Numbering numbering = numbering_of(subdivisions);
    if (std::ssize(heights) != numbering.size() || std::ssize(positions) != numbering.size()) {
        fail(
            ErrorKind::bad_value,
            "The sphere has {} vertices, and the memory for it {} heights and {} positions. Make them agree.",
            numbering.size(), heights.size(), positions.size());
    }
    const double radius = params().radius;
    const planet::SheetPositions sheets(subdivisions, radius);
    const std::size_t count = planet::whole_sheet(subdivisions).size();
    parallel_for(context, planet_sheets, [&](std::size_t index) {
        const auto sheet = static_cast<int>(index);
        planet::read_sheet(in_pieces(world_->ground.heights(), context), subdivisions, sheet, heights);
        sheets.place(sheet, heights.subspan(index * count, count), positions.subspan(index * count, count));
    });
    for (const planet::Vertex& pole : planet::poles_of(subdivisions)) {
        const int index = numbering.index(pole);
        positions[index] = planet::directions(subdivisions, pole.sheet, {pole.i, pole.j, 1, 1})(0, 0) *
                           (radius + heights[index]);
    }
}

}  // namespace tafoni
