// How a filling is shown. Nothing here moves a shape.
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/core/schema.h>

#include <optional>
#include <vector>

namespace tafoni {

/// What the shapes and the ground between them are made of.
enum class Finish {
    plain,   ///< Smooth pillows of one colour each.
    stone,   ///< Worn stones in sand.
    bubble,  ///< Clear domes in foam.
    pore,    ///< Holes in a crumb.
    leaf,    ///< Veined leaves on water.
    crater,  ///< Rimmed bowls of every age, in dust.
};

struct PaletteEntry {
    Color color;
    double weight = 1;

    /// Reads COLOR, with an optional :WEIGHT.
    static Shorthand::Parts expand(std::string_view word);

    static const Schema& schema() {
        static const Schema table = {{
            describe(&PaletteEntry::color, {.name = "color", .help = "sRGB"}),
            describe(
                &PaletteEntry::weight,
                {.name = "weight", .help = "How often it is picked, against the others", .limits = {0, 1e6}}),
        }};
        return table;
    }
};

inline constexpr int most_fill_pixels = 16384;

struct FillLook {
    Finish finish = Finish::plain;
    std::vector<PaletteEntry> palette = {{{0xe8, 0xdc, 0xc2}},
                                         {{0xdd, 0xa8, 0x53}},
                                         {{0xc4, 0x62, 0x3f}},
                                         {{0x7f, 0xa6, 0x9b}},
                                         {{0x3f, 0x6b, 0x7d}}};
    /// If there is one, it is stretched over the container and stands in for the palette.
    ImageInput color_image;
    Color background = {0x2b, 0x2a, 0x30};
    double relief = 1;
    double warp = 0;
    std::optional<double> slice;
    int pixels = 1024;

    static const Schema& schema() {
        using Self = FillLook;
        static const Schema table = {{
            describe(&Self::finish, {.name = "finish",
                                     .help = "What the maps show the shapes as",
                                     .choices = {"plain", "stone", "bubble", "pore", "leaf", "crater"}}),
            describe(&Self::palette, {.name = "palette",
                                      .help = "A colour for shapes to pick at random",
                                      .flag = "color",
                                      .shorthand = {"RRGGBB[:WEIGHT]", PaletteEntry::expand}}),
            describe(&Self::color_image,
                     {.name = "color-image", .help = "PNG or JPEG that shapes take their colours from"}),
            describe(&Self::background, {.name = "background", .help = "Colour between the shapes"}),
            describe(&Self::relief,
                     {.name = "relief", .help = "Scales heights and depths", .limits = {0, 4}}),
            describe(&Self::warp,
                     {.name = "warp", .help = "How far the maps bend shapes out of true", .limits = {0, 1}}),
            describe(&Self::slice, {.name = "slice",
                                    .help = "Y at which maps cut a 3D filling; by default halfway up",
                                    .unit = Unit::metres}),
            describe(
                &Self::pixels,
                {.name = "pixels", .help = "Width of pictures and maps", .limits = {4, most_fill_pixels}}),
        }};
        return table;
    }
};

}  // namespace tafoni
