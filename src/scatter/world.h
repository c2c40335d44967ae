// The private implementation of `Scatter`, the class that distributes stones over a terrain or a planet.
// Copies of a `Scatter` share one `World`. It is immutable except for its thread-safe cache.
//
// To answer a query, it samples non-overlapping discs at random, thins them by how suitable the ground is,
// and gives each remaining disc a model and a pose.
#pragma once

#include <tafoni/scatter/scatter.h>

#include "core/cache.h"
#include "scatter/model_set.h"
#include "scatter/size_classes.h"
#include "scatter/suitability.h"

namespace tafoni {

struct Scatter::World {
    /// A layer is one kind of stone, with its own sizes, placement rules and models.
    struct LayerState {
        const ScatterLayer& params;
        scatter::SuitabilityMap suitability;  ///< How well the ground meets the layer's rules.
        Coverage coverage;                    ///< The fraction of the ground that its stones take.
    };

    World(ScatterParams unchecked, std::shared_ptr<const Surface> ground, std::size_t cache_bytes,
          const Context& context);
    /// The stones and models of `other`, on another ground with the same datum.
    World(const World& other, std::shared_ptr<const Surface> ground);

    /// Throws an Error of kind `bad_value` unless `position` is valid for a query.
    void check(const glm::dvec3& position) const;
    /// One tile of a layer's suitability map, computed on first use.
    [[nodiscard]] std::shared_ptr<const scatter::SuitabilityTile> suitability_tile(
        const scatter::SuitabilityKey& key) const {
        return tile_cache.get(key, [&] { return layers[key.layer].suitability.tile(key); });
    }

    /// The stones in the box `query` whose diameters in metres lie in `sizes`, largest first.
    [[nodiscard]] std::vector<Stone> stones_in(const scatter::QueryBox& query, Range sizes,
                                               const Context& context) const;
    /// The radius in metres of the ground that a stone stands on.
    [[nodiscard]] double footprint_radius(const Stone& stone) const;
    /// The storey of a class of plants.
    [[nodiscard]] const scatter::Storey& storey_of(const scatter::SizeClass& size_class) const {
        return layers[size_class.layer].suitability.vegetation()->storeys()[size_class.cohort.value().storey];
    }

    ScatterParams params;
    std::shared_ptr<const Surface> surface;
    Datum datum;  ///< The plane or sphere that heights are measured from.
    /// The surface on which the discs are sampled: the plane, or a sphere somewhat below the datum.
    scatter::SamplingDomain domain;
    /// The layers' names, with a number appended to each duplicate.
    std::vector<std::string> names;
    std::vector<LayerState> layers;
    /// The size classes (narrow ranges of diameter) of all layers, in sampling order: largest first.
    std::vector<scatter::SizeClass> classes;
    scatter::ModelSet model_set;  ///< The meshes that the stones are instances of.
    mutable Cache<scatter::SuitabilityKey, scatter::SuitabilityTile> tile_cache;

private:
    void build_layers();
};

}  // namespace tafoni
