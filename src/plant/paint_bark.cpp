// Paints tiling bark. Each kind is a function of a point of the unit square, with Y down the trunk.
#include "asset/mean_color.h"
#include "asset/srgb.h"
#include "core/math.h"
#include "core/noise.h"
#include "core/work.h"
#include "plant/maps.h"
#include "plant/wood_mesh.h"

namespace tafoni::plant {
namespace {

/// Wood that has been dead for years weathers towards this.
constexpr glm::vec3 weathered_color = {0.23F, 0.21F, 0.19F};

struct BarkPoint {
    double height;    ///< Metres.
    glm::dvec3 tint;  ///< Only its variation matters, since the mean colour is set afterwards.
};

class BarkPattern {
public:
    explicit BarkPattern(const Random& random) : random_(random) {}

    [[nodiscard]] BarkPoint at(BarkKind kind, const glm::dvec2& p) const {
        // In the order of `BarkKind`.
        constexpr std::array patterns = {&BarkPattern::furrowed, &BarkPattern::plated, &BarkPattern::scaly,
                                         &BarkPattern::papery,   &BarkPattern::ringed, &BarkPattern::ribbed};
        return (this->*patterns[static_cast<std::size_t>(kind)])(p);
    }

private:
    /// Where a point lies in a Voronoi pattern.
    struct Plate {
        double inset;  ///< About its distance from the plate's edge, in cells.
        double pick;   ///< From 0 to 1, and the same all over the plate.
    };

    /// Noise with this many features across and down the tile.
    [[nodiscard]] double noise(const glm::dvec2& p, int across, int down) const {
        return periodic_noise(random_, glm::fract(p.x + 0.37 * down / across) * across,
                              glm::fract(p.y + 0.61 * across / down) * down, across, down);
    }

    [[nodiscard]] double grain(const glm::dvec2& p) const {
        return 0.6 * noise(p, 60, 70) + 0.4 * noise(p, 170, 230);
    }

    [[nodiscard]] Plate plate(const glm::dvec2& p, const glm::ivec2& cells) const {
        const glm::dvec2 warp = {noise(p, 7, 13) + 0.45 * noise(p, 23, 53), noise(p, 19, 17)};
        const glm::dvec2 point = p * glm::dvec2(cells) + 0.22 * warp + glm::dvec2(cells);
        glm::dvec2 nearest(9);
        double pick = 0;
        for (int i = 0; i < 9; ++i) {
            const glm::ivec2 cell = glm::ivec2(point) + glm::ivec2(i % 3 - 1, i / 3 - 1) + cells;
            const std::uint64_t bits = random_.bits(cell.x % cells.x + 100 * cells.y, cell.y % cells.y);
            const glm::dvec3 drawn = glm::dvec3(bits & 0xffff, bits >> 16 & 0xffff, bits >> 48) / 65536.0;
            const double distance = math::distance(point, glm::dvec2(cell - cells) + glm::dvec2(drawn));
            if (distance < nearest.x) pick = drawn.z;
            nearest = {std::min(nearest.x, distance), std::clamp(distance, nearest.x, nearest.y)};
        }
        return {nearest.y - nearest.x, pick};
    }

    /// Long ridges that part and meet, broken across into blocks, with lichen on their crests.
    [[nodiscard]] BarkPoint furrowed(const glm::dvec2& p) const {
        const double ridge = math::smoothstep(-0.08, 0.5, plate(p, {15, 5}).inset);
        const Plate block = plate(p, {17, 24});
        const double crest =
            ridge * (0.62 + 0.2 * math::smoothstep(0.0, 0.12, block.inset) + 0.18 * block.pick);
        const double rough = grain(p);
        const double lichen = crest * math::smoothstep(0.1, 0.6, noise(p, 4, 5) + 0.5 * rough);
        return {0.011 * crest + 0.0014 * rough,
                math::mix(glm::dvec3(0.3, 0.24, 0.19), glm::dvec3(1), crest) * (1 + 0.4 * rough) +
                    lichen * glm::dvec3(0.1, 0.26, 0.16)};
    }

    /// Broad plates that flake in layers, between dark cracks.
    [[nodiscard]] BarkPoint plated(const glm::dvec2& p) const {
        const Plate large = plate(p, {12, 7});
        const Plate flake = plate(p, {21, 26});
        const double face = math::smoothstep(0.02, 0.24, large.inset);
        const double rough = grain(p);
        const glm::dvec3 hue =
            math::mix(glm::dvec3(1.1, 0.95, 0.86), glm::dvec3(0.85, 1, 1.15), (large.pick + flake.pick) / 2);
        return {face * (0.007 + 0.003 * flake.pick) + 0.0007 * rough,
                hue * ((0.22 + 0.78 * face) *
                       (0.8 + 0.2 * math::smoothstep(0.0, 0.12, flake.inset) + 0.3 * rough))};
    }

