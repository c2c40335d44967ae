// The geometry of a `Datum`, and the defaults of `Surface`'s optional members.
#include "asset/tile_look.h"
#include "core/vector_math.h"
#include "platform/float_mode.h"

#include <glm/common.hpp>
#include <glm/vec2.hpp>

namespace tafoni {

glm::dvec3 Datum::vertical_at(const glm::dvec3& position) const {
    return is_sphere() ? math::normalize(position) : glm::dvec3(0, 1, 0);
}

double Datum::height_of(const glm::dvec3& position) const {
    return is_sphere() ? math::length(position) - radius : position.y;
}

glm::dvec3 Datum::at_height(const glm::dvec3& position, double height) const {
    return is_sphere() ? math::normalize(position) * (radius + height)
                       : glm::dvec3(position.x, height, position.z);
}

glm::dvec3 SurveyGrid::place(int column, int row) const {
    return corner + across * (column * spacing) + down * (row * spacing);
}

Datum Surface::datum() const {
    return {};
}

TileLook Surface::look(const TileKey& key) const {
    const StandardFloatMode mode;
    constexpr Pixel grey = {140, 140, 140, 0};
    TileLook made = {tile(key)->heights, {tile_samples, tile_samples, grey}, {tile_samples, tile_samples}};
    const auto step = static_cast<float>(spacing(key.level));
    // The height's derivative in the direction `along`: a central difference, or one-sided on the tile's
    // border.
    const auto slope = [&](const glm::ivec2& at, const glm::ivec2& along) {
        const glm::ivec2 from = glm::max(at - along, 0);
        const glm::ivec2 to = glm::min(at + along, tile_cells);
        const auto cells = static_cast<float>(to.x - from.x + to.y - from.y);
        return (made.heights(to.x, to.y) - made.heights(from.x, from.y)) / (cells * step);
    };
    for (int row = 0; row < tile_samples; ++row) {
        for (int column = 0; column < tile_samples; ++column) {
            const glm::vec3 normal = {-slope({column, row}, {1, 0}), 1, -slope({column, row}, {0, 1})};
            made.normals(column, row) = look_normal(math::normalize(normal));
        }
    }
    return made;
}

TileLook Surface::look_with_materials(const TileKey& key) const {
    return look(key);
}

Grid<Habitat> Surface::survey(const SurveyGrid& grid) const {
    Grid<Habitat> found(grid.side, grid.side);
    for (int row = 0; row < grid.side; ++row) {
        for (int column = 0; column < grid.side; ++column)
            found(column, row) = {sample(grid.place(column, row), grid.spacing)};
    }
    return found;
}

std::vector<std::string> Surface::biomes() const {
    return {"ground"};
}

bool Surface::is_reserved(const glm::dvec3& /*position*/, double /*radius*/) const {
    return false;
}

}  // namespace tafoni
