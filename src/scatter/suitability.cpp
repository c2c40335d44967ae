#include "scatter/suitability.h"

#include "core/fail.h"
#include "core/math.h"
#include "core/text.h"
#include "core/vector_math.h"
#include "geometry/height_masks.h"
#include "scatter/density_map.h"
#include "scatter/sample_bilinear.h"
#include "scatter/shore.h"

#include <atomic>
#include <cassert>
#include <cmath>
#include <numeric>

namespace tafoni::scatter {
namespace {

/// Stones thin out gradually in a band just inside each limit of a rule. These are the bands' widths, in
/// degrees of slope, metres of height, and the values of the ground's masks. For the water rule, the width in
/// metres is
///   shore_fade + shore_fade_fraction * |limit|.
constexpr double slope_fade = 5;
constexpr double height_fade = 30;
constexpr double mask_fade = 0.1;
constexpr double shore_fade = 0.5;
constexpr double shore_fade_fraction = 0.5;

/// A habitat grid searches at most this many nodes around for a shore. Farther shores need a coarser grid.
constexpr int max_shore_border = 16;
/// The patch noise has clumps down to a sixteenth of the patch size.
constexpr int patch_octaves = 5;
/// A node in water is so unsuitable for plants that none grows in any cell around it.
constexpr double drowned = -1e9;
constexpr double least_soil = 0.5;

/// `depth` is how far a value lies inside one end of the allowed `range`. Returns it in widths of the fade
/// band, which is narrowed if necessary to a third of the range.
double depth_in_fade_widths(double depth, double fade_width, const Range& range) {
    return depth / std::max(std::min(fade_width, (range.high - range.low) / 3), 1e-6);
}

/// The metres from the shore at which a limit of the water rule lies, or 0 for a limit that is not set.
double shore_limit_distance(double limit) {
    return std::abs(limit) < no_scatter_limit ? std::abs(limit) : 0;
}

/// Parses a list of biomes to allow, such as "forest,conifers", or to exclude, such as "-snow,-ice". Returns
/// a bit for each biome index.
std::bitset<256> allowed_biomes(std::string_view list, const Surface& surface) {
    const std::vector<std::string> owned_names = surface.biomes();
    const std::vector<std::string_view> names(owned_names.begin(), owned_names.end());
    std::bitset<256> included;
    std::bitset<256> excluded;
    for (std::string_view word : split(list, ",")) {
        word = trim(word);
        const bool is_excluded = word.starts_with('-');
        if (!word.empty())
            (is_excluded ? excluded : included).set(choose(word.substr(is_excluded ? 1 : 0), names, "biome"));
    }
    return (included.any() ? included : ~included) & ~excluded;
}

constexpr Range whole_mask = {0, 1};

}  // namespace

SuitabilityMap::SuitabilityMap(const ScatterLayer& layer, const Surface& surface,
                               const SamplingDomain& domain, const Random& random)
    : rules_(layer.rules),
      surface_(surface),
      domain_(domain),
      datum_(surface.datum()),
      patch_noise_(random, datum_.is_sphere()),
      allowed_biomes_(allowed_biomes(rules_.biomes, surface)),
      max_shore_limit_(
          std::max(shore_limit_distance(rules_.water.low), shore_limit_distance(rules_.water.high))) {
    check_density_map(rules_, datum_);
    if (!layer.plants.empty()) vegetation_.emplace(layer, random, datum_.is_sphere());
}

SuitabilityMap::HabitatGrid SuitabilityMap::sample_habitats(const ChartPoint& corner, double spacing,
                                                            int cells, double shore_limit) const {
    const auto position = [&](double column, double row) {
        return domain_.position({corner.chart, corner.coords + glm::dvec3(column, 0, row) * spacing});
    };
    const glm::dmat3& frame = domain_.frame(corner.chart);
    // The columns of `steps` are the world vectors to the next node in a row and in a column.
    const glm::dmat2x3 steps =
        datum_.is_sphere() ? glm::dmat2x3(position(1, 0) - position(0, 0), position(0, 1) - position(0, 0)) *
                                 (datum_.radius / domain_.radius())
                           : glm::dmat2x3(frame[0], frame[2]) * spacing;
    const double step = std::min(math::length(steps[0]), math::length(steps[1]));
    const auto shore_border =
        static_cast<int>(std::min<double>(std::ceil(shore_limit / step) + 1, max_shore_border));
    const int border = reads_height_masks() ? height_mask_border : shore_border;
    const glm::dvec3 first =
        domain_.on_chart({corner.chart, corner.coords - glm::dvec3(border, 0, border) * spacing});
    HabitatGrid result = {surface_.survey({first, frame[0], frame[2], spacing, cells + 1 + 2 * border}),
                          {},
                          border,
                          shore_border,
                          step};
    result.shore_distance = shore_distances(result.habitats, shore_border, steps);
    return result;
}

bool SuitabilityMap::reads_height_masks() const {
    return rules_.curvature != whole_mask || rules_.occlusion != whole_mask;
}

SuitabilityMap::HeightMasks SuitabilityMap::height_masks(const HabitatGrid& grid) const {
    constexpr int side = suitability_tile_cells + 1;
    HeightMasks masks = {{side, side, 0}, {side, side, 0}};
    if (!reads_height_masks()) return masks;
    Grid<float> heights(grid.habitats.width(), grid.habitats.height());
    std::ranges::transform(grid.habitats, heights.begin(),
                           [](const Habitat& habitat) { return habitat.ground.height; });
    curvature_mask(heights.view(), grid.step, masks.curvature.view());
    sky_view_mask(heights.view(), grid.step, masks.occlusion.view());
    return masks;
}

void SuitabilityMap::fill_distant_shore_distances(const ChartPoint& corner, double spacing,
                                                  double shore_limit, HabitatGrid& fine) const {
    // At the corners of a cube face, chart distances are up to three times those on the sphere.
    const double search_distance = shore_limit * (datum_.is_sphere() ? 3 : 1);
    if (fine.shore_border < max_shore_border || search_distance <= (max_shore_border - 1) * spacing) return;
    double coarse_spacing = 2 * spacing;
    while (search_distance > (max_shore_border - 1) * coarse_spacing) coarse_spacing *= 2;
    const glm::dvec3 start = glm::floor(corner.coords / coarse_spacing) * coarse_spacing;
    const HabitatGrid coarse_grid =
        sample_habitats({corner.chart, start}, coarse_spacing,
                        static_cast<int>(suitability_tile_cells * spacing / coarse_spacing) + 1, shore_limit);
    const auto coarse_distance = [&](int column, int row) {
        return std::min<double>(std::abs(coarse_grid.shore_distance(column, row)),
                                shore_limit + coarse_spacing);
    };
    for (int row = 0; row <= suitability_tile_cells; ++row) {
        for (int column = 0; column <= suitability_tile_cells; ++column) {
            float& shore_distance = fine.shore_distance(fine.border + column, fine.border + row);
            if (std::isfinite(shore_distance)) continue;
            const glm::dvec3 at =
                (corner.coords - start + glm::dvec3(column, 0, row) * spacing) / coarse_spacing;
            const double distance = sample_bilinear(
                glm::dvec2(at.x, at.z) + static_cast<double>(coarse_grid.border),
                {coarse_grid.shore_distance.width(), coarse_grid.shore_distance.height()}, coarse_distance);
            shore_distance = std::copysign(static_cast<float>(distance), shore_distance);
        }
    }
}

double SuitabilityMap::suitability(const Habitat& habitat, const Surroundings& around,
                                   const glm::dvec3& up) const {
    double lowest = allowed_biomes_[habitat.biome] ? 1 : -1;
    // Lowers `lowest` for each end of `range` that is set. `fade_width(end)` is the width of that end's band.
    const auto apply_rule = [&](double value, const Range& range, const Range& unlimited,
                                const auto& fade_width) {
        if (range.low > unlimited.low)
            lowest = std::min(lowest, depth_in_fade_widths(value - range.low, fade_width(range.low), range));
        if (range.high < unlimited.high)
            lowest =
                std::min(lowest, depth_in_fade_widths(range.high - value, fade_width(range.high), range));
    };
    const double cos_slope = std::min(math::dot(glm::dvec3(habitat.ground.normal), up), 1.0);
    apply_rule(math::acos(cos_slope) / math::radians(1), rules_.slope, {0, 90},
               [](double) { return slope_fade; });
    apply_rule(habitat.ground.height, rules_.height, {-no_scatter_limit, no_scatter_limit},
               [](double) { return height_fade; });
    apply_rule(around.shore_distance, rules_.water, {-no_scatter_limit, no_scatter_limit},
               [](double at) { return shore_fade + shore_fade_fraction * std::abs(at); });
    for (const auto& [value, range] : {std::pair(around.curvature, rules_.curvature),
                                       {around.occlusion, rules_.occlusion},
                                       {habitat.sediment, rules_.sediment},
                                       {habitat.wetness, rules_.wetness},
                                       {habitat.streams, rules_.streams},
                                       {habitat.canopy, rules_.canopy}})
        apply_rule(value, range, whole_mask, [](double) { return mask_fade; });
    return lowest;
}

double SuitabilityMap::plant_suitability(const Storey& storey, const Habitat& habitat, double shore_distance,
                                         const glm::dvec3& position, double by_rules,
                                         std::span<float> plants) const {
    plants.back() = habitat.temperature;
    if (habitat.is_wet) return drowned;
    // Crags are smaller than the map shows, so plants keep half a cell away from bare ground.
    if (by_rules <= 0 || habitat.soil < least_soil) return std::min(by_rules, -1.0);
    const std::span<float> densities = plants.first(storey.species.size());
    vegetation_->densities(storey, habitat, shore_distance, position, densities);
    return std::min(std::accumulate(densities.begin(), densities.end(), 0.0), 1.0) *
           math::smoothstep(0.0, 1.0, by_rules);
}

double SuitabilityMap::patch_density(const glm::dvec3& position) const {
    if (rules_.patchiness == 0) return 1;
    const double noise = patch_noise_(position / rules_.patch_size, patch_octaves);
    // The density is full where the noise is above 0.22, and lowest where it is below -0.08.
    return 1 - rules_.patchiness * math::smoothstep(0.22, -0.08, noise);
}

float SuitabilityMap::patch_density_at(const SuitabilityNode& node, const ChartPoint& point) const {
    // Threads that race here store the same value.
    const std::atomic_ref cached(node.patch_density);
    float value = cached.load(std::memory_order_relaxed);
    if (value >= 0) return value;
    value = static_cast<float>(patch_density(domain_.position(point)));
    cached.store(value, std::memory_order_relaxed);
    return value;
}

SuitabilityTile SuitabilityMap::tile(const SuitabilityKey& key) const {
    assert(key.level >= 1);
    const double spacing = std::ldexp(1.0, key.level);
    const ChartPoint corner = {key.chart, glm::dvec3(key.x, 0, key.z) * (suitability_tile_cells * spacing)};
    const Storey* storey = vegetation_ ? &vegetation_->storeys()[key.storey] : nullptr;
    const double shore_limit = std::max(max_shore_limit_, storey ? storey->shore : 0);
    HabitatGrid grid = sample_habitats(corner, spacing, suitability_tile_cells, shore_limit);
    fill_distant_shore_distances(corner, spacing, shore_limit, grid);
    const HeightMasks masks = height_masks(grid);
    // Where no shore was found, twice this distance is used, which is safely past the rule's limits.
    const double beyond_shore_limit = shore_limit + 1.5 * spacing;
    SuitabilityTile result = {{suitability_tile_cells + 1, suitability_tile_cells + 1}};
    if (storey)
        result.plants = {static_cast<int>(storey->species.size()) + 1, static_cast<int>(result.nodes.size()),
                         0};
    for (int row = 0; row <= suitability_tile_cells; ++row) {
        for (int column = 0; column <= suitability_tile_cells; ++column) {
            const Habitat& habitat = grid.habitats(grid.border + column, grid.border + row);
            const double shore_distance = grid.shore_distance(grid.border + column, grid.border + row);
            const glm::dvec3 position =
                domain_.position({key.chart, corner.coords + glm::dvec3(column, 0, row) * spacing});
            const Surroundings around = {std::isinf(shore_distance)
                                             ? std::copysign(2 * beyond_shore_limit, shore_distance)
                                             : shore_distance,
                                         masks.curvature(column, row), masks.occlusion(column, row)};
            double node_suitability = suitability(habitat, around, datum_.vertical_at(position));
            if (storey) {
                node_suitability =
                    plant_suitability(*storey, habitat, around.shore_distance, position, node_suitability,
                                      result.plants.row(row * result.nodes.width() + column));
                // A river may be wider than its nodes show, so trees keep half a cell further back.
                if (storey->is_trees && around.shore_distance < grid.step)
                    node_suitability = -std::abs(node_suitability);
            }
            // A patch density of -1 means not yet computed. A node far outside the rules gets 0 instead, so
            // that its noise is never evaluated.
            result.nodes(column, row) = {habitat.ground, static_cast<float>(node_suitability),
                                         node_suitability > -1 ? -1.0F : 0.0F};
            result.is_unsuitable = result.is_unsuitable && node_suitability <= 0;
        }
    }
    return result;
}

}  // namespace tafoni::scatter
