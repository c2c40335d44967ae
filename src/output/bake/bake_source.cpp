#include "output/bake/bake_source.h"

#include "core/fail.h"
#include "geometry/outlines.h"
#include "output/bake/world_hash.h"
#include "output/layer_files.h"

#include <algorithm>
#include <cassert>

namespace tafoni::bake {
namespace {

/// The default finest level of a planet. On a plane, it follows from the window's sample spacing.
constexpr int default_sphere_level = 2;

/// Consecutive tiles are neighbours, so a small tile cache serves as well as a large one, and memory use soon
/// levels off.
constexpr double min_cache_bytes = 32 << 20;
constexpr double thread_cache_bytes = 24 << 20;

/// Lowers the memory budget so that the generator's tile cache stays small. The generator sizes it as
///   cache = (budget - world_bytes) / 3,
/// where `world_bytes` is the memory that the surface needs apart from its tiles.
Context with_small_cache(Context context, double world_bytes) {
    const double cache = min_cache_bytes + thread_cache_bytes * context.executor->concurrency();
    context.memory_budget =
        std::min(context.memory_budget, static_cast<std::size_t>(world_bytes + 3 * cache));
    return context;
}

}  // namespace

BakeSource::BakeSource(const Recipe& recipe, bool wants_scatter, const Context& context,
                       const RemarkListener& remark) {
    const auto remark_if = [&](bool applies, const char* text) {
        if (applies && remark) remark(text);
    };
    const Generator& generator = *recipe.generator;
    if (!generator.surface_recipe) {
        fail(ErrorKind::bad_value, "Only terrain and planets can be baked, and this is a recipe of {}.",
             generator.name);
    }
    const SurfaceRecipe to_bake = generator.surface_recipe(recipe.parameters);
    const bool has_window = generator.makes_window && generator.makes_window(to_bake.parameters);
    remark_if(
        to_bake.has_scatter && !wants_scatter,
        "These tiles hold the ground and its water, and no scatter. For that, bake again with --format csv.");
    remark_if(recipe.makes_window() && !has_window,
              "The whole planet is baked, and not only its landing site.");

    // Building the product is quick, since its layers are computed only on request.
    const Product product =
        generator.make(to_bake.parameters, with_small_cache(context, to_bake.world_bytes));
    if (remark) std::ranges::for_each(product.remarks, remark);
    const Land land = product.land();
    surface_ = land.surface;
    map_heights_ = land.map_heights;
    compresses_tiles_ = to_bake.compresses_tiles;
    assert(has_window != is_sphere());

    if (has_window) {
        set_window(window_heights(product.layers, context));
        const auto& [low, high] = window_;
        const std::string window = fmt::format("{} {} {} {}", low.x, low.y, high.x, high.y);
        fingerprint_ = world_hash(to_bake.world).fork(window).bits(0);
    } else {
        default_level_ = default_sphere_level;
        fingerprint_ = world_hash(to_bake.world).bits(0);
    }
    if (!wants_scatter) return;
    if (!land.scatter)
        fail(ErrorKind::bad_value,
             "--format csv is for a scatter, and there is none. Give one, as in --scatter vegetation.");
    scatter_ = land.scatter;
    fingerprint_ = scatter_hash(Random(fingerprint_), to_bake.parameters).bits(0);
}

bool BakeSource::holds(const glm::dvec3& position) const {
    const glm::dvec2 place = from_above(position);
    return is_sphere() || (glm::all(glm::greaterThanEqual(place, window_.low)) &&
                           glm::all(glm::lessThan(place, window_.high)));
}

void BakeSource::set_window(const RasterSource<float>& window) {
    const Georeference& place = window.place;
    const glm::dvec2 size = glm::dvec2(window.width - 1, window.height - 1) * place.spacing;
    window_ = {place.origin, place.origin + size};
    map_frame_ = place.map;
    // Descend the surface's quadtree for as long as one tile of the next level is at least as wide as the
    // window. That level becomes the pyramid's level 0.
    while (finest_level() > 0 && tile_cells * spacing(1) >= std::max(size.x, size.y)) ++root_level_;
    north_west_tile_ = glm::floor(place.origin / (tile_cells * spacing(0)));
    // By default, bake down to the first level that is at least as fine as the window.
    while (default_level_ < finest_level() && spacing(default_level_) > place.spacing) ++default_level_;
}

IndexRect BakeSource::window_samples_at(int level, int stride) const {
    // Round the window outwards to whole strides, then subtract the sample index of the pyramid's corner.
    const double step = spacing(level) * stride;
    const Index2 corner = north_west_tile_ * (std::int64_t{tile_cells} << level);
    return {Index2(glm::floor(window_.low / step)) * std::int64_t{stride} - corner,
            Index2(glm::ceil(window_.high / step)) * std::int64_t{stride} - corner};
}

IndexRect BakeSource::tiles_at(int level) const {
    const std::int64_t side = std::int64_t{1} << level;
    if (is_sphere()) return {{0, 0}, {surface_->datum().root_tiles * side - 1, side - 1}};
    // A sample on the edge between two tiles belongs to both, so `last` need not begin a new tile.
    const auto [first, last] = window_samples_at(level, 1);
    return {first / std::int64_t{tile_cells}, (last - std::int64_t{1}) / std::int64_t{tile_cells}};
}

TileKey BakeSource::surface_key(const TileKey& key) const {
    const Index2 index = north_west_tile_ * (std::int64_t{1} << key.level) + Index2(key.x, key.z);
    return {root_level_ + key.level, index.x, index.y};
}

IndexRect BakeSource::samples_in(const TileKey& key, int stride) const {
    const Index2 tile_size(tile_cells);
    if (is_sphere()) return {{0, 0}, tile_size};
    const auto [first, last] = window_samples_at(key.level, stride);
    const Index2 start = Index2(key.x, key.z) * tile_size;
    return {glm::max(first - start, Index2(0)), glm::min(last - start, tile_size)};
}

Georeference BakeSource::georeference_of(const TileKey& key) const {
    assert(!is_sphere());
    const TileKey on_surface = surface_key(key);
    const double step = spacing(key.level);
    return {.origin = glm::dvec2(on_surface.x * tile_cells, on_surface.z * tile_cells) * step,
            .spacing = step,
            .map = map_frame_};
}

glm::dvec3 BakeSource::centre() const {
    return on_ground((window_.low + window_.high) / 2.0);
}

}  // namespace tafoni::bake
