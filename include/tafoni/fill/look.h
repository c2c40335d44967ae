// The colours and materials of a filling (shapes packed into a container). Nothing here moves a shape.
// docs/parameters.md gives the limits of each member.
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/core/params.h>

#include <optional>
#include <vector>

namespace tafoni {

/// The material that the texture maps give the shapes and the ground between them.
enum class Finish {
    plain,   ///< Smooth pillows of one colour each.
    stone,   ///< Worn stones in sand.
    bubble,  ///< Clear domes in foam.
    pore,    ///< Holes, as in bread.
    leaf,    ///< Veined leaves on water.
    crater,  ///< Rimmed bowls of every age, in dust.
    // The ground finishes need a 2D filling. They paint overlapping things at the shapes' places.
    bedrock,  ///< A fractured rock face, whose beds run along X.
    scree,    ///< Heaped, angular fragments.
    gravel,   ///< Heaped, rounded pebbles.
    sand,     ///< Wind ripples and grit.
    soil,     ///< Clods and small stones.
    grass,    ///< Tufts of blades over thatch.
    litter,   ///< Fallen leaves and twigs.
    needles,  ///< Fallen needles, twigs and cones.
    snow,     ///< A wind crust.
    road,     ///< Stones pressed into dust.
};

struct PaletteEntry {
    Color color;
    double weight = 1;  ///< How often it is picked, relative to the other entries.

    /// Reads COLOR, with an optional :WEIGHT.
    static ShorthandParts expand(std::string_view word);

    static const Schema& schema();
};

inline constexpr int most_fill_pixels = 16384;

struct FillLook {
    Finish finish = Finish::plain;
    /// Each shape picks one of these colours at random.
    std::vector<PaletteEntry> palette = {{{0xe8, 0xdc, 0xc2}},
                                         {{0xdd, 0xa8, 0x53}},
                                         {{0xc4, 0x62, 0x3f}},
                                         {{0x7f, 0xa6, 0x9b}},
                                         {{0x3f, 0x6b, 0x7d}}};
    /// If given, this image is stretched over the container, and shapes take their colours from it instead.
    ImageInput color_image;
    Color background = {0x2b, 0x2a, 0x30};  ///< The colour between the shapes.
    double relief = 1;                      ///< Scales the heights and depths in the maps.
    double warp = 0;                        ///< 0 to 1: how far the maps distort the shapes.
    std::optional<double> slice;  ///< Y in metres at which maps cut a 3D filling. By default halfway up.
    int pixels = 1024;            ///< The width of images and maps.
    double strata = 0;            ///< 0 to 1: how bedded the stone of a ground finish is.
    double moss = 0;              ///< 0 to 1: how much lichen and moss grow on a ground finish.

    static const Schema& schema();
};

}  // namespace tafoni
