#include "terrain/lakes.h"

#include "core/work.h"
#include "geometry/contours.h"
#include "geometry/outlines.h"
#include "geometry/triangulate.h"
#include "platform/float_mode.h"
#include "terrain/water_mesh.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

namespace tafoni::terrain {
namespace {

/// An outline is drawn half a sample beyond the first dry one, and then may move by this many samples.
constexpr double outline_tolerance = 0.7;
/// Beside a spill it passes between a wet sample and the spill, as little as √2 / 4 from each.
constexpr double spilling_outline_tolerance = 0.35;
/// A lake does not reach over a sample that is more than this many metres below it.
constexpr float max_overhang = 0.5F;

/// Consecutive samples of a row that one body of water covers.
struct WetRun {
    int row;
    int first;
    int end;
};

struct WaterExtent {
    std::vector<WetRun> runs;
    /// The samples beside them that lie below the water's level and yet are not under it, as at an outlet.
    std::vector<glm::ivec2> spills;
};

/// Whether it is a lake and not the sea, and its level. That tells lakes apart, since hardly two share one.
using WaterBody = std::pair<bool, float>;
using WaterBodies = std::map<WaterBody, WaterExtent>;

/// A DEM stores a lake as flat ground, with no depth. The neighbours are read, and not the run's length,
/// since that depends on where blocks end.
bool has_depth_or_is_flat(const GroundMaps& ground, const WetRun& run) {
    const Block ends = {run.first - 1, run.row, 3, 1};
    const GridView<const WaterSample> water = ground.water.view(ends);
    const float level = water(1, 0).surface;
    return level > ground.heights.view(ends)(1, 0) || water(0, 0).surface == level ||
           water(2, 0).surface == level;
}

void add_spills(const GroundMaps& ground, const WetRun& run, float level, std::vector<glm::ivec2>& spills) {
    const Block around = Block{run.first, run.row, run.end - run.first, 1}.grown(1);
    const GridView<const float> heights = ground.heights.view(around);
    const GridView<const WaterSample> water = ground.water.view(around);
    for (int row = 0; row < around.height; ++row) {
        for (int column = 0; column < around.width; ++column) {
            const float visible = relief::visible_height(heights(column, row), water(column, row));
            if (visible < level - max_overhang) spills.emplace_back(around.column + column, around.row + row);
        }
    }
}

WaterBodies find_water_bodies(const WindowMaps& maps, const Context& context) {
    const auto sea_level = static_cast<float>(maps.terrain().params().sea_level);
    std::mutex mutex;
    WaterBodies bodies;
    const auto scan_row = [&](const Block& line, const GroundMaps& ground) {
        const std::span<const WaterSample> samples = ground.water.view(line).row(0);
        for (int column = 0; column < line.width;) {
            const int first = column++;
            const WaterSample& water = samples[first];
            const bool is_lake = water.kind == relief::lake;
            if (!is_lake && water.kind != relief::sea) continue;
            while (column < line.width && samples[column].kind == water.kind &&
                   (!is_lake || samples[column].surface == water.surface))
                ++column;
            const WetRun run = {line.row, line.column + first, line.column + column};
            // Where a lake's bed breaks the surface, the water's height is the bed's and not the lake's.
            if (is_lake && !has_depth_or_is_flat(ground, run)) continue;
            const std::lock_guard lock(mutex);
            WaterExtent& extent = bodies[{is_lake, is_lake ? water.surface : sea_level}];
            extent.runs.push_back(run);
            if (is_lake) add_spills(ground, run, water.surface, extent.spills);
        }
    };
    maps.for_each_strip("lakes", context, [&](const Block& strip) {
        maps.visit_ground(strip, context, [&](const Block& block, const GroundMaps& ground) {
            for (int row = 0; row < block.height; ++row)
                scan_row({block.column, block.row + row, block.width, 1}, ground);
        });
    });
    return bodies;
}

/// The outline of the runs and of the samples beside them, in samples from the window's origin.
std::vector<Loop> outline_of(const WaterExtent& extent, const Block& window, const Context& context) {
    const auto& [runs, spills] = extent;
    glm::ivec2 low = {window.width, window.height};
    glm::ivec2 high(0);
    for (const auto& [row, first, end] : runs) {
        low = glm::min(low, {first - 1, row - 1});
        high = glm::max(high, {end + 1, row + 2});
    }
    require_memory(context, 5.0 * (high.x - low.x) * (high.y - low.y), "The outline of this window's water");
    Grid<float> is_covered(high.x - low.x, high.y - low.y, 0);
    for (const auto& [row, first, end] : runs) {
        for (int z = row - 1; z <= row + 1; ++z)
            std::fill_n(&is_covered(first - 1 - low.x, z - low.y), end - first + 2, 1);
    }
    const glm::ivec2 last = {window.width - 1, window.height - 1};
    for (const glm::ivec2& spill : spills) {
        // A spill on the window's edge also cuts the margin, which would be clamped onto it.
        const glm::ivec2 from = glm::max(spill - glm::ivec2(glm::equal(spill, glm::ivec2(0))), low) - low;
        const glm::ivec2 to = glm::min(spill + glm::ivec2(glm::equal(spill, last)), high - 1) - low;
        for (int z = from.y; z <= to.y; ++z) std::fill_n(&is_covered(from.x, z), to.x - from.x + 1, 0);
    }
    std::vector<Loop> loops = trace_contours(is_covered.view(), 0.5, context);
    for (Loop& loop : loops) {
        loop = simplified(loop, spills.empty() ? outline_tolerance : spilling_outline_tolerance);
        for (glm::dvec2& corner : loop)
            corner = glm::clamp(corner + glm::dvec2(low) - 0.5, {0, 0}, glm::dvec2(last));
    }
    return oriented(std::move(loops));
}

Mesh flat_mesh(std::span<const Loop> loops, double spacing, float level) {
    Mesh mesh = {.triangles = triangulate(loops)};
    // An outer loop turns from X towards Z, which is clockwise from above.
    for (Triangle& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
    for (const Loop& loop : loops) {
        for (const glm::dvec2& corner : loop) {
            mesh.positions.emplace_back(on_ground(corner * spacing, level));
            mesh.normals.emplace_back(0, 1, 0);
            mesh.uvs.emplace_back(corner * spacing);
        }
    }
    // Corners that were clamped to the window's edge lie in a line.
    std::erase_if(mesh.triangles, [&](const Triangle& triangle) {
        const glm::vec2 first = mesh.uvs[triangle[1]] - mesh.uvs[triangle[0]];
        const glm::vec2 second = mesh.uvs[triangle[2]] - mesh.uvs[triangle[0]];
        return first.x * second.y == first.y * second.x;
    });
    return mesh;
}

}  // namespace

Scene lake_scene(const WindowMaps& maps, const Context& context) {
    const StandardFloatMode mode;
    const std::shared_ptr<const Material> material = water_material();
    Scene scene = {.origin = on_ground(maps.window().origin)};
    int lakes = 0;
    for (const auto& [body, extent] : find_water_bodies(maps, context)) {
        const auto [is_lake, level] = body;
        Mesh mesh = flat_mesh(outline_of(extent, maps.all(), context), maps.window().spacing, level);
        if (mesh.triangles.empty()) continue;
        scene.nodes.push_back({is_lake ? fmt::format("lake_{}", ++lakes) : "sea",
                               std::make_shared<const Mesh>(std::move(mesh)), material});
    }
    return scene;
}

}  // namespace tafoni::terrain
