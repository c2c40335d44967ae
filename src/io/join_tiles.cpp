// Tiles are pasted, never resampled, so that their nodes are kept and every system gives the same bits.
#include "asset/bands.h"
#include "io/readers.h"
#include "io/survey_heights.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace tafoni::io {
namespace {

glm::dvec2 size_of(const Survey& tile) {
    return {tile.values.width(), tile.values.height()};
}

/// The column and row of the first tile's grid at which `tile` starts.
glm::dvec2 offset_of(const Survey& tile, const Survey& first, const std::string& name) {
    constexpr double tolerance = 0.05;
    const auto& system = tile.map->system;
    if (system && first.map->system ? !gis::are_same(*system, *first.map->system)
                                    : system || first.map->system)
        reject("The tile {} has another coordinate system. Join the tiles with gdalwarp.", name);
    if (tile.scale != first.scale || tile.offset != first.offset || tile.white != first.white ||
        height_unit_of(tile) != height_unit_of(first))
        reject("The tile {} has its heights in another unit or scale. Give tiles of one survey.", name);
    const glm::dvec2 offset = glm::floor(first.map->xz_of(tile.map->origin) + 0.5);
    for (const glm::dvec2& node : {glm::dvec2(0), size_of(tile)}) {
        if (!(glm::distance(first.map->xz_of(tile.map->at(node)), offset + node) < tolerance))
            reject("The samples of the tile {} do not line up with its own. Join the tiles with gdalwarp.",
                   name);
    }
    return offset;
}

/// Where tiles overlap, the earlier one counts.
void paste(const Grid<float>& tile, GridView<float> place, const Context& context) {
    for (int row = 0; row < place.height; ++row) {
        throw_if_stopped(context);
        std::ranges::transform(place.row(row), tile.row(row), place.row(row).begin(),
                               [](float old, float value) { return std::isnan(old) ? value : old; });
    }
}

}  // namespace

Survey join_tiles(std::vector<Survey> tiles, std::span<const std::filesystem::path> paths, Intake& intake) {
    constexpr double least_cover = 0.25;
    std::vector<glm::dvec2> offsets;
    Rectangle bounds;
    double samples = 0;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const glm::dvec2 offset = offsets.emplace_back(offset_of(tiles[i], tiles.front(), paths[i].string()));
        bounds = {glm::min(bounds.low, offset), glm::max(bounds.high, offset + size_of(tiles[i]))};
        samples += static_cast<double>(tiles[i].values.size());
    }
    const glm::dvec2 size = bounds.high - bounds.low;
    if (samples < least_cover * size.x * size.y)
        reject("The tiles lie far apart. Give tiles that are neighbours.");
    Grid<float> whole = claimed_grid(size.x, size.y, intake);
    parallel_for_samples(intake.context, whole, [&](int column, int row) { whole(column, row) = no_data; });
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const Grid<float> values = std::move(tiles[i].values);
        const glm::ivec2 corner = offsets[i] - bounds.low;
        paste(values, whole.view().part(corner.x, corner.y, values.width(), values.height()), intake.context);
    }
    Survey survey = std::move(tiles.front());
    survey.values = std::move(whole);
    survey.colors = {};
    if (survey.origin && (survey.cell || !survey.map->is_on_body()))
        *survey.origin += bounds.low * (survey.cell ? survey.cell->width : survey.map->per_x.x);
    survey.map->origin = survey.map->at(bounds.low);
    survey.middle = survey.map->at((size - 1.0) / 2.0);
    survey.notes.push_back(fmt::format("{} tiles were joined.", paths.size()));
    return survey;
}

}  // namespace tafoni::io
