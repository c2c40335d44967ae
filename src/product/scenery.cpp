#include "product/scenery.h"

#include "terrain/has_dunes.h"
#include "terrain/surface_rows.h"

#include <glm/common.hpp>

namespace tafoni {
namespace {

/// In metres: a crown's width.
constexpr double widest_pixel_from_above = 6;
/// In metres. Smaller stones would need finer tiles than the ground does, and its textures show them.
constexpr double least_scenery_stone = 0.26;

/// From above, one shape of each species and its finest level are enough, and are far quicker to grow.
ScatterLayer vegetation_for_a_map() {
    ScatterLayer layer = scatter_layer("vegetation");
    layer.look.shapes = 1;
    for (ScatterPlant& species : layer.plants)
        species.plant.detail = {{species.plant.detail.triangles.front()}, false, 0};
    return layer;
}

/// A few light shapes of a preset, in the colour of the land's own rock.
ScatterLayer local_stones(std::string_view preset, const Terrain& terrain) {
    const glm::vec3 rock = relief::palette_of(terrain::typical_sample(terrain.world()))
                               .colors[static_cast<int>(GroundMaterial::scree)];
    const auto shade = [&](float factor) {
        const glm::u8vec3 color = glm::clamp(rock * factor, 0.0F, 255.0F);
        return Color{color.r, color.g, color.b};
    };
    ScatterLayer layer = scatter_layer(preset);
    layer.sizes.size.low = least_scenery_stone;
    layer.look.shapes = 4;
    layer.look.pixels = 256;
    layer.look.tint = {0xff, 0xff, 0xff};
    layer.look.rock.stone.color = shade(1.15F);
    layer.look.rock.stone.second_color = shade(1.0F);
    layer.look.rock.stone.stain = shade(0.92F);
    return layer;
}

std::vector<ScatterLayer> scenery_layers(const Terrain& terrain, bool has_plants) {
    if (!has_plants) return {local_stones("ejecta", terrain)};
    if (terrain::has_dunes(terrain.params())) return {scatter_layer("vegetation")};
    // Blocks lie thickly on bare ground, and here and there in woods and meadows.
    ScatterLayer bare = local_stones("boulders", terrain);
    bare.sizes.size.high = 3;
    bare.sizes.density = 130;
    bare.sizes.size_slope = 2.6;
    bare.look.sink = 0.36;
    bare.rules.patchiness = 0.8;
    bare.rules.patch_size = 16;
    bare.rules.biomes = "rock,tundra,desert,steppe,conifers";
    return {scatter_layer("vegetation"), bare, local_stones("scree", terrain)};
}

}  // namespace

Scenery::Scenery(const ScatterRecipe& recipe, const Seed& seed, std::shared_ptr<const Surface> surface,
                 bool has_air)
    : seed_(seed),
      surface_(recipe.scenery && recipe.layers.empty() ? std::move(surface) : nullptr),
      has_plants_(surface_ && has_air) {}

decltype(Land::scenery) Scenery::maker(const Terrain& terrain) const {
    if (!surface_) return {};
    return [self = *this, terrain](Impostors impostors) {
        std::vector<ScatterLayer> layers = scenery_layers(terrain, self.has_plants_);
        for (ScatterPlant& species : layers.front().plants)
            species.plant.detail.impostor &= impostors == Impostors::with;
        return ScatterParams{self.seed_, layers};
    };
}

Scenery Scenery::in_window(const Terrain& terrain, const Window& window, const FinderOf& finder_of) const {
    Scenery placed = *this;
    if (has_plants_)
        placed.plants_in_window_ = [=](const Scatter& scatter) {
            return WindowStones(scatter, finder_of(scatter), terrain, window, {});
        };
    return placed;
}

bool Scenery::shows_from_above(double spacing) const {
    return plants_in_window_ && spacing <= widest_pixel_from_above;
}

void Scenery::add_to(ReliefMap& map, const Context& context) const {
    if (!shows_from_above(map.surface.place.spacing)) return;
    plants_in_window_({{seed_, {vegetation_for_a_map()}}, surface_, scenery_cache_bytes(context), context})
        .add_to(map, context);
}

}  // namespace tafoni
