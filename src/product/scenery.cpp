#include "product/scenery.h"

namespace tafoni {
namespace {

/// In metres: a crown's width, and a tree's height.
constexpr double widest_pixel_from_above = 6;
constexpr double widest_pixel_from_the_side = 20;

}  // namespace

Scenery::Scenery(const ScatterRecipe& recipe, const Seed& seed, std::shared_ptr<const Surface> surface)
    : seed_(seed), surface_(recipe.scenery && recipe.layers.empty() ? std::move(surface) : nullptr) {}

Scatter Scenery::scatter(Models models, const Context& context) const {
    ScatterLayer layer = scatter_layer("vegetation");
    if (models == Models::for_a_map) {
        layer.look.shapes = 1;
        for (ScatterPlant& species : layer.plants)
            species.plant.detail = {{species.plant.detail.triangles.front()}, false, 0};
    }
    return {{seed_, {layer}}, surface_, context.memory_budget / 16, context};
}

std::function<Scatter(const Context& context)> Scenery::maker() const {
    if (!surface_) return {};
    return [self = *this](const Context& context) { return self.scatter(Models::all, context); };
}

Scenery Scenery::in_window(const Terrain& terrain, const Window& window, const FinderOf& finder_of) const {
    Scenery placed = *this;
    if (surface_)
        placed.plants_in_window_ = [=](const Scatter& scatter) {
            return WindowStones(scatter, finder_of(scatter), terrain, window, {});
        };
    return placed;
}

void Scenery::add_to(Shot& shot, const Window& mesh_grid, const Context& context) const {
    const double side = std::max(mesh_grid.width, mesh_grid.height) * mesh_grid.spacing;
    if (plants_in_window_ && side <= widest_pixel_from_the_side * shot.pixels.width)
        plants_in_window_(scatter(Models::all, context)).add_to(shot, mesh_grid, context);
}

void Scenery::add_to(ReliefMap& map, const Context& context) const {
    if (plants_in_window_ && map.surface.place.spacing <= widest_pixel_from_above)
        plants_in_window_(scatter(Models::for_a_map, context)).add_to(map, context);
}

}  // namespace tafoni
