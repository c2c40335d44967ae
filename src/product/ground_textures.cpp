#include "product/ground_textures.h"

#include <tafoni/fill/layers.h>
#include <tafoni/recipe/fill_recipe.h>
#include <tafoni/recipe/presets.h>

#include "asset/detail.h"
#include "asset/mean_color.h"
#include "asset/srgb.h"
#include "core/fail.h"
#include "core/work.h"
#include "platform/float_mode.h"
#include "terrain/surface_rows.h"

#include <fmt/format.h>

#include <algorithm>

namespace tafoni {
namespace {

constexpr std::size_t texture_set_bytes_per_pixel = sizeof(float) + 4 * sizeof(Pixel);
/// About what painting takes, in sets.
constexpr std::size_t painting_sets = 6;

FillRecipe texture_preset(std::string_view name) {
    return preset_parameters(find_generator("fill"), name).as<FillRecipe>();
}

TextureSet paint_ground(const Terrain& terrain, GroundMaterial material, int pixels, const Context& context) {
    const StandardFloatMode mode;
    require_memory(context,
                   static_cast<double>(painting_sets * texture_set_bytes_per_pixel) * pixels * pixels,
                   fmt::format("Painting --texture-pixels {}", pixels));
    const relief::GroundPalette palette = relief::palette_of(terrain::typical_sample(terrain.world()));
    const auto index = static_cast<int>(material);
    const bool has_needles = material == GroundMaterial::forest_floor && palette.has_conifers;
    FillRecipe recipe = texture_preset(has_needles ? "needle-floor" : ground_material_names[index]);
    recipe.filling.seed = terrain.params().seed;
    recipe.look.pixels = pixels;
    recipe.look.strata = std::max(recipe.look.strata, terrain.params().strata);
    recipe.look.moss = palette.moss;
    TextureSet maps =
        fill_maps(fill_space(FillPlan(recipe.filling, context), context), recipe.look, context).material;
    const glm::u8vec3 mean = glm::clamp(palette.colors[index], 0.0F, 255.0F);
    match_mean_color(linear_rgb(Color{mean.r, mean.g, mean.b}), maps.color);
    return maps;
}

}  // namespace

std::size_t GroundTextures::KeptSet::bytes() const {
    return color.size() * texture_set_bytes_per_pixel;
}

GroundTextures::GroundTextures(Terrain terrain, int pixels, const Context& context)
    : terrain_(std::move(terrain)),
      pixels_(pixels),
      cache_bytes_(context.memory_budget / 8),
      sets_(cache_bytes_) {
    if (pixels > 0 && pixels < min_pixels)
        fail(ErrorKind::bad_value,
             "texture-pixels: {} is too few for a texture. Give at least {}, or 0 for none.", pixels,
             min_pixels);
}

double GroundTextures::tile_size(GroundMaterial material) {
    return texture_preset(ground_material_names[static_cast<int>(material)]).filling.size.value().x;
}

void GroundTextures::prepare(std::span<const GroundMaterial> materials, const Context& context) const {
    const std::size_t bytes_each = texture_set_bytes_per_pixel * pixels_ * pixels_;
    if (materials.size() * bytes_each > cache_bytes_) return;
    if (std::ranges::all_of(materials,
                            [&](GroundMaterial material) { return sets_.find(material) != nullptr; }))
        return;
    make_each(context, "painting the ground", materials.size(), painting_sets * bytes_each,
              [&](std::size_t i, const Context& own) { static_cast<void>(at(materials[i], own)); });
}

std::shared_ptr<const TextureSet> GroundTextures::at(GroundMaterial material, const Context& context) const {
    return sets_.get(material, [&] { return KeptSet{paint_ground(terrain_, material, pixels_, context)}; });
}

Image packed_orm(const TextureSet& maps) {
    Image orm(maps.color.width(), maps.color.height());
    std::ranges::transform(maps.occlusion, maps.roughness, orm.begin(), [](Pixel occlusion, Pixel roughness) {
        return Pixel{occlusion.red, roughness.red, 0, 255};
    });
    return orm;
}

}  // namespace tafoni
