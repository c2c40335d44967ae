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

/// Consecutive samples of a row that one body of water covers.
struct WetRun {
    int row;
    int first;
    int end;
};

/// Whether it is a lake and not the sea, and its level. That tells lakes apart, since hardly two share one.
using WaterBody = std::pair<bool, float>;
using WaterBodies = std::map<WaterBody, std::vector<WetRun>>;

WaterBodies find_water_bodies(const WindowMaps& maps, const Context& context) {
    const auto sea_level = static_cast<float>(maps.terrain().params().sea_level);
    std::mutex mutex;
    WaterBodies bodies;
    const auto scan = [&](const Block& block, const GroundMaps& ground) {
        for (int row = 0; row < block.height; ++row) {
            const std::span<const WaterSample> samples = ground.water.view(block).row(row);
            const std::span<const float> heights = ground.heights.view(block).row(row);
            for (int column = 0; column < block.width;) {
                const WaterSample& water = samples[column];
                const int first = column++;
                // Where the bed breaks the surface, the water's height is not its level.
                if ((water.kind != relief::sea && water.kind != relief::lake) ||
                    water.surface <= heights[first])
                    continue;
                while (column < block.width && samples[column].surface == water.surface) ++column;
                const std::lock_guard lock(mutex);
                bodies[{water.kind == relief::lake, water.kind == relief::lake ? water.surface : sea_level}]
                    .push_back({block.row + row, block.column + first, block.column + column});
            }
        }
    };
    maps.for_each_strip("lakes", context,
                        [&](const Block& strip) { maps.visit_ground(strip, context, scan); });
    return bodies;
}

/// The outline of the runs and of the samples beside them, in samples from the window's origin.
std::vector<Loop> outline_of(std::span<const WetRun> runs, const Block& window, const Context& context) {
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
    std::vector<Loop> loops = trace_contours(is_covered.view(), 0.5, context);
    for (Loop& loop : loops) {
        loop = simplified(loop, outline_tolerance);
        for (glm::dvec2& corner : loop)
            corner =
                glm::clamp(corner + glm::dvec2(low) - 0.5, {0, 0}, {window.width - 1, window.height - 1});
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
    return mesh;
}

}  // namespace

Scene lake_scene(const WindowMaps& maps, const Context& context) {
    const StandardFloatMode mode;
    const std::shared_ptr<const Material> material = water_material();
    Scene scene = {.origin = on_ground(maps.window().origin)};
    int lakes = 0;
    for (const auto& [body, runs] : find_water_bodies(maps, context)) {
        const auto [is_lake, level] = body;
        Mesh mesh = flat_mesh(outline_of(runs, maps.all(), context), maps.window().spacing, level);
        if (mesh.triangles.empty()) continue;
        scene.nodes.push_back({is_lake ? fmt::format("lake_{}", ++lakes) : "sea",
                               std::make_shared<const Mesh>(std::move(mesh)), material});
    }
    return scene;
}

}  // namespace tafoni::terrain
