#include "rock/swatches.h"

#include "core/work.h"
#include "rock/maps.h"
#include "rock/skin/asteroid.h"
#include "rock/skin/relief.h"

namespace tafoni::rock {
namespace {

constexpr int columns = 5;
constexpr int rows = swatch_count / columns;
/// Of a swatch's height.
constexpr double top_share = 0.54;
/// Painted but unused round each part, in UVs, so that mipmaps blend in no other.
constexpr double padding = 1.0 / 256;
/// Of a swatch, in the units of the body frame.
constexpr double width = 1.9;
/// A swatch has no edges to flake, so this many scars and ledges count as facets of full depth, up to
/// the depth after it.
constexpr double most_flakes = 45;
constexpr double deepest_flakes = 0.6;
/// Square to the bedding of a swatch's top. It dips a little, so that a few beds crop out.
constexpr glm::dvec3 top_bedding = {0.03, 0.9992, 0.0265};
/// As `Samples` has it.
constexpr float swatch_age = 0.42F;

Rectangle part_of(int number, bool is_top) {
    const int row = number / columns;
    const glm::dvec2 corner(number % columns, row);
    const glm::dvec2 across(columns, rows);
    return {(corner + glm::dvec2(0, is_top ? 0 : top_share)) / across,
            (corner + glm::dvec2(1, is_top ? top_share : 1)) / across};
}

RockRelief with_flakes(RockRelief relief) {
    relief.facets =
        std::max(relief.facets, std::min((relief.scars + relief.ledges) / most_flakes, deepest_flakes));
    return relief;
}

Dice paint_dice(const Random& random, int number) {
    return Dice(random.fork("paint", number));
}

/// One part of a swatch, which lies in the plane Y = 0 with its bedding turned to suit.
class Slab {
public:
    Slab(const RockRelief& relief, const RockStone& stone, int number, bool is_top, int pixels,
         const Random& random)
        : first_(part_of(number, is_top).low * static_cast<double>(pixels)),
          end_(part_of(number, is_top).high * static_cast<double>(pixels)),
          spacing_(static_cast<float>(width * columns / pixels)),
          upness_(is_top ? 1 : 0),
          bedding_{is_top ? top_bedding : glm::dvec3(0, 0, -1), elongation_of(relief)},
          relief_(with_flakes(relief), bedding_, Dice(random.fork("relief", 2 * number + (is_top ? 1 : 0)))),
          painter_(stone, bedding_, paint_dice(random, number)) {
        if (relief.craters == 0) return;
        Dice dice(random.fork("craters", number));
        Vectors places;
        for (int i = 0; i < batch_size; ++i)
            places.set(i, {dice.between(-width, width), 0, dice.between(-width, width)});
        craters_ = {relief.craters, places, dice};
    }

    void paint(Maps& maps) const {
        for (int row = first_.y; row < end_.y; row += tile_step) {
            for (int column = first_.x; column < end_.x; column += tile_step) paint_tile({column, row}, maps);
        }
    }

private:
    [[nodiscard]] Samples samples_at(const glm::ivec2& corner) const {
        Samples samples = {.spacing = spacing_};
        samples.age.fill(swatch_age);
        for (int i = 0; i < batch_size; ++i) {
            const glm::vec2 place = glm::vec2(2 * texel_of(corner, i) - first_ - end_) * (spacing_ / 2);
            samples.points.set(i, {place.x, 0, place.y});
        }
        Vectors normals{};
        normals.y.fill(1);
        relief_.apply(normals, samples);
        craters_.apply(samples);
        samples.points.y = samples.height;
        return samples;
    }

    void paint_tile(const glm::ivec2& corner, Maps& maps) const {
        const Samples samples = samples_at(corner);
        std::vector<int> painted;
        Slopes slopes{};
        slopes.upness.fill(upness_);
        for (int i = 0; i < batch_size; ++i) {
            const glm::ivec2 texel = texel_of(corner, i);
            if (is_on_rim(i) || texel.x >= end_.x || texel.y >= end_.y) continue;
            painted.push_back(i);
            const auto [normal, curvature] = shape_at(samples.points, i);
            slopes.curvature[i] = curvature;
            maps.store_normal(texel, normal);
        }
        const Coat coat = painter_.weathered(samples, slopes);
        for (const int i : painted) maps.store_coat(texel_of(corner, i), coat, i);
    }

    glm::ivec2 first_;
    glm::ivec2 end_;
    float spacing_;
    float upness_;
    Bedding bedding_;
    Relief relief_;
    Painter painter_;
    Craters craters_;
};

}  // namespace

Swatch swatch_at(int number) {
    const auto padded = [&](bool is_top) {
        const auto [low, high] = part_of(number, is_top);
        return Rectangle{low + padding, high - padding};
    };
    return {padded(true), padded(false)};
}

Material paint_swatches(const RockRelief& relief, const RockStone& stone, int pixels, bool flat,
                        const Random& random, const Context& context) {
    require_memory_to_paint(pixels, 0, context);
    Maps maps(pixels);
    const std::size_t row_parts = std::size_t{2} * columns;
    parallel_stage(context, "painting", rows * row_parts, row_parts, [&](std::size_t part) {
        Slab(relief, stone, static_cast<int>(part / 2), part % 2 == 0, pixels, random).paint(maps);
    });
    return std::move(maps).material(flat);
}

Material plain_swatch(const RockStone& stone, int number, const Random& random) {
    return Painter(stone, {}, paint_dice(random, number)).plain();
}

}  // namespace tafoni::rock
