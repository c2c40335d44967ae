// Orthographic views of two opposite sides of a planet, as the colours and normals that `render_globe` lights
// for a preview.
#include "core/vector_math.h"
#include "core/work.h"
#include "planet/directions.h"
#include "planet/map_formulas.h"
#include "planet/maps.h"
#include "platform/float_mode.h"

#include <fmt/format.h>

#include <cassert>

namespace tafoni {
namespace {

constexpr int max_view_pixels = 4096;
/// The first side is seen from above the land's centroid, but from no higher a latitude than this, in
/// degrees.
constexpr double max_view_latitude = 15;

LatLon land_centroid(const planet::PlanetBase& base) {
    constexpr int level = 4;
    const planet::SphereGrid heights = decimated(*base.continents.heights, level);
    const std::vector<glm::dvec3> directions = planet::all_directions(level);
    glm::dvec3 sum(0);
    for (int i = 0; i < heights.size(); ++i) sum += heights[i] > 0 ? directions[i] : glm::dvec3(0);
    const LatLon centroid = lat_lon_of(sum);
    return {std::clamp(centroid.latitude, -max_view_latitude, max_view_latitude), centroid.longitude};
}

/// The hemisphere that faces the third axis of `frame`, in a square of `side` pixels. The first two axes are
/// the image's right and up.
Projection orthographic_projection(const glm::dmat3& frame, int side) {
    assert(side > 0);
    // A pixel's width in planet radii. The planet's disc spans the fraction `GlobeView::disc` of the image.
    const double pitch = 2 / (side * double{GlobeView::disc});
    const auto directions = [=](int column, int row, const glm::dvec2& subpixel_offset,
                                GridView<glm::dvec3> out) {
        for (int j = 0; j < out.height; ++j) {
            for (int i = 0; i < out.width; ++i) {
                const glm::dvec2 on_disc =
                    (glm::dvec2(column + i, row + j) + subpixel_offset + (0.5 - side / 2.0)) * pitch;
                out(i, j) = frame * glm::dvec3(on_disc.x, -on_disc.y,
                                               std::sqrt(std::max(1 - math::dot(on_disc, on_disc), 0.0)));
            }
        }
    };
    return {side, side, {}, pitch, directions};
}

/// The side seen from the direction `eye`. Normals are in view space, and open water has an alpha of 0.
GlobeView::Face render_side(const Planet& planet, const glm::dvec3& eye, const GlobeParams& globe,
                            const Context& context) {
    const int side = std::min(globe.pixels / 2, max_view_pixels);
    const glm::dmat3 frame = planet::east_north_up(eye);
    const Projection view = orthographic_projection(frame, side);
    // The factor that exaggerates slopes.
    const double bump = planet::bump_factor(planet, view, globe.bump);
    GlobeView::Face face = {{side, side}, {side, side}};
    for_each_block(context, {side, side}, planet::map_block_size, [&](const Block& block) {
        const planet::SurfaceSamples samples = planet::sample_block(planet, view, block);
        const std::vector<relief::BiomeSample>& biome_inputs = samples.biome_inputs();
        const std::vector<Pixel> colors = natural_colors(biome_inputs);
        const std::vector<glm::vec3> normals = planet::bumped_normals(samples, bump);
        for (int i = 0; i < std::ssize(biome_inputs); ++i) {
            const glm::ivec2 pixel = {block.column + i % block.width, block.row + i / block.width};
            face.color(pixel.x, pixel.y) = colors[i];
            if (is_open_water(biome_inputs[i])) face.color(pixel.x, pixel.y).alpha = 0;
            // From the sample's east-north-up frame to the planet's, and then to the view's.
            face.normals(pixel.x, pixel.y) =
                planet::east_north_up(samples.directions()[i]) * glm::dvec3(normals[i]) * frame;
        }
    });
    return face;
}

}  // namespace

GlobeView globe_view(const Planet& planet, const GlobeParams& globe, const Context& context) {
    const StandardFloatMode mode;
    validate(globe);
    const double side = std::min(globe.pixels / 2, max_view_pixels);
    require_memory(context, 2 * side * side * (2 * sizeof(Pixel) + sizeof(glm::vec3)),
                   fmt::format("A preview {} pixels high", side));
    const glm::dvec3 eye = direction_of(globe.facing ? LatLon{globe.facing->x, globe.facing->y}
                                                     : land_centroid(*planet.world().base));
    GlobeView view = {.has_air = planet.params().air};
    for (const double sign : {1.0, -1.0}) {
        report_progress(context, "viewing", static_cast<double>(view.faces.size()) / 2);
        view.faces.push_back(render_side(planet, sign * eye, globe, context));
    }
    return view;
}

}  // namespace tafoni
