#include "planet/maps.h"

#include "core/curve.h"
#include "core/fail.h"
#include "core/float_mode.h"
#include "core/work.h"
#include "geometry/grid_mesh.h"

#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

namespace tafoni {
namespace {

using planet::Samples;

/// By the metres between pixels. Craters are as steep at any size, and need less.
constexpr Curve usual_bump = {{{250, 1}, {2000, 2.2}, {16000, 13}, {64000, 20}}};
constexpr double cratered_share = 0.3;

constexpr int most_taps_a_side = 8;
constexpr int faces_of_cube = 6;
constexpr std::uint8_t water_roughness = 90;

void check(const Projection& map) {
    if (map.width < 1 || map.height < 1 || !(map.pitch > 0) || !map.directions)
        fail(ErrorKind::bad_value,
             "A projection needs a size, a pitch and its directions. Start from `equirectangular` or "
             "`cube_faces`.");
}

/// A cube's faces that meet in the map lie far apart on the planet. Samples of two would read all the ground
/// between them.
std::vector<Block> cut_at_faces(const Projection& map, const Block& block) {
    const int face = map.width == faces_of_cube * std::int64_t{map.height} ? map.height : map.width;
    const int end = block.column + block.width;
    std::vector<Block> parts;
    for (int column = block.column; column < end; column += parts.back().width)
        parts.push_back({column, block.row, std::min(end - column, face - column % face), block.height});
    return parts;
}

/// A raster whose blocks `values_of(block)` makes, in parallel.
template <class T, class ValuesOf>
RasterSource<T> raster_by_blocks(const Projection& map, ValuesOf values_of,
                                 Extent<int> usual_block = planet::map_block) {
    check(map);
    RasterSource<T> source = {map.width, map.height, map.place};
    source.read = [=](int first_row, GridView<T> strip, const Context& context) {
        for_each_block(context, {strip.width, strip.height}, usual_block, [&](const Block& block) {
            for (const Block& part : cut_at_faces(map, block)) {
                const std::vector<T> values =
                    values_of(Block{part.column, first_row + part.row, part.width, part.height});
                copy({values.data(), part.width, part.height},
                     strip.part(part.column, part.row, part.width, part.height));
            }
        });
    };
    source.strip_rows = [](const Context& /*context*/) { return 2 * planet::map_block.height; };
    return source;
}

template <class T, class From, class ValueOf>
std::vector<T> each(const std::vector<From>& from, const ValueOf& value_of) {
    std::vector<T> values(from.size());
    std::ranges::transform(from, values.begin(),
                           [&](const From& item) { return static_cast<T>(std::invoke(value_of, item)); });
    return values;
}

/// The raster of `value_of` each item of the samples' `column`.
template <class Column, class ValueOf>
RasterSource<float> numbers(const Planet& planet, const Projection& map, Column column, ValueOf value_of) {
    return raster_by_blocks<float>(map, [=](const Block& block) {
        return each<float>(std::invoke(column, planet::samples_of(planet, map, block)), value_of);
    });
}

/// The mean of so many pictures of one size, which `pixels` holds in turn.
std::vector<Pixel> mean_of(std::vector<Pixel> pixels, int pictures) {
    if (pictures == 1) return pixels;
    std::vector<glm::ivec4> sums(pixels.size() / pictures, glm::ivec4(pictures / 2));
    for (auto pixel = pixels.begin(); pixel != pixels.end();) {
        for (glm::ivec4& sum : sums) {
            sum += glm::ivec4(pixel->red, pixel->green, pixel->blue, pixel->alpha);
            ++pixel;
        }
    }
    return each<Pixel>(sums, [&](const glm::ivec4& sum) {
        const glm::vec<4, std::uint8_t> mean = sum / pictures;
        return Pixel{mean.r, mean.g, mean.b, mean.a};
    });
}

/// The raster of `pixels_of(samples)`, averaged where a pixel holds several of the base's cells.
template <class PixelsOf>
RasterSource<Pixel> picture(const Planet& planet, const Projection& map, PixelsOf pixels_of) {
    const StandardFloatMode mode;
    check(map);
    const double cells = map.pitch * planet.params().radius / planet.spacing(0);
    const auto taps = static_cast<int>(std::clamp(cells + 0.7, 1.0, double{most_taps_a_side}));
    // A batch makes every vertex under it, however few its samples, so all of a block's taps go in one.
    const auto values_of = [=](const Block& block) {
        return mean_of(pixels_of(planet::samples_of(planet, map, block, taps)), taps * taps);
    };
    return raster_by_blocks<Pixel>(map, values_of,
                                   {planet::map_block.width / taps, planet::map_block.height / taps});
}

}  // namespace

Samples planet::samples_of(const Planet& planet, const Projection& map, const Block& block, int taps) {
    const std::size_t pixels = static_cast<std::size_t>(block.width) * block.height;
    std::vector<glm::dvec3> directions(pixels * taps * taps);
    for (int tap = 0; tap < taps * taps; ++tap) {
        const glm::ivec2 place = {tap % taps, tap / taps};
        const glm::dvec2 nudge = (glm::dvec2(place) + 0.5) / static_cast<double>(taps) - 0.5;
        map.directions(block.column, block.row, nudge,
                       {directions.data() + tap * pixels, block.width, block.height});
    }
    return {planet.world(), std::move(directions), map.pitch * planet.params().radius};
}

double planet::bump_of(const Planet& planet, const Projection& map, std::optional<double> given) {
    const StandardFloatMode mode;
    validate(GlobeParams{.bump = given});
    const double usual = usual_bump(std::min(map.pitch * planet.params().radius, planet.spacing(0)));
    return given.value_or(math::mix(usual, 1 + cratered_share * (usual - 1), planet.params().craters));
}

std::vector<glm::vec3> planet::bumped_normals(const Samples& samples, double bump) {
    std::vector<glm::vec3> normals(samples.heights().size());
    std::ranges::transform(
        samples.slopes(), samples.water(), normals.begin(),
        [&](const glm::vec2& slope, const relief::Wetness& water) {
            return glm::normalize(
                glm::vec3(slope * static_cast<float>(relief::is_standing(water.kind) ? 0 : -bump), 1));
        });
    return normals;
}

RasterSource<Pixel> planet::finish_raster(const Planet& planet, const Projection& map) {
    return picture(planet, map, [](const Samples& samples) {
        return each<Pixel>(samples.sites(), [](const relief::Site& site) {
            return Pixel{255, is_open_water(site) ? water_roughness : std::uint8_t{255}, 0, 255};
        });
    });
}

RasterSource<float> height_raster(const Planet& planet, const Projection& map) {
    return raster_by_blocks<float>(
        map, [=](const Block& block) { return planet::samples_of(planet, map, block).heights(); });
}

RasterSource<float> water_raster(const Planet& planet, const Projection& map) {
    return numbers(planet, map, &Samples::water, &relief::Wetness::surface);
}

RasterSource<float> flow_raster(const Planet& planet, const Projection& map) {
    return numbers(planet, map, &Samples::water, &relief::Wetness::area);
}

RasterSource<float> temperature_raster(const Planet& planet, const Projection& map) {
    return numbers(planet, map, &Samples::weather, planet::mean_temperature);
}

RasterSource<float> rainfall_raster(const Planet& planet, const Projection& map) {
    return numbers(planet, map, &Samples::weather, planet::yearly_rainfall);
}

CategoryMap koppen_map(const Planet& planet, const Projection& map) {
    CategoryMap classes = {.legend = planet::koppen_legend()};
    classes.indices =
        numbers(planet, map, &Samples::koppen, [](planet::Koppen kind) { return static_cast<int>(kind); });
    return classes;
}

CategoryMap biome_map(const Planet& planet, const Projection& map) {
    CategoryMap biomes = {.legend = relief::biome_legend()};
    biomes.indices = numbers(planet, map, &Samples::sites,
                             [](const relief::Site& site) { return static_cast<int>(biome_of(site)); });
    return biomes;
}

RasterSource<Pixel> weights_raster(const Planet& planet, const Projection& map) {
    RasterSource<Pixel> source = raster_by_blocks<Pixel>(map, [=](const Block& block) {
        return each<Pixel>(planet::samples_of(planet, map, block).sites(), relief::material_weights);
    });
    source.has_alpha = true;
    return source;
}

RasterSource<Pixel> color_raster(const Planet& planet, const Projection& map) {
    return picture(planet, map, [](const Samples& samples) { return natural_colors(samples.sites()); });
}

RasterSource<Pixel> normal_raster(const Planet& planet, const Projection& map, std::optional<double> bump) {
    return picture(planet, map, [steepening = planet::bump_of(planet, map, bump)](const Samples& samples) {
        return each<Pixel>(planet::bumped_normals(samples, steepening), [](const glm::vec3& normal) {
            return normal_pixel({normal.x, normal.z, -normal.y});
        });
    });
}

ReliefMap relief_map(const Planet& planet, const Projection& map, const Context& context) {
    const RasterSource<float> surface = raster_by_blocks<float>(map, [=](const Block& block) {
        const Samples samples = planet::samples_of(planet, map, block);
        std::vector<float> levels = samples.heights();
        std::ranges::transform(levels, samples.water(), levels.begin(), relief::visible_height);
        return levels;
    });
    return {{read_whole(surface, context), {.spacing = map.pitch * planet.params().radius}},
            read_whole(color_raster(planet, map), context)};
}

}  // namespace tafoni