    [[nodiscard]] BarkPoint scaly(const glm::dvec2& p) const {
        const Plate scale = plate(p, {20, 29});
        const double face = math::smoothstep(0.0, 0.2, scale.inset);
        const double rough = grain(p);
        const glm::dvec3 hue = math::mix(glm::dvec3(1.06, 0.94, 0.86), glm::dvec3(1, 1.1, 1.14), scale.pick);
        return {face * (0.001 + 0.003 * scale.pick) + 0.0008 * rough,
                hue * (0.5 + 0.4 * face + 0.2 * scale.pick + 0.3 * rough + 0.2 * noise(p, 5, 4))};
    }

    /// A birch's: white, with dashes of lenticels and rough black scars.
    [[nodiscard]] BarkPoint papery(const glm::dvec2& p) const {
        const double rough = grain(p);
        const double dash = math::smoothstep(0.36, 0.52, noise(p, 11, 130));
        const double scar =
            math::smoothstep(0.36, 0.46, 0.8 * noise(p, 3, 9) + 0.4 * noise(p, 8, 45) + 0.2 * rough);
        const double peel = noise(p, 2, 27);
        return {0.003 * scar * (1 + rough) + 0.0005 * (dash + peel),
                glm::dvec3(1 + 0.1 * peel, 1 + 0.16 * peel, 1 + 0.24 * peel) *
                    ((1 - 0.62 * dash) * (1 - scar * (0.93 + 0.06 * rough)))};
    }

    /// A palm's: the scars of fallen fronds, and fine upright cracks.
    [[nodiscard]] BarkPoint ringed(const glm::dvec2& p) const {
        const double in_ring = glm::fract(9 * p.y + 0.16 * noise(p, 2, 9) + 0.04 * noise(p, 20, 9) + 1);
        const double band = math::smoothstep(0.0, 0.14, in_ring) * math::smoothstep(1.0, 0.94, in_ring);
        const double fibre = noise(p, 80, 22);
        return {band * (0.004 + 0.004 * in_ring) + 0.001 * fibre,
                glm::dvec3(0.45 + band * (0.3 + 0.35 * in_ring) + 0.28 * fibre + 0.2 * grain(p))};
    }

    /// A cactus's: pleats, with a row of spiny areoles on each crest.
    [[nodiscard]] BarkPoint ribbed(const glm::dvec2& p) const {
        const double from_crest = 2 * std::abs(glm::fract(ribs_per_tile * p.x + 0.5) - 0.5);
        const double from_areole = math::length(glm::dvec2(2.2 * from_crest, glm::fract(22 * p.y) - 0.5));
        const double areole = math::smoothstep(0.42, 0.2, from_areole + 0.2 * grain(p));
        const glm::dvec3 skin =
            math::mix(glm::dvec3(1.2, 1.15, 1), glm::dvec3(0.42, 0.5, 0.5), from_crest * from_crest);
        return {0.05 * (1 - from_crest * (0.6 + 0.4 * from_crest)) + 0.004 * areole,
                math::mix(skin * (1 + 0.16 * noise(p, 9, 4)), glm::dvec3(2.1, 1.45, 2.1), areole)};
    }

    Random random_;
};

glm::vec3 bark_color_of(const PlantParams& params) {
    const glm::vec3 color = linear_rgb(params.kind.bark.bark_color);
    return params.life.state == PlantState::living ? color : math::mix(color, weathered_color, 0.6F);
}

}  // namespace

Material paint_bark(const PlantParams& params, int pixels, const Random& random, const Context& context) {
    Material bark = {.roughness = params.kind.bark.bark == BarkKind::ribbed ? 0.6F : 0.92F,
                     .is_tileable = true};
    const glm::vec3 color = bark_color_of(params);
    if (pixels == 0) {
        bark.color = {color, 1};
        return bark;
    }
    const glm::ivec2 size = {pixels / 2, pixels};
    const BarkPattern pattern(random);
    Grid<float> heights(size.x, size.y);
    Image albedo(size.x, size.y);
    parallel_for(context, size.y, [&](std::size_t row) {
        for (int x = 0, y = static_cast<int>(row); x < size.x; ++x) {
            const BarkPoint point =
                pattern.at(params.kind.bark.bark, (glm::dvec2(x, y) + 0.5) / glm::dvec2(size));
            const glm::vec3 tinted = color * glm::vec3(point.tint);
            heights(x, y) = static_cast<float>(point.height / bark_width * size.x);
            albedo(x, y) = srgb_pixel(tinted);
        }
    });
    match_mean_color(color, albedo);
    Image normal(size.x, size.y);
    for (int y = 0; y < size.y; ++y) {
        const auto height = [&](int x, int below) {
            return heights((x + size.x) % size.x, (y + below + size.y) % size.y);
        };
        for (int x = 0; x < size.x; ++x)
            normal(x, y) =
                tangent_normal_pixel({height(x - 1, 0) - height(x + 1, 0), height(x, 1) - height(x, -1), 2});
    }
    bark.albedo = std::make_shared<const Image>(std::move(albedo));
    bark.normal = std::make_shared<const Image>(std::move(normal));
    return bark;
}

}  // namespace tafoni::plant
