#pragma once

#include <tafoni/core/schema.h>

#include <optional>
#include <string>

namespace tafoni {

/// How a picture's colours stand for heights.
enum class ColorEncoding {
    shades,       ///< By their brightness.
    terrain_rgb,  ///< -10000 + (65536 R + 256 G + B) / 10 metres.
    terrarium,    ///< 256 R + G + B / 256 - 32768 metres.
};

enum class HeightUnit { metre, foot, us_survey_foot };

/// How heights are stored in a file that cannot say so itself.
struct GridCoding {
    std::optional<ColorEncoding> encoding;
    /// Colours and their heights, such as "#2050c0=-50, #40a040=100, #ffffff=2000".
    std::string legend;
    std::optional<Extent<int>> samples;
    bool south_first = false;
    std::optional<HeightUnit> height_unit;

    static const Schema& schema() {
        using Self = GridCoding;
        static const Schema table = {{
            describe(&Self::encoding, {.name = "encoding",
                                       .help = "How a picture's colours stand for heights",
                                       .choices = {"shades", "terrain-rgb", "terrarium"},
                                       .flag = "encoding"}),
            describe(&Self::legend,
                     {.name = "legend",
                      .help = "The heights of a picture's colours, as in 2050c0=-50,40a040=100,fff=2km",
                      .flag = "legend",
                      .shorthand = {"COLOUR=HEIGHT,..."}}),
            describe(&Self::samples, {.name = "samples",
                                      .help = "Samples along each side of a raw file that is not square",
                                      .limits = {1, 1e6},
                                      .flag = "input-samples"}),
            describe(&Self::south_first,
                     {.name = "south-first",
                      .help = "The input's first row is its southern one, as in Unity's raw files",
                      .flag = "south-first"}),
            describe(&Self::height_unit,
                     {.name = "height-unit",
                      .help = "Unit of the input's heights, where the file has none or is wrong",
                      .choices = {"m", "ft", "us-ft"},
                      .flag = "height-unit",
                      .since = 2,
                      .implied = "auto"}),
        }};
        return table;
    }
};

}  // namespace tafoni
