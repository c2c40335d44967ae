#include "scatter/suitability_filter.h"

#include "core/math.h"
#include "core/vector_math.h"

#include <cmath>

namespace tafoni::scatter {
namespace {

/// A node's index >> this is its tile, and the remaining low bits are its index within the tile.
constexpr int suitability_tile_bits = 5;
static_assert(1 << suitability_tile_bits == suitability_tile_cells);

/// The level of the map that a size class uses, whose nodes are 2^level metres apart. The class's diameters
/// start at 2^(half_octave / 2) metres, so this spacing is about four diameters, and at least 2 m. A finer
/// map would cost too many samples of the terrain.
int suitability_level(const SizeClass& size_class) {
    const int level = std::max((size_class.half_octave >> 1) + 2, 1);
    // The tallest trees are sought over far more ground than the rest, so theirs is coarser.
    return size_class.cohort ? std::clamp(std::ilogb(size_class.cohort->prominence), level, level + 1)
                             : level;
}

int storey_of(const SizeClass& size_class) {
    return size_class.cohort ? size_class.cohort->storey : 0;
}

double nodes_per_metre(int level) {
    return 1 / static_cast<double>(std::int64_t{1} << level);
}

}  // namespace

double ground_reach(const Scatter::World& world) {
    // The nodes round the stone, their neighbours, and the width of a line that is drawn at their spacing.
    constexpr double nodes = 3;
    double reach = 0;
    for (const SizeClass& size_class : world.classes)
        reach = std::max(reach, nodes / nodes_per_metre(suitability_level(size_class)));
    return reach;
}

const SuitabilityTile& SuitabilityFilter::tile(const SuitabilityKey& key) {
    if (last_tile_ && key == last_key_) return *last_tile_;
    std::shared_ptr<const SuitabilityTile>& retained = tiles_[key];
    if (!retained) retained = world_.suitability_tile(key);
    last_key_ = key;
    return *(last_tile_ = retained.get());
}

SuitabilityFilter::BilinearStencil SuitabilityFilter::stencil_at(const SizeClass& size_class,
                                                                 const ChartPoint& point) {
    const int level = suitability_level(size_class);
    const glm::dvec3 coords = point.coords * nodes_per_metre(level);
    const glm::i64vec3 node = glm::floor(coords);
    const glm::vec3 t = coords - glm::dvec3(node);
    const SuitabilityTile& covering_tile =
        tile({size_class.layer, level, point.chart, node.x >> suitability_tile_bits,
              node.z >> suitability_tile_bits, storey_of(size_class)});
    const SuitabilityNode* first =
        &covering_tile.nodes(static_cast<int>(node.x & (suitability_tile_cells - 1)),
                             static_cast<int>(node.z & (suitability_tile_cells - 1)));
    const SuitabilityNode* next_row = first + covering_tile.nodes.width();
    const auto spacing = static_cast<double>(std::int64_t{1} << level);
    return {{first, first + 1, next_row, next_row + 1},
            {(1 - t.x) * (1 - t.z), t.x * (1 - t.z), (1 - t.x) * t.z, t.x * t.z},
            glm::dvec3(node.x, 0, node.z) * spacing,
            spacing};
}

bool SuitabilityFilter::rejects_cell(const SizeClass& size_class, const ChartCell& cell) {
    constexpr int max_checked_nodes = 4;
    const int level = suitability_level(size_class);
    // The cell's side, and its first and last corners, in nodes.
    const double side = size_class.cell_size * nodes_per_metre(level);
    const glm::i64vec3 first = glm::floor(glm::dvec3(cell.index) * side);
    const glm::i64vec3 last = glm::floor(glm::dvec3(cell.index + std::int64_t{1}) * side);
    const SuitabilityKey key = {size_class.layer,
                                level,
                                cell.chart,
                                first.x >> suitability_tile_bits,
                                first.z >> suitability_tile_bits,
                                storey_of(size_class)};
    // This test is only an optimization, so it gives up on a cell that spans several tiles. For a cell that
    // spans many nodes, it checks only whether the whole tile is unsuitable.
    if (key.x != last.x >> suitability_tile_bits || key.z != last.z >> suitability_tile_bits) return false;
    const SuitabilityTile& covering_tile = tile(key);
    if (covering_tile.is_unsuitable || side > max_checked_nodes) return covering_tile.is_unsuitable;
    const glm::ivec3 from = first & std::int64_t{suitability_tile_cells - 1};
    const glm::ivec3 to = last & std::int64_t{suitability_tile_cells - 1};
    for (int row = from.z; row <= to.z + 1; ++row) {
        for (int column = from.x; column <= to.x + 1; ++column) {
            if (covering_tile.nodes(column, row).suitability > 0) return false;
        }
    }
    return true;
}

double SuitabilityFilter::relative_density(const Candidate& candidate) {
    const BilinearStencil stencil = stencil_at(*candidate.size_class, candidate.point);
    const auto suitability = stencil.blend<float>([&](int i) { return stencil.nodes[i]->suitability; });
    if (suitability <= 0) return 0;
    const Scatter::World::LayerState& layer = world_.layers[candidate.size_class->layer];
    // Reserved ground, such as a landform that the user placed, stays bare.
    const bool is_plant = candidate.size_class->cohort.has_value();
    if (world_.surface->is_reserved(candidate.position,
                                    candidate.radius / (is_plant ? 1 : layer.params.sizes.footprint)))
        return 0;
    const auto patch_density = stencil.blend<float>([&](int i) {
        const glm::dvec3 coords = stencil.origin + glm::dvec3(i & 1, 0, i >> 1) * stencil.spacing;
        return layer.suitability.patch_density_at(*stencil.nodes[i], {candidate.point.chart, coords});
    });
    return (is_plant ? suitability : math::smoothstep(0.0F, 1.0F, suitability)) * patch_density *
           layer.suitability.mask_at(candidate.position);
}

SurfacePoint SuitabilityFilter::ground_at(const Candidate& candidate) {
    const BilinearStencil stencil = stencil_at(*candidate.size_class, candidate.point);
    return {
        stencil.blend<float>([&](int i) { return stencil.nodes[i]->ground.height; }),
        math::normalize(stencil.blend<glm::vec3>([&](int i) { return stencil.nodes[i]->ground.normal; }))};
}

SuitabilityFilter::PlantChoice SuitabilityFilter::plant_at(const Candidate& candidate, double u) {
    const BilinearStencil stencil = stencil_at(*candidate.size_class, candidate.point);
    const SuitabilityTile& covering_tile = *last_tile_;
    const auto value = [&](int column) {
        return stencil.blend<float>([&](int i) {
            return covering_tile.plants(column,
                                        static_cast<int>(stencil.nodes[i] - covering_tile.nodes.data()));
        });
    };
    const int count = covering_tile.plants.width() - 1;
    // Reservoir sampling with one random number, which is stretched back to [0, 1) after each choice.
    int chosen = 0;
    double total = 0;
    for (int species = 0; species < count; ++species) {
        const double density = value(species);
        if (density <= 0) continue;
        total += density;
        const double share = density / total;
        chosen = u < share ? species : chosen;
        u = u < share ? u / share : (u - share) / (1 - share);
    }
    return {chosen, value(count)};
}

}  // namespace tafoni::scatter
