// Chooses the colours of a plant's sprays, and lays their pictures out in the foliage map.
#include "asset/srgb.h"
#include "core/work.h"
#include "plant/card.h"
#include "plant/spray_painters.h"

namespace tafoni::plant {
namespace {

constexpr glm::vec3 withered_color = {0.27F, 0.18F, 0.08F};

std::array<glm::vec3, 2> leaf_colors_of(const PlantFoliage& foliage, Leafage leafage) {
    const glm::vec3 green = linear_rgb(foliage.leaf_color);
    const glm::vec3 autumn = linear_rgb(foliage.autumn_color);
    if (leafage == Leafage::green) return {green, green * glm::vec3(1.5F, 1.25F, 0.9F)};
    if (leafage == Leafage::fresh)
        return {green * glm::vec3(1.6F, 1.5F, 0.9F), green * glm::vec3(2.2F, 1.7F, 1)};
    if (leafage == Leafage::turning)
        return {autumn, math::mix(autumn * glm::vec3(0.8F, 0.5F, 0.6F), green, 0.45F)};
    return {withered_color, withered_color * 1.5F};
}

void paint_spray(SprayBrush& brush) {
    if (brush.leaf == LeafKind::blades) return paint_grass(brush);
    if (brush.leaf == LeafKind::reed) return paint_reeds(brush);
    if (brush.leaf == LeafKind::palm || brush.leaf == LeafKind::fern) return paint_frond(brush);
    paint_twig(brush);
}

}  // namespace

Material paint_foliage(const PlantParams& params, int pixels, const Random& random, const Context& context) {
    const Leafage leafage = leafage_of(params);
    const glm::vec3 twig_color =
        0.7F * linear_rgb(params.kind.bark.bark_color) * linear_rgb(params.kind.bark.twig_tint);
    if (pixels == 0) {
        const glm::vec3 color =
            leafage == Leafage::bare ? twig_color : leaf_colors_of(params.kind.foliage, leafage)[0];
        return {.color = {color, 1}, .is_two_sided = true, .translucency = 0.4F};
    }
    const CardStyle style = card_style(params.kind.foliage.leaf, leafage);
    const glm::ivec2 size = pixels / style.cells();
    Grid<Texel> texels(size.x * style.cells().x, size.y * style.cells().y, {});
    parallel_for(context, spray_variants, [&](std::size_t index) {
        const auto variant = static_cast<int>(index);
        const glm::ivec2 corner = glm::ivec2(variant % style.cells().x, variant / style.cells().x) * size;
        const bool is_old_frond =
            params.kind.shape.form == GrowthForm::rosette && variant == spray_variants - 1;
        const Leafage own = is_old_frond ? Leafage::withered : leafage;
        SprayBrush brush = {Canvas(texels.view().part(corner.x, corner.y, size.x, size.y), style.aspect),
                            RandomStream(random.fork("spray", variant)),
                            params.kind.foliage.leaf,
                            own,
                            static_cast<float>(params.kind.foliage.leaf_size),
                            leaf_colors_of(params.kind.foliage, own),
                            twig_color};
        paint_spray(brush);
    });
    return leaf_material(texels);
}

}  // namespace tafoni::plant
