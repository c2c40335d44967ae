#include "planet/maps.h"

#include "core/curve.h"
#include "core/fail.h"
#include "core/math.h"
#include "core/work.h"
#include "planet/map_formulas.h"
#include "platform/float_mode.h"

#include <glm/vec4.hpp>

#include <cassert>

namespace tafoni {
namespace {

using planet::SurfaceSamples;
namespace formulas = planet::formulas;

/// The default exaggeration of slopes in normal maps, by the metres between pixels. Coarse pixels average
/// slopes away, and so need more.
constexpr Curve default_bump = {{{250, 1}, {2000, 2.2}, {16000, 13}, {64000, 20}}};
/// Craters are steep at any size, so a fully cratered planet uses 1 + cratered_bump_scale * (default - 1).
constexpr double cratered_bump_scale = 0.3;

constexpr int max_samples_per_axis = 8;
constexpr int cube_face_count = 6;

void check_projection(const Projection& map) {
    if (map.width < 1 || map.height < 1 || !(map.pitch > 0) || !map.directions)
        fail(ErrorKind::bad_value,
             "A projection needs a size, a pitch and its directions. Start from `equirectangular` or "
             "`cube_faces`.");
}

/// A raster whose blocks are computed in parallel by `values_of(block)`.
template <class T, class ValuesOf>
RasterSource<T> raster_by_blocks(const Projection& map, ValuesOf values_of,
                                 Extent<int> block_size = planet::map_block_size) {
    check_projection(map);
    RasterSource<T> source = {map.width, map.height, map.place};
    source.read = [=](int first_row, GridView<T> strip, const Context& context) {
        for_each_block(context, {strip.width, strip.height}, block_size, [&](const Block& block) {
            for (const Block& part : planet::split_at_cube_faces(map, block)) {
                const std::vector<T> values =
                    values_of(Block{part.column, first_row + part.row, part.width, part.height});
                copy({values.data(), part.width, part.height},
                     strip.part(part.column, part.row, part.width, part.height));
            }
        });
    };
    source.strip_rows = [](const Context& /*context*/) { return 2 * planet::map_block_size.height; };
    return source;
}

/// The raster of `values_of(samples)`, with one sample to a pixel.
template <class T>
RasterSource<T> sampled_raster(const Planet& planet, const Projection& map,
                               const planet::MapFormula<T>& values_of) {
    return raster_by_blocks<T>(
        map, [=](const Block& block) { return values_of(planet::sample_block(planet, map, block)); });
}

/// The mean of `images` images of one size, which `pixels` holds one after another.
std::vector<Pixel> average_images(std::vector<Pixel> pixels, int images) {
    assert(images >= 1 && pixels.size() % images == 0);
    if (images == 1) return pixels;
    // The sums start at half the divisor, so that the mean is rounded to nearest.
    std::vector<glm::ivec4> sums(pixels.size() / images, glm::ivec4(images / 2));
    for (auto pixel = pixels.begin(); pixel != pixels.end();) {
        for (glm::ivec4& sum : sums) {
            sum += glm::ivec4(pixel->red, pixel->green, pixel->blue, pixel->alpha);
            ++pixel;
        }
    }
    return planet::transformed<Pixel>(sums, [&](const glm::ivec4& sum) {
        const glm::vec<4, std::uint8_t> mean = sum / images;
        return Pixel{mean.r, mean.g, mean.b, mean.a};
    });
}

/// The raster of `pixels_of(samples)`, with `color_samples_per_axis`.
template <class PixelsOf>
RasterSource<Pixel> supersampled_raster(const Planet& planet, const Projection& map, PixelsOf pixels_of) {
    check_projection(map);
    const int samples_per_axis = planet::color_samples_per_axis(planet, map);
    // Sampling costs about as much as generating the terrain under the block, however many samples there are.
    // So all the subsamples are taken in one batch, and the blocks shrink to keep the batch's size.
    const auto values_of = [=](const Block& block) {
        return average_images(pixels_of(planet::sample_block(planet, map, block, samples_per_axis)),
                              samples_per_axis * samples_per_axis);
    };
    return raster_by_blocks<Pixel>(
        map, values_of,
        {planet::map_block_size.width / samples_per_axis, planet::map_block_size.height / samples_per_axis});
}

}  // namespace

std::vector<Block> planet::split_at_cube_faces(const Projection& map, const Block& block) {
    // A cube map is recognised by its 6:1 shape. Any other map counts as one face.
    const int face = map.width == cube_face_count * std::int64_t{map.height} ? map.height : map.width;
    const int end = block.column + block.width;
    std::vector<Block> parts;
    for (int column = block.column; column < end; column += parts.back().width)
        parts.push_back({column, block.row, std::min(end - column, face - column % face), block.height});
    return parts;
}

int planet::color_samples_per_axis(const Planet& planet, const Projection& map) {
    const StandardFloatMode mode;
    const double cells_per_pixel = map.pitch * planet.params().radius / planet.spacing(0);
    return static_cast<int>(std::clamp(cells_per_pixel + 0.7, 1.0, double{max_samples_per_axis}));
}

SurfaceSamples planet::sample_block(const Planet& planet, const Projection& map, const Block& block,
                                    int samples_per_axis) {
    assert(samples_per_axis >= 1);
    const std::size_t pixels = static_cast<std::size_t>(block.width) * block.height;
    std::vector<glm::dvec3> directions(pixels * samples_per_axis * samples_per_axis);
    for (int subsample = 0; subsample < samples_per_axis * samples_per_axis; ++subsample) {
        const glm::ivec2 subpixel = {subsample % samples_per_axis, subsample / samples_per_axis};
        const glm::dvec2 subpixel_offset =
            (glm::dvec2(subpixel) + 0.5) / static_cast<double>(samples_per_axis) - 0.5;
        map.directions(block.column, block.row, subpixel_offset,
                       {directions.data() + subsample * pixels, block.width, block.height});
    }
    return {planet.world(), std::move(directions), map.pitch * planet.params().radius};
}

double planet::bump_factor(const Planet& planet, const Projection& map, std::optional<double> requested) {
    const StandardFloatMode mode;
    validate(GlobeParams{.bump = requested});
    const double uncratered = default_bump(std::min(map.pitch * planet.params().radius, planet.spacing(0)));
    return requested.value_or(
        math::mix(uncratered, 1 + cratered_bump_scale * (uncratered - 1), planet.params().craters));
}

RasterSource<Pixel> planet::orm_raster(const Planet& planet, const Projection& map) {
    return supersampled_raster(planet, map, formulas::orm);
}

RasterSource<float> height_raster(const Planet& planet, const Projection& map) {
    return sampled_raster<float>(planet, map, formulas::height);
}

RasterSource<float> water_raster(const Planet& planet, const Projection& map) {
    return sampled_raster<float>(planet, map, formulas::water);
}

RasterSource<float> flow_raster(const Planet& planet, const Projection& map) {
    return sampled_raster<float>(planet, map, formulas::flow);
}

RasterSource<float> temperature_raster(const Planet& planet, const Projection& map) {
    return sampled_raster<float>(planet, map, formulas::temperature);
}

RasterSource<float> rainfall_raster(const Planet& planet, const Projection& map) {
    return sampled_raster<float>(planet, map, formulas::rainfall);
}

CategoryMap koppen_map(const Planet& planet, const Projection& map) {
    CategoryMap classes = {.legend = planet::koppen_legend()};
    classes.indices = sampled_raster<float>(planet, map, formulas::koppen);
    return classes;
}

CategoryMap biome_map(const Planet& planet, const Projection& map) {
    CategoryMap biomes = {.legend = relief::biome_legend()};
    biomes.indices = sampled_raster<float>(planet, map, formulas::biome);
    return biomes;
}

RasterSource<Pixel> weights_raster(const Planet& planet, const Projection& map) {
    RasterSource<Pixel> source = sampled_raster<Pixel>(planet, map, formulas::weights);
    source.has_alpha = true;
    return source;
}

RasterSource<Pixel> color_raster(const Planet& planet, const Projection& map) {
    return supersampled_raster(planet, map, formulas::color);
}

RasterSource<Pixel> normal_raster(const Planet& planet, const Projection& map, std::optional<double> bump) {
    return supersampled_raster(planet, map,
                               std::bind_front(formulas::normal, planet::bump_factor(planet, map, bump)));
}

ReliefMap relief_map(const Planet& planet, const Projection& map, const Context& context) {
    const RasterSource<float> surface = raster_by_blocks<float>(map, [=](const Block& block) {
        const SurfaceSamples samples = planet::sample_block(planet, map, block);
        std::vector<float> visible_heights = samples.heights();
        std::ranges::transform(visible_heights, samples.water(), visible_heights.begin(),
                               relief::visible_height);
        return visible_heights;
    });
    return {{read_whole(surface, context), {.spacing = map.pitch * planet.params().radius}},
            read_whole(color_raster(planet, map), context)};
}

}  // namespace tafoni
