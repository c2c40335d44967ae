#include "core/float_mode.h"
#include "core/work.h"
#include "planet/directions.h"
#include "planet/maps.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

namespace tafoni {
namespace {

constexpr int most_face_pixels = 4096;
/// The first side is seen from the middle of the land, but from no higher a latitude than this.
constexpr double highest_latitude = 15;

LatLon middle_of_land(const planet::Base& base) {
    constexpr int level = 4;
    const planet::Globe heights = thinned(*base.shape.heights, level);
    const std::vector<glm::dvec3> places = planet::every_direction(level);
    glm::dvec3 sum(0);
    for (int i = 0; i < heights.size(); ++i) sum += heights[i] > 0 ? places[i] : glm::dvec3(0);
    const LatLon middle = lat_lon_of(sum);
    return {std::clamp(middle.latitude, -highest_latitude, highest_latitude), middle.longitude};
}

Projection orthographic(const glm::dmat3& frame, int side) {
    const double pitch = 2 / (side * double{GlobeView::disc});
    const auto directions = [=](int column, int row, const glm::dvec2& nudge, GridView<glm::dvec3> out) {
        for (int j = 0; j < out.height; ++j) {
            for (int i = 0; i < out.width; ++i) {
                const glm::dvec2 place =
                    (glm::dvec2(column + i, row + j) + nudge + (0.5 - side / 2.0)) * pitch;
                out(i, j) = frame * glm::dvec3(place.x, -place.y,
                                               std::sqrt(std::max(1 - glm::dot(place, place), 0.0)));
            }
        }
    };
    return {side, side, {}, pitch, directions};
}

GlobeView::Face face_towards(const Planet& planet, const glm::dvec3& eye, const GlobeParams& globe,
                             const Context& context) {
    const int side = std::min(globe.pixels / 2, most_face_pixels);
    const glm::dmat3 frame = planet::frame_at(eye);
    const Projection view = orthographic(frame, side);
    const double bump = planet::bump_of(planet, view, globe.bump);
    GlobeView::Face face = {{side, side}, {side, side}};
    for_each_block(context, {side, side}, planet::map_block, [&](const Block& block) {
        const planet::Samples samples = planet::samples_of(planet, view, block);
        const std::vector<relief::Site> sites = samples.sites();
        const std::vector<Pixel> colors = natural_colors(sites);
        const std::vector<glm::vec3> normals = planet::bumped_normals(samples, bump);
        for (int i = 0; i < std::ssize(sites); ++i) {
            const glm::ivec2 pixel = {block.column + i % block.width, block.row + i / block.width};
            face.color(pixel.x, pixel.y) = colors[i];
            if (is_open_water(sites[i])) face.color(pixel.x, pixel.y).alpha = 0;
            face.normals(pixel.x, pixel.y) =
                planet::frame_at(samples.directions()[i]) * glm::dvec3(normals[i]) * frame;
        }
    });
    return face;
}

}  // namespace

GlobeView globe_view(const Planet& planet, const GlobeParams& globe, const Context& context) {
    const StandardFloatMode mode;
    validate(globe);
    const double side = std::min(globe.pixels / 2, most_face_pixels);
    require_memory(context, 2 * side * side * (2 * sizeof(Pixel) + sizeof(glm::vec3)),
                   fmt::format("A preview {} pixels high", side));
    const glm::dvec3 eye = direction_of(globe.facing ? LatLon{globe.facing->x, globe.facing->y}
                                                     : middle_of_land(*planet.world().base));
    GlobeView view = {.has_air = planet.params().air};
    for (const double sign : {1.0, -1.0}) {
        report_progress(context, "viewing", static_cast<double>(view.faces.size()) / 2);
        view.faces.push_back(face_towards(planet, sign * eye, globe, context));
    }
    return view;
}

}  // namespace tafoni
