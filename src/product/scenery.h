// Scenery: the vegetation and loose stones that pictures and the viewer show when a recipe scatters nothing.
#pragma once

#include <tafoni/recipe/catalogue.h>

#include "product/window_stones.h"

namespace tafoni {

inline std::size_t scenery_cache_bytes(const Context& context) {
    return context.memory_budget / 16;
}

class Scenery {
public:
    /// There is none if the recipe has layers, or wants none. Without air there are no plants.
    Scenery(const ScatterRecipe& recipe, const Seed& seed, std::shared_ptr<const Surface> surface,
            bool has_air);

    /// For `Land::scenery`. The stones take the colour of the rock of `terrain`, which is the surface or a
    /// landing site on it.
    [[nodiscard]] decltype(Land::scenery) maker(const Terrain& terrain) const;

    /// Gives the finder of a scatter's plants in the coordinates of a window's terrain.
    using FinderOf = std::function<WindowStones::Finder(const Scatter& scatter)>;

    /// The same scenery, to add to the map of a window.
    [[nodiscard]] Scenery in_window(const Terrain& terrain, const Window& window,
                                    const FinderOf& finder_of) const;

    /// Whether a map with samples so many metres apart shows any: a tree must be no smaller than a pixel.
    [[nodiscard]] bool shows_from_above(double spacing) const;

    /// Adds nothing unless it `shows_from_above`.
    void add_to(ReliefMap& map, const Context& context) const;

private:
    Seed seed_;
    std::shared_ptr<const Surface> surface_;  ///< Null if there is no scenery.
    bool has_plants_;
    std::function<WindowStones(const Scatter& scatter)> plants_in_window_;
};

}  // namespace tafoni
