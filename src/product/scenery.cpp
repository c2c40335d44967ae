#include "product/scenery.h"

namespace tafoni {
namespace {

/// In metres: a crown's width.
constexpr double widest_pixel_from_above = 6;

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

bool Scenery::shows_from_above(double spacing) const {
    return plants_in_window_ && spacing <= widest_pixel_from_above;
}

void Scenery::add_to(ReliefMap& map, const Context& context) const {
    if (shows_from_above(map.surface.place.spacing))
        plants_in_window_(scatter(Models::for_a_map, context)).add_to(map, context);
}

}  // namespace tafoni
