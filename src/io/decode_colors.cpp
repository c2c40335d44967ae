// Pictures whose colours stand for heights: the tiles of web maps, and maps with a legend.
#include <tafoni/core/color.h>

#include "io/input_file.h"
#include "io/legend.h"
#include "io/readers.h"

#include <algorithm>
#include <cmath>

namespace tafoni::io {

namespace {

double terrain_rgb_height(Pixel pixel) {
    return (65536 * pixel.red + 256 * pixel.green + pixel.blue - 100000) / 10.0;
}

double terrarium_height(Pixel pixel) {
    return 256 * pixel.red + pixel.green + pixel.blue / 256.0 - 32768;
}

bool is_clear(Pixel pixel) {
    return pixel.alpha < 128;
}

template <class HeightOf>
Survey survey_of(const Image& picture, std::string format, HeightOf height_of) {
    Survey survey = {.format = std::move(format), .values = Grid<float>(picture.width(), picture.height())};
    std::ranges::transform(picture, survey.values.begin(), [&](Pixel pixel) {
        return is_clear(pixel) ? no_data : static_cast<float>(height_of(pixel));
    });
    return survey;
}

Survey survey_by_legend(const Image& picture, const Legend& legend) {
    std::size_t strays = 0;
    Pixel first_stray = {};
    // Maps are mostly runs of one colour.
    std::optional<Pixel> last;
    std::optional<double> height;
    Survey survey = survey_of(picture, "PNG with a legend", [&](Pixel pixel) {
        if (pixel != last) height = legend.height_of(pixel);
        last = pixel;
        if (!height && strays++ == 0) first_stray = pixel;
        return height.value_or(no_data);
    });
    if (strays == 0) return survey;
    const std::string finding =
        fmt::format("{} of {} pixels, such as {}, are like no colour of the legend", strays, picture.size(),
                    color_text({first_stray.red, first_stray.green, first_stray.blue}));
    if (2 * strays > picture.size()) reject("{}. Add their colours to --legend.", finding);
    survey.notes.push_back(finding + ", and were taken as no-data.");
    return survey;
}

}  // namespace

void reject_for_encoding(ColorEncoding likely) {
    const bool is_terrarium = likely == ColorEncoding::terrarium;
    reject("Its colours look like {} heights. Give --encoding {}, or --encoding shades to go by brightness.",
           is_terrarium ? "Terrarium" : "Terrain-RGB", is_terrarium ? "terrarium" : "terrain-rgb");
}

Survey decode_colors(const Image& picture, const GridCoding& coding) {
    if (!coding.legend.empty()) return survey_by_legend(picture, Legend(coding.legend));
    if (const auto likely = likely_encoding(picture); likely && likely != coding.encoding)
        reject_for_encoding(*likely);
    if (coding.encoding == ColorEncoding::terrarium)
        return survey_of(picture, "Terrarium PNG", terrarium_height);
    return survey_of(picture, "Terrain-RGB PNG", terrain_rgb_height);
}

std::optional<ColorEncoding> likely_encoding(const Image& picture) {
    const auto gives_only = [&](double (*height_of)(Pixel), Range earthly) {
        return std::ranges::all_of(picture, [&](Pixel pixel) {
            return is_clear(pixel) || (height_of(pixel) > earthly.low && height_of(pixel) < earthly.high);
        });
    };
    if (gives_only(terrain_rgb_height, {-10000, 9000})) return ColorEncoding::terrain_rgb;
    if (gives_only(terrarium_height, {-11000, 9000})) return ColorEncoding::terrarium;
    return std::nullopt;
}

}  // namespace tafoni::io
