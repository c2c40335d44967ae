#include "output/engine_space.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace tafoni {

EngineSpace::EngineSpace(const EngineRules& engine, const std::optional<RasterSource<float>>& ground)
    : engine_(engine), axes_(engine.axes) {
    if (!ground) return;
    origin_ = {ground->place.origin.x, 0, ground->place.origin.y};
    if (!engine.is_south_first) return;
    origin_.z += (ground->height - 1) * ground->place.spacing;
    axes_[0] = -axes_[0];
    axes_[2] = -axes_[2];
}

glm::dvec3 EngineSpace::point(const glm::dvec3& position) const {
    // Adding 0 turns -0 into 0.
    return axes_ * (position - origin_) * engine_.units_per_metre + 0.0;
}

Placements EngineSpace::placements(Placements given) const {
    for (glm::dvec3& position : given.positions) position = point(position);
    const glm::dmat3 from_imported = glm::transpose(engine_.axes);
    if (axes_ == glm::dmat3(1)) return given;
    given.rotations.resize(given.size(), Transform{}.rotation);
    for (glm::dquat& turn : given.rotations)
        turn = glm::quat_cast(axes_ * glm::mat3_cast(turn) * from_imported);
    return given;
}

Table EngineSpace::table(Table given, bool holds_spins) const {
    const auto column = [&](std::string_view name) -> std::vector<double>* {
        const auto found = std::ranges::find(given.columns, name, &Table::Column::name);
        return found == given.columns.end() ? nullptr : std::get_if<std::vector<double>>(&found->values);
    };
    const std::array columns = {column("x"), column("y"), column("z")};
    if (std::ranges::count(columns, nullptr) > 0) return given;
    for (std::size_t row = 0; row < columns[0]->size(); ++row) {
        const glm::dvec3 vector = {columns[0]->at(row), columns[1]->at(row), columns[2]->at(row)};
        // A mirror reverses a spin.
        const glm::dvec3 converted = holds_spins ? glm::determinant(axes_) * (axes_ * vector) : point(vector);
        for (int axis = 0; axis < 3; ++axis) columns[axis]->at(row) = converted[axis];
    }
    return given;
}

}  // namespace tafoni
