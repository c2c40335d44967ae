#include "rock/swatches.h"

#include "core/work.h"
#include "rock/maps.h"
#include "rock/slab.h"

#include <cassert>

namespace tafoni::rock {
namespace {

constexpr int swatch_columns = 5;
constexpr int swatch_rows = swatch_count / swatch_columns;
/// The fraction of a swatch's height that its top part takes.
constexpr double swatch_top_fraction = 0.54;
/// A baked but unused margin round each part, in UVs, so that mipmaps blend in no neighbour.
constexpr double swatch_padding = 1.0 / 256;
/// The length of stone that a swatch spans, where a rock's radius is about 1.
constexpr double swatch_width = 1.9;
/// Scars and ledges are flakes struck from a rock's edges, and a flat swatch has no edges. It gets facets
/// (small tilted planes) in their place:
///   facets >= min((scars + ledges) / flakes_for_full_facets, max_flake_facets).
constexpr double flakes_for_full_facets = 45;
constexpr double max_flake_facets = 0.6;
/// The bedding normal of a swatch's top. The bedding dips a little, so that a few beds show.
constexpr glm::dvec3 top_bedding = {0.03, 0.9992, 0.0265};

Rectangle swatch_part_uvs(int number, bool is_top) {
    const int row = number / swatch_columns;
    const glm::dvec2 corner(number % swatch_columns, row);
    const glm::dvec2 grid_size(swatch_columns, swatch_rows);
    return {(corner + glm::dvec2(0, is_top ? 0 : swatch_top_fraction)) / grid_size,
            (corner + glm::dvec2(1, is_top ? swatch_top_fraction : 1)) / grid_size};
}

RockRelief with_flakes_as_facets(RockRelief relief) {
    relief.facets = std::max(
        relief.facets, std::min((relief.scars + relief.ledges) / flakes_for_full_facets, max_flake_facets));
    return relief;
}

RandomStream swatch_shader_rng(const Random& random, int number) {
    return RandomStream(random.fork("paint", number));
}

CraterSet swatch_craters(const RockRelief& relief, int number, const Random& random) {
    if (relief.craters == 0) return {};
    RandomStream rng(random.fork("craters", number));
    Vec3Batch centres;
    for (int i = 0; i < batch_size; ++i)
        centres.set(i,
                    {rng.between(-swatch_width, swatch_width), 0, rng.between(-swatch_width, swatch_width)});
    return {relief.craters, centres, rng};
}

/// The top or the side of a swatch. Either lies in the plane Y = 0, with the bedding rotated to suit.
Slab swatch_part(const RockRelief& relief, const RockStone& stone, int number, bool is_top, int pixels,
                 const Random& random) {
    const auto [low, high] = swatch_part_uvs(number, is_top);
    const Bedding bedding = {is_top ? top_bedding : glm::dvec3(0, 0, -1), elongation_of(relief)};
    return {.first = low * static_cast<double>(pixels),
            .end = high * static_cast<double>(pixels),
            .spacing = static_cast<float>(swatch_width * swatch_columns / pixels),
            .normal_y = is_top ? 1.0F : 0.0F,
            .relief = {with_flakes_as_facets(relief), bedding,
                       RandomStream(random.fork("relief", 2 * number + (is_top ? 1 : 0)))},
            .shader = {stone, bedding, swatch_shader_rng(random, number)},
            .craters = swatch_craters(relief, number, random)};
}

}  // namespace

Swatch swatch_at(int number) {
    assert(number >= 0 && number < swatch_count);
    const auto padded = [&](bool is_top) {
        const auto [low, high] = swatch_part_uvs(number, is_top);
        return Rectangle{low + swatch_padding, high - swatch_padding};
    };
    return {padded(true), padded(false)};
}

Material bake_swatches(const RockRelief& relief, const RockStone& stone, int pixels, bool flat,
                       const Random& random, const Context& context) {
    require_memory_to_bake(pixels, 0, context);
    PbrMaps maps(pixels);
    const std::size_t row_parts = std::size_t{2} * swatch_columns;
    parallel_stage(context, "painting", swatch_rows * row_parts, row_parts, [&](std::size_t part) {
        const Slab slab =
            swatch_part(relief, stone, static_cast<int>(part / 2), part % 2 == 0, pixels, random);
        bake_slab(slab,
                  [&](const SlabTile& baked) { maps.store(baked.tile, baked.normals, baked.material); });
    });
    return std::move(maps).material(flat);
}

Material plain_swatch(const RockStone& stone, int number, const Random& random) {
    return RockShader(stone, {}, swatch_shader_rng(random, number)).plain();
}

}  // namespace tafoni::rock
