#include "scatter/vegetation.h"

#include "core/math.h"
#include "plant/habit.h"

#include <cmath>
#include <map>
#include <tuple>

namespace tafoni::scatter {
namespace {

/// The least heights of a tree and of a shrub, in metres.
constexpr double tree_height = 5.5;
constexpr double shrub_height = 1.1;

/// The share of its crown's circle that a plant hides from above, times the mean square of `stature_at`.
constexpr double crown_fill = 0.6;
/// No crowns are asked to cover more than this, since the last gaps take ever more of them.
constexpr double max_cover = 0.91;
/// The share of the ground under a storey's footprints at its greatest density. More would space its plants
/// more evenly, and take more candidates.
constexpr double footprint_coverage = 0.13;

/// The ranks at which the cohorts end. Each makes the storey four times as dense, as a tile's children have a
/// quarter of its area.
constexpr std::array cohort_ranks = {1.0 / 16, 1.0 / 4, 1.0};
/// A streamed tile shows a cohort only if it then has no more plants of that storey than this.
constexpr double max_plants_on_a_tile = 16000;

/// The crown area for each unit of ground at which crowns cover the share `cover` of it. Placed at random,
/// they would need -ln(1 - cover). This series for it stops early, since footprints space them out.
double crown_depth_for(double cover) {
    const double c = std::min(cover, max_cover);
    return c * (1 + c * (0.4 + c * c * 1.2));
}

/// From 0 at the ends of `range` to 1 within it. The fades are that wide at its two ends.
double within(double value, const Range& range, double low_fade, double high_fade) {
    const double most = (range.high - range.low) / 2 + 1e-9;
    return math::smoothstep(0.0, std::min(low_fade, most), value - range.low) *
           math::smoothstep(0.0, std::min(high_fade, most), range.high - value);
}

/// How well a place suits a species, from 0 to 1.
double fitness(const ScatterPlant& species, const Habitat& habitat, double shore_distance) {
    const double warm = within(habitat.temperature, species.temperature, 1.2, 2.5);
    if (warm == 0) return 0;
    const double moist = within(habitat.moisture + 1e-6, species.moisture, 0.4 * species.moisture.low + 1e-6,
                                0.3 * species.moisture.high + 1e-6);
    return warm * moist *
           (species.max_water_distance ? math::smoothstep(*species.max_water_distance,
                                                          *species.max_water_distance / 2, shore_distance)
                                       : 1);
}

/// The radius that holds the foot of the largest plant of a habit: its flared trunks, or its whole log.
double foot_radius_of(const plant::Habit& habit, PlantState state) {
    const PlantShape& shape = habit.shape;
    const double height = shape.mature_height.high * stature_at(0);
    if (state == PlantState::fallen) return height * std::max(0.6, shape.width / 2);
    if (shape.form == GrowthForm::tussock || (shape.form == GrowthForm::rosette && shape.crown_base == 0))
        return 0;
    const double trunks = shape.form == GrowthForm::spreading && shape.stems > 1 ? 3 : 1;
    return 1.1 * trunks * height * shape.trunk_diameter / 2 * (1 + plant::habit_variation) *
           (1 + shape.flare);
}

}  // namespace

PlantParams plant_params(const ScatterLayer& layer, const ScatterPlant& species, const Seed& seed) {
    return {.seed = seed,
            .life = {species.age, species.crowding, layer.season, species.state},
            .kind = species.plant};
}

double stature_at(double rank) {
    return math::mix(1.2, 0.78, std::sqrt(rank));
}

Vegetation::Vegetation(const ScatterLayer& layer, const Random& random, bool is_sphere)
    : layer_(layer), random_(random) {
    // Logs and waterside plants stand apart, since their footprints and densities are unlike others'.
    std::map<std::tuple<int, bool, bool>, Storey> storeys;
    for (const ScatterPlant& each : layer.plants) {
        const plant::Habit habit = plant::typical_habit(plant_params(layer, each, 0));
        const bool is_log = each.state == PlantState::fallen;
        const int level = habit.height >= tree_height ? 0 : habit.height >= shrub_height ? 1 : 2;
        Storey& storey = storeys[{level, is_log, each.max_water_distance.has_value()}];
        storey.species.push_back(static_cast<int>(species_.size()));
        storey.is_trees = level == 0 && !is_log && !each.max_water_distance;
        storey.lean = is_log ? 1 : level == 2 ? 0.7 : 0;
        storey.stand_size = layer.rules.patch_size * std::array{2.0, 0.4, 0.15}[level];
        storey.shore = std::max(storey.shore, each.max_water_distance.value_or(0));
        storey.footprint_radius = std::max(storey.footprint_radius, foot_radius_of(habit, each.state));

        const double area = crown_fill * math::pi * habit.crown_radius() * habit.crown_radius();
        species_.push_back({area, PatchNoise(random.fork("stands", std::ssize(species_)), is_sphere)});
        // A rare tree never makes the whole canopy.
        const double cover = std::max(each.forest_cover * (storey.is_trees ? 4 : 1), each.open_cover);
        if (crown_depth_for(cover) / area <= storey.max_density) continue;
        storey.max_density = crown_depth_for(cover) / area;
        storey.height = habit.height;
    }
    for (auto& [key, storey] : storeys) {
        storey.max_density = std::min(storey.max_density, layer.sizes.density / 10000);
        if (storey.max_density < 1e-9) continue;
        storey.footprint_radius = std::max(
            storey.footprint_radius,
            std::min(std::sqrt(footprint_coverage / (math::pi * storey.max_density)), storey.height / 3));
        storeys_.push_back(storey);
    }
}

std::vector<SizeClass> Vegetation::cohorts(int layer, double area_ratio) const {
    std::vector<SizeClass> all;
    for (int index = 0; index < std::ssize(storeys_); ++index) {
        const Storey& storey = storeys_[index];
        std::vector<SizeClass> classes;
        Range ranks = {0, 0};
        for (const double end : cohort_ranks) {
            ranks = {ranks.high, end};
            const double tile_side = std::sqrt(max_plants_on_a_tile / (end * storey.max_density));
            // Finding the shore takes a fine map, so waterside plants are sought only nearer the eye.
            const Cohort cohort = {
                index, ranks,
                std::min(storey.height / (storey.shore > 0 ? 2 : 1), 2 * tile_side / tile_cells)};
            add_equal_discs({.layer = layer,
                             .random = random_.fork("storey", index).fork("cohort", std::ssize(classes)),
                             .cohort = cohort},
                            storey.footprint_radius,
                            (ranks.high - ranks.low) * storey.max_density * area_ratio, classes);
        }
        all.insert(all.end(), classes.begin(), classes.end());
    }
    return all;
}

void Vegetation::densities(const Storey& storey, const Habitat& habitat, double shore_distance,
                           const glm::dvec3& position, std::span<float> out) const {
    const double woods = habitat.canopy;
    const double open = std::max(habitat.soil - woods, 0.0);
    double claims = 0;
    for (std::size_t i = 0; i < out.size(); ++i) {
        const ScatterPlant& each = layer_.plants[storey.species[i]];
        const double fit = each.forest_cover * woods + each.open_cover * open > 0
                               ? fitness(each, habitat, shore_distance)
                               : 0;
        const double noise =
            fit > 0 ? species_[storey.species[i]].stands(position / storey.stand_size, 2) : 0;
        // Trees form nearly pure stands. Smaller plants form drifts, the more distinct the rarer they are.
        const double stand = math::smoothstep(-0.25, 0.25, noise);
        const double rarity = 1 - std::max(each.forest_cover, each.open_cover);
        out[i] = static_cast<float>(
            fit * (storey.is_trees ? 0.06 + 0.94 * stand * stand : math::mix(1.0, stand, rarity)));
        claims += out[i] * each.forest_cover;
    }
    const double canopy_depth = storey.is_trees ? crown_depth_for(woods) / std::max(claims, 1e-3) : 0;
    for (std::size_t i = 0; i < out.size(); ++i) {
        if (out[i] == 0) continue;
        const int index = storey.species[i];
        const ScatterPlant& each = layer_.plants[index];
        const double depth = (storey.is_trees ? canopy_depth * each.forest_cover
                                              : crown_depth_for(each.forest_cover * woods)) +
                             crown_depth_for(each.open_cover * open);
        const double size = vigour(storey, index, habitat.temperature);
        out[i] *= static_cast<float>(depth / (species_[index].crown_area * size * size * storey.max_density));
    }
}

double Vegetation::vigour(const Storey& storey, int species, double temperature) const {
    if (!storey.is_trees) return 1;
    return math::mix(least_vigour, 1.0,
                     math::smoothstep(0.0, 3.0, temperature - layer_.plants[species].temperature.low));
}

}  // namespace tafoni::scatter
