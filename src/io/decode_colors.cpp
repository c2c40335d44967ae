// Decodes the heights of a DEM (digital elevation model) from an image's colours: the Terrain-RGB and
// Terrarium encodings of web map tiles, and maps with a legend (a colour ramp that the user gives). A void is
// a sample with no data. `ColorEncoding::shades` means no decoding: brightness is height.
#include <tafoni/core/color.h>

#include "asset/bands.h"
#include "core/text.h"
#include "io/dem_readers.h"
#include "io/legend.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tafoni::io {

namespace {

/// Both encodings store a 24-bit fixed-point height, with red as the high byte. The results are in metres.
double terrain_rgb_height(Pixel pixel) {
    return (65536 * pixel.red + 256 * pixel.green + pixel.blue - 100000) / 10.0;
}

double terrarium_height(Pixel pixel) {
    return 256 * pixel.red + pixel.green + pixel.blue / 256.0 - 32768;
}

bool is_transparent(Pixel pixel) {
    return pixel.alpha < 128;
}

/// Web map tiles mark no-data as transparent, black or white.
bool is_void_color(Pixel pixel) {
    return is_transparent(pixel) || pixel.red + pixel.green + pixel.blue == 0 ||
           (pixel.red & pixel.green & pixel.blue) == 255;
}

/// Replaces the DEM's values with height_of(pixel), and resets its other members.
template <class HeightOf>
void set_decoded_heights(Dem& dem, const Image& picture, std::string format, const Context& context,
                         HeightOf height_of) {
    assert(picture.width() == dem.values.width() && picture.height() == dem.values.height());
    dem = {.format = std::move(format), .values = std::move(dem.values)};
    for (int row = 0; row < picture.height(); ++row) {
        throw_if_stopped(context);
        std::ranges::transform(picture.row(row), dem.values.row(row).begin(), [&](Pixel pixel) {
            return is_transparent(pixel) ? no_data : static_cast<float>(height_of(pixel));
        });
    }
}

/// Decodes by a legend. Colours far from its ramp become voids, and the file is rejected if most pixels do.
void decode_legend(Dem& dem, const Image& picture, const Legend& legend, const Context& context) {
    std::size_t unmatched = 0;
    Pixel first_unmatched = {};
    // Maps are mostly runs of one colour, so the last lookup is cached.
    std::optional<Pixel> last;
    std::optional<double> height;
    set_decoded_heights(dem, picture, dem.format + " with a legend", context, [&](Pixel pixel) {
        if (pixel != last) height = legend.height_of(pixel);
        last = pixel;
        if (!height && unmatched++ == 0) first_unmatched = pixel;
        return height.value_or(no_data);
    });
    if (unmatched == 0) return;
    const std::string finding = fmt::format(
        "{} of {} pixels, such as {}, are like no colour of the legend", unmatched, picture.size(),
        color_text({first_unmatched.red, first_unmatched.green, first_unmatched.blue}));
    if (2 * unmatched > picture.size()) reject("{}. Add their colours to --legend.", finding);
    dem.notes.push_back(finding + ", and were taken as no-data.");
}

/// Whether red varies much less between neighbours than green and blue do, as in an RGB encoding, where red
/// is the most significant byte.
bool has_steady_red(const Image& picture, const Context& context) {
    constexpr int red_weight = 10;
    constexpr int pixels_per_check = 1 << 18;
    // Positive if green and blue together vary over `red_weight` times as much as red.
    std::int64_t excess = 0;
    for (const Pixel* pixel = picture.begin() + 1; pixel < picture.end(); ++pixel) {
        if ((pixel - picture.begin()) % pixels_per_check == 0) throw_if_stopped(context);
        if (is_void_color(pixel[0]) || is_void_color(pixel[-1])) continue;
        excess += std::abs(pixel[0].green - pixel[-1].green) + std::abs(pixel[0].blue - pixel[-1].blue) -
                  red_weight * std::abs(pixel[0].red - pixel[-1].red);
    }
    return excess > 0;
}

/// Guesses the RGB encoding, by testing whether the pixels decode to heights found on Earth (in metres).
/// Voids and up to 1% of other pixels may fail that test, provided that red behaves like a high byte.
std::optional<ColorEncoding> likely_encoding(const Image& picture, const Context& context) {
    constexpr std::size_t pixels_per_outlier = 100;
    const auto fits = [&](double (*height_of)(Pixel), Range plausible) {
        const auto is_implausible = [&](Pixel pixel) {
            return !is_transparent(pixel) &&
                   !(height_of(pixel) > plausible.low && height_of(pixel) < plausible.high);
        };
        if (!find_sample(context, picture, is_implausible)) return true;
        const std::size_t unmatched = count_samples(
            context, picture, [&](Pixel pixel) { return is_implausible(pixel) && !is_void_color(pixel); });
        return pixels_per_outlier * unmatched <= picture.size() && has_steady_red(picture, context);
    };
    if (fits(terrain_rgb_height, {-10000, 9000})) return ColorEncoding::terrain_rgb;
    if (fits(terrarium_height, {-11000, 9000})) return ColorEncoding::terrarium;
    return std::nullopt;
}

}  // namespace

bool has_color_coding(const GridCoding& coding) {
    return !coding.legend.empty() || coding.encoding.value_or(ColorEncoding::shades) != ColorEncoding::shades;
}

void decode_colors(Dem& dem, const Image& picture, const DemRequest& request, ReadState& state) {
    if (!request.coding.legend.empty())
        return decode_legend(dem, picture, Legend(request.coding.legend), state.context);
    std::optional<ColorEncoding> encoding = request.coding.encoding;
    // The blue sea of a world map would be mistaken for Terrain-RGB.
    if (encoding == ColorEncoding::shades || (!encoding && request.is_planet_map)) return;
    const auto name_of = [](ColorEncoding each) {
        return each == ColorEncoding::terrarium ? "Terrarium" : "Terrain-RGB";
    };
    // If the colours suggest an encoding that the user did not ask for, reject the file. Settings saved by
    // Tafoni 0.1 get a warning instead, and the likely encoding is used.
    if (const auto likely = likely_encoding(picture, state.context); likely && likely != encoding) {
        state.reject_or_warn(
            "Its colours look like {} heights. Give --encoding {}, or --encoding shades to go by brightness.",
            name_of(*likely), lower_case(name_of(*likely)));
        state.note_misreading_in_v0_1(fmt::format("it did not decode the {} colours", name_of(*likely)));
        encoding = likely;
    }
    if (!encoding) return;
    const auto height_of = encoding == ColorEncoding::terrarium ? terrarium_height : terrain_rgb_height;
    set_decoded_heights(dem, picture, fmt::format("{} {}", name_of(*encoding), dem.format), state.context,
                        [&](Pixel pixel) { return is_void_color(pixel) ? no_data : height_of(pixel); });
    // Tafoni 0.1 decoded opaque black and white as heights. Only black in Terrarium became a void, since it
    // decodes to the customary no-data value, -32768.
    const Pixel* first_void = find_sample(state.context, picture, [&](Pixel pixel) {
        return !is_transparent(pixel) && is_void_color(pixel) && height_of(pixel) != terrarium_height({});
    });
    if (first_void) state.note_misreading_in_v0_1("it took black or white voids for heights");
}

}  // namespace tafoni::io
