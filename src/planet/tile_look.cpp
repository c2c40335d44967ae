#include "asset/tile_look.h"

#include "core/float_mode.h"
#include "planet/directions.h"
#include "planet/maps.h"

#include <glm/geometric.hpp>

namespace tafoni {
namespace {

/// Few enough that their samples stay in the processor's cache.
constexpr int strip_rows = 43;

/// Fills the look from `first` on, with the samples of its verticals.
void paint(const planet::Samples& samples, double bump, std::size_t first, TileLook& look) {
    const std::vector<relief::Site> sites = samples.sites();
    const std::vector<Pixel> colors = natural_colors(sites);
    const std::vector<glm::vec2> slopes = samples.slopes();
    for (std::size_t i = 0; i < sites.size(); ++i) {
        const relief::Site& site = sites[i];
        const double steepening = relief::is_standing(site.water) ? 0 : bump;
        const glm::dvec3 normal = glm::normalize(glm::dvec3(glm::dvec2(slopes[i]) * -steepening, 1));
        look.heights.data()[first + i] = samples.heights()[i] + site.depth;
        look.depths.data()[first + i] = site.depth;
        look.color.data()[first + i] = look_color(colors[i], is_open_water(site) || is_wide_river(site));
        look.normals.data()[first + i] = look_normal(planet::frame_at(samples.directions()[i]) * normal);
    }
}

}  // namespace

Datum Planet::datum() const {
    return {params().radius, planet_sheets};
}

TileLook Planet::look(const TileKey& key) const {
    const StandardFloatMode mode;
    const PatchKey own = patch_key(key);
    const Grid<glm::dvec3> along_j =
        planet::directions(own.subdivisions, own.sheet, {own.i, own.j, own.width, own.height});
    TileLook made = blank_look();
    made.verticals = Grid<glm::dvec3>({&along_j(0, tile_cells), tile_samples, tile_samples, -tile_samples});

    const double bump = planet::bump_of(*this, {.pitch = planet::pitch_of(own.subdivisions)}, std::nullopt);
    for (int row = 0; row < tile_samples; row += strip_rows) {
        const glm::dvec3* first = &made.verticals(0, row);
        const int count = std::min(strip_rows, tile_samples - row) * tile_samples;
        paint({*world_, {first, first + count}, spacing(key.level)}, bump, first - made.verticals.data(),
              made);
    }
    return made;
}

}  // namespace tafoni
