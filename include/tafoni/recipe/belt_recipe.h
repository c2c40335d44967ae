#pragma once

#include <tafoni/belt/belt.h>

#include <optional>

namespace tafoni {

/// Which part of a belt to write, and how finely.
struct SectorParams {
    glm::dvec3 origin = {0, 0, 0};
    BoxSize size = {5000};
    std::optional<std::int64_t> asteroid;
    std::vector<int> triangles = {6000, 800, 120, 20};
    int pixels = 512;

    static const Schema& schema() {
        using Self = SectorParams;
        static const Schema table = {{
            describe(&Self::origin, {.name = "origin",
                                     .help = "The sector's lowest corner",
                                     .unit = Unit::metres,
                                     .limits = {-farthest_asteroid, farthest_asteroid}}),
            describe(
                &Self::size,
                {.name = "size", .help = "Of the sector", .unit = Unit::metres, .limits = {0.001, 1e10}}),
            describe(&Self::asteroid,
                     {.name = "asteroid",
                      .help = "An id: the mesh and preview then show that one alone, with a radius of 1",
                      .limits = {0, Description{}.limits.high}}),
            describe(&Self::triangles, {.name = "triangles",
                                        .help = "Most triangles in each level of detail, finest first",
                                        .limits = {20, 200000}}),
            describe(&Self::pixels, {.name = "pixels",
                                     .help = "Width of the textures: 0 for none, or at least 64",
                                     .limits = {0, 8192}}),
        }};
        return table;
    }
};

/// What the `Parameters` of the generator "belt" hold. A game that loads a recipe gives `belt` to a `Belt`.
struct BeltRecipe {
    BeltParams belt;
    SectorParams sector;

    /// The name of a rock preset may stand for `rock`.
    static const Schema& schema();
};

}  // namespace tafoni
