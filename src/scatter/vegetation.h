// Which plants of a layer grow where, and how thickly.
//
// Species of about one height form a storey: trees, shrubs or herbs. A storey is sampled as one population,
// at the density that its species add up to, and each accepted disc then draws its species.
#pragma once

#include <tafoni/asset/surface.h>
#include <tafoni/scatter/params.h>

#include "scatter/patches.h"
#include "scatter/size_classes.h"

namespace tafoni::scatter {

PlantParams plant_params(const ScatterLayer& layer, const ScatterPlant& species, const Seed& seed);

/// A plant's size over its model's, by its rank in its storey: from 0 for the tallest to 1 for the shortest.
double stature_at(double rank);
/// A stunted tree is no smaller than this, relative to a healthy one.
inline constexpr double least_vigour = 0.3;

struct Storey {
    std::vector<int> species;  ///< Indices into the layer's `plants`.
    bool is_trees = false;
    double lean = 0;              ///< As in `ScatterLook`.
    double stand_size = 1;        ///< Metres between stands of one species.
    double shore = 0;             ///< The farthest from water that a species cares, in metres.
    double footprint_radius = 0;  ///< In metres. It holds the foot of any of its plants.
    double max_density = 0;       ///< For each square metre.
    double height = 0;            ///< Of the species that grows most densely, in metres.
};

class Vegetation {
public:
    /// Keeps a reference to `layer`.
    Vegetation(const ScatterLayer& layer, const Random& random, bool is_sphere);

    [[nodiscard]] std::span<const Storey> storeys() const { return storeys_; }

    /// The size classes of every storey. Each is a cohort: a range of ranks, tallest first, so that distant
    /// ground can show the first cohorts without sampling the others. `area_ratio` is the datum's area over
    /// the sampled sphere's.
    [[nodiscard]] std::vector<SizeClass> cohorts(int layer, double area_ratio) const;

    /// Sets the density of each of a storey's species at a place, as a fraction of `Storey::max_density`.
    void densities(const Storey& storey, const Habitat& habitat, double shore_distance,
                   const glm::dvec3& position, std::span<float> out) const;

    /// A plant's size in this climate, relative to a healthy one's.
    [[nodiscard]] double vigour(const Storey& storey, int species, double temperature) const;

private:
    struct Species {
        double crown_area;  ///< The square metres that a typical plant hides from above.
        PatchNoise stands;
    };

    const ScatterLayer& layer_;
    Random random_;
    std::vector<Species> species_;
    std::vector<Storey> storeys_;
};

}  // namespace tafoni::scatter
