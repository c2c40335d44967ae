#include "planet/maps.h"

#include "core/curve.h"
#include "core/fail.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/grid_mesh.h"
#include "platform/float_mode.h"

#include <glm/vec4.hpp>

#include <cassert>

namespace tafoni {
namespace {

using planet::SurfaceSamples;

/// The default exaggeration of slopes in normal maps, by the metres between pixels. Coarse pixels average
/// slopes away, and so need more.
constexpr Curve default_bump = {{{250, 1}, {2000, 2.2}, {16000, 13}, {64000, 20}}};
/// Craters are steep at any size, so a fully cratered planet uses 1 + cratered_bump_scale * (default - 1).
constexpr double cratered_bump_scale = 0.3;

constexpr int max_samples_per_axis = 8;
constexpr int cube_face_count = 6;
constexpr std::uint8_t water_roughness = 90;  ///< Out of 255.

void check_projection(const Projection& map) {
    if (map.width < 1 || map.height < 1 || !(map.pitch > 0) || !map.directions)
        fail(ErrorKind::bad_value,
             "A projection needs a size, a pitch and its directions. Start from `equirectangular` or "
             "`cube_faces`.");
}

/// Splits a block between the faces of a cube map. Faces that meet in the map lie far apart on the planet,
/// and one batch across two would read all the ground between them.
std::vector<Block> split_at_cube_faces(const Projection& map, const Block& block) {
    // A cube map is recognised by its 6:1 shape. Any other map counts as one face.
    const int face = map.width == cube_face_count * std::int64_t{map.height} ? map.height : map.width;
    const int end = block.column + block.width;
    std::vector<Block> parts;
    for (int column = block.column; column < end; column += parts.back().width)
        parts.push_back({column, block.row, std::min(end - column, face - column % face), block.height});
    return parts;
}

/// A raster whose blocks are computed in parallel by `values_of(block)`.
template <class T, class ValuesOf>
RasterSource<T> raster_by_blocks(const Projection& map, ValuesOf values_of,
                                 Extent<int> block_size = planet::map_block_size) {
    check_projection(map);
    RasterSource<T> source = {map.width, map.height, map.place};
    source.read = [=](int first_row, GridView<T> strip, const Context& context) {
        for_each_block(context, {strip.width, strip.height}, block_size, [&](const Block& block) {
            for (const Block& part : split_at_cube_faces(map, block)) {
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

template <class T, class From, class ValueOf>
std::vector<T> transformed(const std::vector<From>& from, const ValueOf& value_of) {
    std::vector<T> values(from.size());
    std::ranges::transform(from, values.begin(),
                           [&](const From& item) { return static_cast<T>(std::invoke(value_of, item)); });
    return values;
}

/// A float raster. `quantity` is a member function of `SurfaceSamples` that returns an item for each pixel,
/// and `value_of` converts an item to a number.
template <class Quantity, class ValueOf>
RasterSource<float> scalar_raster(const Planet& planet, const Projection& map, Quantity quantity,
                                  ValueOf value_of) {
    return raster_by_blocks<float>(map, [=](const Block& block) {
        return transformed<float>(std::invoke(quantity, planet::sample_block(planet, map, block)), value_of);
    });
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
    return transformed<Pixel>(sums, [&](const glm::ivec4& sum) {
        const glm::vec<4, std::uint8_t> mean = sum / images;
        return Pixel{mean.r, mean.g, mean.b, mean.a};
    });
}

/// The raster of `pixels_of(samples)`, supersampled where a pixel covers several cells of the planet's
/// coarsest tiles.
template <class PixelsOf>
RasterSource<Pixel> supersampled_raster(const Planet& planet, const Projection& map, PixelsOf pixels_of) {
    const StandardFloatMode mode;
    check_projection(map);
    const double cells_per_pixel = map.pitch * planet.params().radius / planet.spacing(0);
    const auto samples_per_axis =
        static_cast<int>(std::clamp(cells_per_pixel + 0.7, 1.0, double{max_samples_per_axis}));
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

std::vector<glm::vec3> planet::bumped_normals(const SurfaceSamples& samples, double bump) {
    std::vector<glm::vec3> normals(samples.heights().size());
    std::ranges::transform(
        samples.slopes(), samples.water(), normals.begin(),
        [&](const glm::vec2& slope, const relief::WaterSample& water) {
            return math::normalize(
                glm::vec3(slope * static_cast<float>(relief::is_standing(water.kind) ? 0 : -bump), 1));
        });
    return normals;
}

RasterSource<Pixel> planet::orm_raster(const Planet& planet, const Projection& map) {
    return supersampled_raster(planet, map, [](const SurfaceSamples& samples) {
        return transformed<Pixel>(samples.biome_inputs(), [](const relief::BiomeSample& inputs) {
            return Pixel{255, is_open_water(inputs) ? water_roughness : std::uint8_t{255}, 0, 255};
        });
    });
}

RasterSource<float> height_raster(const Planet& planet, const Projection& map) {
    return raster_by_blocks<float>(
        map, [=](const Block& block) { return planet::sample_block(planet, map, block).heights(); });
}

RasterSource<float> water_raster(const Planet& planet, const Projection& map) {
    return scalar_raster(planet, map, &SurfaceSamples::water, &relief::WaterSample::surface);
}

RasterSource<float> flow_raster(const Planet& planet, const Projection& map) {
    return scalar_raster(planet, map, &SurfaceSamples::water, &relief::WaterSample::area);
}

RasterSource<float> temperature_raster(const Planet& planet, const Projection& map) {
    return scalar_raster(planet, map, &SurfaceSamples::weather, planet::mean_temperature);
}

RasterSource<float> rainfall_raster(const Planet& planet, const Projection& map) {
    return scalar_raster(planet, map, &SurfaceSamples::weather, planet::yearly_rainfall);
}

CategoryMap koppen_map(const Planet& planet, const Projection& map) {
    CategoryMap classes = {.legend = planet::koppen_legend()};
    classes.indices = scalar_raster(planet, map, &SurfaceSamples::koppen,
                                    [](planet::Koppen kind) { return static_cast<int>(kind); });
    return classes;
}

CategoryMap biome_map(const Planet& planet, const Projection& map) {
    CategoryMap biomes = {.legend = relief::biome_legend()};
    biomes.indices =
        scalar_raster(planet, map, &SurfaceSamples::biome_inputs,
                      [](const relief::BiomeSample& inputs) { return static_cast<int>(biome_of(inputs)); });
    return biomes;
}

RasterSource<Pixel> weights_raster(const Planet& planet, const Projection& map) {
    RasterSource<Pixel> source = raster_by_blocks<Pixel>(map, [=](const Block& block) {
        return transformed<Pixel>(planet::sample_block(planet, map, block).biome_inputs(),
                                  relief::material_weights);
    });
    source.has_alpha = true;
    return source;
}

RasterSource<Pixel> color_raster(const Planet& planet, const Projection& map) {
    return supersampled_raster(
        planet, map, [](const SurfaceSamples& samples) { return natural_colors(samples.biome_inputs()); });
}

RasterSource<Pixel> normal_raster(const Planet& planet, const Projection& map, std::optional<double> bump) {
    return supersampled_raster(
        planet, map, [factor = planet::bump_factor(planet, map, bump)](const SurfaceSamples& samples) {
            return transformed<Pixel>(planet::bumped_normals(samples, factor), [](const glm::vec3& normal) {
                // `normal_pixel` takes X east, Y up and Z south.
                return normal_pixel({normal.x, normal.z, -normal.y});
            });
        });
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
