#include "output/bake/ground.h"

#include <tafoni/recipe/planet_recipe.h>
#include <tafoni/recipe/terrain_recipe.h>

#include "core/fail.h"
#include "geometry/outlines.h"
#include "output/bake/world_hash.h"
#include "output/layer_files.h"

namespace tafoni::bake {
namespace {

/// A planet has no window whose spacing would say how far to go.
constexpr int usual_planet_level = 2;

/// Tiles come beside the last ones, so a small cache serves as well as a large one, and memory soon levels
/// off.
constexpr double least_cache_bytes = 32 << 20;
constexpr double thread_cache_bytes = 24 << 20;

/// A generator gives its cache a third of what its world leaves of the budget.
Context with_small_cache(Context context, double world_bytes) {
    const double cache = least_cache_bytes + thread_cache_bytes * context.executor->concurrency();
    context.memory_budget =
        std::min(context.memory_budget, static_cast<std::size_t>(world_bytes + 3 * cache));
    return context;
}

}  // namespace

Ground::Ground(const Recipe& recipe, const Context& context, const RemarkListener& remark) {
    const auto remark_if = [&](bool applies, const char* text) {
        if (applies && remark) remark(text);
    };
    const char* const no_stones = "Tiles hold the ground and its water, and no scatter.";
    const Generator& generator = *recipe.generator;
    if (generator.name == "planet") {
        const auto& given = recipe.parameters.as<PlanetRecipe>();
        remark_if(!given.scatter.layers.empty(), no_stones);
        remark_if(given.landing.lands(), "The whole planet is baked, and not only its landing site.");
        const Context lean = with_small_cache(context, Planet::bytes_for(given.world));
        surface_ = generator.make(Parameters(PlanetRecipe{given.world}), lean).land().surface;
        usual_level_ = usual_planet_level;
        fingerprint_ = world_hash(Parameters(given.world)).bits(0);
    } else if (generator.name == "terrain") {
        const auto& given = recipe.parameters.as<TerrainRecipe>();
        remark_if(!given.scatter.layers.empty(), no_stones);
        const Product product =
            generator.make(recipe.parameters, with_small_cache(context, Terrain::bytes_for(given.world)));
        for (const std::string& text : product.remarks) remark_if(true, text.c_str());
        surface_ = product.land().surface;
        frame(window_heights(product.layers, context));
        const auto& [low, high] = window_;
        const std::string window = fmt::format("{} {} {} {}", low.x, low.y, high.x, high.y);
        fingerprint_ = world_hash(Parameters(given.world)).fork(window).bits(0);
    } else {
        fail(ErrorKind::bad_value, "Only terrain and planets can be baked, and this is a recipe of {}.",
             generator.name);
    }
}

void Ground::frame(const RasterSource<float>& window) {
    const Georeference& place = window.place;
    const glm::dvec2 size = glm::dvec2(window.width - 1, window.height - 1) * place.spacing;
    window_ = {place.origin, place.origin + size};
    map_ = place.map;
    while (finest_level() > 0 && tile_cells * spacing(1) >= std::max(size.x, size.y)) ++top_level_;
    corner_ = glm::floor(place.origin / (tile_cells * spacing(0)));
    while (usual_level_ < finest_level() && spacing(usual_level_) > place.spacing) ++usual_level_;
}

Block Ground::nodes_at(int level, int stride) const {
    const double step = spacing(level) * stride;
    const Index corner = corner_ * (std::int64_t{tile_cells} << level);
    return {Index(glm::floor(window_.low / step)) * std::int64_t{stride} - corner,
            Index(glm::ceil(window_.high / step)) * std::int64_t{stride} - corner};
}

Block Ground::tiles_at(int level) const {
    const std::int64_t side = std::int64_t{1} << level;
    if (planet()) return {{0, 0}, {planet_sheets * side - 1, side - 1}};
    const auto [first, last] = nodes_at(level, 1);
    return {first / std::int64_t{tile_cells}, (last - std::int64_t{1}) / std::int64_t{tile_cells}};
}

TileKey Ground::surface_key(const TileKey& key) const {
    const Index at = corner_ * (std::int64_t{1} << key.level) + Index(key.x, key.z);
    return {top_level_ + key.level, at.x, at.y};
}

Block Ground::samples_in(const TileKey& key, int stride) const {
    const Index whole(tile_cells);
    if (planet()) return {{0, 0}, whole};
    const auto [first, last] = nodes_at(key.level, stride);
    const Index start = Index(key.x, key.z) * whole;
    return {glm::max(first - start, Index(0)), glm::min(last - start, whole)};
}

Georeference Ground::place_of(const TileKey& key) const {
    const TileKey own = surface_key(key);
    const double step = spacing(key.level);
    return {
        .origin = glm::dvec2(own.x * tile_cells, own.z * tile_cells) * step, .spacing = step, .map = map_};
}

glm::dvec3 Ground::centre() const {
    return on_ground((window_.low + window_.high) / 2.0);
}

}  // namespace tafoni::bake
