// The parameters of the generator "belt", an endless asteroid field.
// docs/parameters.md gives the limits of each member.
#pragma once

#include <tafoni/belt/belt.h>

#include <optional>

namespace tafoni {

/// The sector (the box of the field to export), and the detail of its meshes.
struct SectorParams {
    glm::dvec3 origin = {0, 0, 0};  ///< The box's lowest corner, in metres.
    BoxSize size = {5000};          ///< Metres.
    /// An id. The mesh and preview then show only that asteroid, at radius 1.
    std::optional<std::int64_t> asteroid;
    std::vector<int> triangles = {6000, 800, 120, 20};  ///< The budget of each level of detail, finest first.
    int pixels = 512;                                   ///< The width of the textures, or 0 for none.

    static const Schema& schema();
};

/// All parameters of a belt's recipe. A game that loads one passes `belt` to the constructor of `Belt`.
struct BeltRecipe {
    BeltParams belt;
    SectorParams sector;

    /// In this schema, `rock` also accepts the name of a rock preset.
    static const Schema& schema();
};

}  // namespace tafoni
