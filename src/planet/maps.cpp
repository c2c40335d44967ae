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
constexpr std::uint8_t water_roughness = 90;

void check(const Projection& map) {
    if (map.width < 1 || map.height < 1 || !(map.pitch > 0) || !map.directions)
        fail(ErrorKind::bad_value,
             "A projection needs a size, a pitch and its directions. Start from `equirectangular` or "
             "`cube_faces`.");
}

/// A raster whose blocks `values_of(block)` makes, in parallel.
template <class T, class ValuesOf>
RasterSource<T> raster_by_blocks(const Projection& map, ValuesOf values_of) {
    check(map);
    RasterSource<T> source = {map.width, map.height, map.place};
    source.read = [values_of](int first_row, GridView<T> strip, const Context& context) {
        for_each_block(context, {strip.width, strip.height}, planet::map_block, [&](const Block& block) {
            const std::vector<T> values =
                values_of(Block{block.column, first_row + block.row, block.width, block.height});
            copy({values.data(), block.width, block.height},
                 strip.part(block.column, block.row, block.width, block.height));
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

/// The raster of `pixels_of(samples)`, averaged where a pixel holds several of the base's cells.
template <class PixelsOf>
RasterSource<Pixel> picture(const Planet& planet, const Projection& map, PixelsOf pixels_of) {
    const StandardFloatMode mode;
    const double cells = map.pitch * planet.params().radius / planet.spacing(0);
    const auto taps = static_cast<int>(std::clamp(cells + 0.7, 1.0, double{most_taps_a_side}));
    return raster_by_blocks<Pixel>(map, [=](const Block& block) {
        if (taps == 1) return pixels_of(planet::samples_of(planet, map, block));
        std::vector<glm::ivec4> sums(static_cast<std::size_t>(block.width) * block.height,
                                     glm::ivec4(taps * taps / 2));
        for_each_node({0, 0, taps, taps}, [&](std::int64_t x, std::int64_t z) {
            const std::vector<Pixel> pixels = pixels_of(planet::samples_of(
                planet, map, block, (glm::dvec2(x, z) + 0.5) / static_cast<double>(taps) - 0.5));
            for (std::size_t i = 0; i < sums.size(); ++i)
                sums[i] += glm::ivec4(pixels[i].red, pixels[i].green, pixels[i].blue, pixels[i].alpha);
        });
        return each<Pixel>(sums, [&](const glm::ivec4& sum) {
            const glm::vec<4, std::uint8_t> mean = sum / (taps * taps);
            return Pixel{mean.r, mean.g, mean.b, mean.a};
        });
    });
}

}  // namespace

Samples planet::samples_of(const Planet& planet, const Projection& map, const Block& block,
                           const glm::dvec2& nudge) {
    std::vector<glm::dvec3> directions(static_cast<std::size_t>(block.width) * block.height);
    map.directions(block.column, block.row, nudge, {directions.data(), block.width, block.height});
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
        std::ranges::transform(levels, samples.water(), levels.begin(),
                               [](float ground, const relief::Wetness& water) {
                                   return water.kind == relief::dry ? ground : water.surface;
                               });
        return levels;
    });
    return {{read_whole(surface, context), {.spacing = map.pitch * planet.params().radius}},
            read_whole(color_raster(planet, map), context)};
}

}  // namespace tafoni
