// Pictures whose colours stand for heights: the tiles of web maps, and maps with a legend.
#include <tafoni/core/color.h>

#include "asset/bands.h"
#include "core/text.h"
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

/// Web maps paint a void black or white.
bool is_void(Pixel pixel) {
    return is_clear(pixel) || pixel.red + pixel.green + pixel.blue == 0 ||
           (pixel.red & pixel.green & pixel.blue) == 255;
}

template <class HeightOf>
void set_heights(Survey& survey, const Image& picture, std::string format, const Context& context,
                 HeightOf height_of) {
    survey = {.format = std::move(format), .values = std::move(survey.values)};
    for (int row = 0; row < picture.height(); ++row) {
        throw_if_stopped(context);
        std::ranges::transform(picture.row(row), survey.values.row(row).begin(), [&](Pixel pixel) {
            return is_clear(pixel) ? no_data : static_cast<float>(height_of(pixel));
        });
    }
}

void decode_legend(Survey& survey, const Image& picture, const Legend& legend, const Context& context) {
    std::size_t strays = 0;
    Pixel first_stray = {};
    // Maps are mostly runs of one colour.
    std::optional<Pixel> last;
    std::optional<double> height;
    set_heights(survey, picture, survey.format + " with a legend", context, [&](Pixel pixel) {
        if (pixel != last) height = legend.height_of(pixel);
        last = pixel;
        if (!height && strays++ == 0) first_stray = pixel;
        return height.value_or(no_data);
    });
    if (strays == 0) return;
    const std::string finding =
        fmt::format("{} of {} pixels, such as {}, are like no colour of the legend", strays, picture.size(),
                    color_text({first_stray.red, first_stray.green, first_stray.blue}));
    if (2 * strays > picture.size()) reject("{}. Add their colours to --legend.", finding);
    survey.notes.push_back(finding + ", and were taken as no-data.");
}

/// In an encoding, red counts so many metres that it hardly changes between neighbours, while the rest does.
bool has_steady_red(const Image& picture, const Context& context) {
    constexpr int steadiness = 10;
    constexpr int pixels_per_check = 1 << 18;
    std::int64_t excess = 0;
    for (const Pixel* pixel = picture.begin() + 1; pixel < picture.end(); ++pixel) {
        if ((pixel - picture.begin()) % pixels_per_check == 0) throw_if_stopped(context);
        if (is_void(pixel[0]) || is_void(pixel[-1])) continue;
        excess += std::abs(pixel[0].green - pixel[-1].green) + std::abs(pixel[0].blue - pixel[-1].blue) -
                  steadiness * std::abs(pixel[0].red - pixel[-1].red);
    }
    return excess > 0;
}

/// The encoding, other than shades, in which the pixels would be heights that the Earth has, or voids.
std::optional<ColorEncoding> likely_encoding(const Image& picture, const Context& context) {
    constexpr std::size_t rarity = 100;
    const auto fits = [&](double (*height_of)(Pixel), Range earthly) {
        const auto is_unearthly = [&](Pixel pixel) {
            return !is_clear(pixel) && !(height_of(pixel) > earthly.low && height_of(pixel) < earthly.high);
        };
        if (!find_sample(context, picture, is_unearthly)) return true;
        const std::size_t strays = count_samples(
            context, picture, [&](Pixel pixel) { return is_unearthly(pixel) && !is_void(pixel); });
        return rarity * strays <= picture.size() && has_steady_red(picture, context);
    };
    if (fits(terrain_rgb_height, {-10000, 9000})) return ColorEncoding::terrain_rgb;
    if (fits(terrarium_height, {-11000, 9000})) return ColorEncoding::terrarium;
    return std::nullopt;
}

}  // namespace

bool names_colors(const GridCoding& coding) {
    return !coding.legend.empty() || coding.encoding.value_or(ColorEncoding::shades) != ColorEncoding::shades;
}

void decode_colors(Survey& survey, const Image& picture, const SurveyRequest& request, Intake& intake) {
    if (!request.coding.legend.empty())
        return decode_legend(survey, picture, Legend(request.coding.legend), intake.context);
    std::optional<ColorEncoding> encoding = request.coding.encoding;
    // A world's blue sea would pass for Terrain-RGB.
    if (encoding == ColorEncoding::shades || (!encoding && request.is_world)) return;
    const auto name_of = [](ColorEncoding each) {
        return each == ColorEncoding::terrarium ? "Terrarium" : "Terrain-RGB";
    };
    if (const auto likely = likely_encoding(picture, intake.context); likely && likely != encoding) {
        intake.doubt(
            "Its colours look like {} heights. Give --encoding {}, or --encoding shades to go by brightness.",
            name_of(*likely), lower_case(name_of(*likely)));
        intake.corrections.push_back(fmt::format("it did not decode the {} colours", name_of(*likely)));
        encoding = likely;
    }
    if (!encoding) return;
    const auto height_of = encoding == ColorEncoding::terrarium ? terrarium_height : terrain_rgb_height;
    set_heights(survey, picture, fmt::format("{} {}", name_of(*encoding), survey.format), intake.context,
                [&](Pixel pixel) { return is_void(pixel) ? no_data : height_of(pixel); });
    const Pixel* first_void = find_sample(intake.context, picture, [&](Pixel pixel) {
        return !is_clear(pixel) && is_void(pixel) && height_of(pixel) != terrarium_height({});
    });
    if (first_void) intake.corrections.emplace_back("it took black or white voids for heights");
}

}  // namespace tafoni::io
