// Options for decoding heightmaps that do not describe themselves.
// docs/parameters.md gives the limits of each member.
#pragma once

#include <tafoni/core/params.h>

#include <optional>
#include <string>

namespace tafoni {

/// How an image's colours encode heights.
enum class ColorEncoding {
    shades,       ///< Brightness is height.
    terrain_rgb,  ///< -10000 + (65536 R + 256 G + B) / 10 metres.
    terrarium,    ///< 256 R + G + B / 256 - 32768 metres.
};

enum class HeightUnit { metre, foot, us_survey_foot };

/// How heights are stored in a file that cannot say so itself.
struct GridCoding {
    std::optional<ColorEncoding> encoding;  ///< Unset to choose from the file.
    /// Colours and their heights, such as "#2050c0=-50, #40a040=100, #ffffff=2000".
    std::string legend;
    std::optional<Extent<int>> samples;     ///< Columns and rows of a raw file that is not square.
    bool south_first = false;               ///< The first row is the southern one, as in Unity's raw files.
    std::optional<HeightUnit> height_unit;  ///< For a file that states none, or a wrong one.

    static const Schema& schema();
};

}  // namespace tafoni
