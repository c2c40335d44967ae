#include "output/engine_space.h"

#include "core/vector_math.h"

#include <algorithm>

namespace tafoni {

EngineSpace::EngineSpace(const EngineRules& engine, const std::optional<RasterSource<float>>& heightmap)
    : engine_(engine), axes_(engine.axes) {
    if (!heightmap) return;
    origin_ = {heightmap->place.origin.x, 0, heightmap->place.origin.y};
    if (!engine.is_south_first) return;
    // The terrain starts at its south-west corner, and is turned by 180 degrees about the vertical.
    origin_.z += (heightmap->height - 1) * heightmap->place.spacing;
    axes_[0] = -axes_[0];
    axes_[2] = -axes_[2];
}

glm::dvec3 EngineSpace::point(const glm::dvec3& position) const {
    // Adding 0 turns -0 into 0.
    return axes_ * (position - origin_) * engine_.units_per_metre + 0.0;
}

Placements EngineSpace::placements(Placements original) const {
    for (glm::dvec3& position : original.positions) position = point(position);
    const glm::dmat3 from_imported = glm::transpose(engine_.axes);
    if (axes_ == glm::dmat3(1)) return original;
    // rotation in the engine = axes_ * rotation in Tafoni * from_imported, where `from_imported` undoes the
    // change of axes that the engine's importer has applied to the mesh.
    original.rotations.resize(original.size(), Transform{}.rotation);
    for (glm::dquat& rotation : original.rotations)
        rotation = math::quaternion_of(axes_ * math::rotation_matrix(rotation) * from_imported);
    return original;
}

Table EngineSpace::table(Table original, bool holds_spins) const {
    const auto column = [&](std::string_view name) -> std::vector<double>* {
        const auto found = std::ranges::find(original.columns, name, &Table::Column::name);
        return found == original.columns.end() ? nullptr : std::get_if<std::vector<double>>(&found->values);
    };
    for (const std::string_view length : {"width", "depth"}) {
        if (!column(length)) continue;
        for (double& value : *column(length)) value *= engine_.units_per_metre;
    }
    const std::array columns = {column("x"), column("y"), column("z")};
    if (std::ranges::count(columns, nullptr) > 0) return original;
    for (std::size_t row = 0; row < columns[0]->size(); ++row) {
        const glm::dvec3 vector = {columns[0]->at(row), columns[1]->at(row), columns[2]->at(row)};
        // Angular velocity is a pseudovector, so a reflection reverses it.
        const glm::dvec3 converted =
            holds_spins ? math::determinant(axes_) * (axes_ * vector) : point(vector);
        for (int axis = 0; axis < 3; ++axis) columns[axis]->at(row) = converted[axis];
    }
    return original;
}

}  // namespace tafoni
