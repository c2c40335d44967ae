// Game-ready trees, shrubs, cacti and grasses. docs/plant.md describes the method.
#pragma once

#include <tafoni/asset/scene.h>
#include <tafoni/plant/params.h>

namespace tafoni {

/// Throws an Error of kind `bad_value` unless plants can be made from `params`.
void check_plant(const PlantParams& params);

/// The materials that all plants of a series share.
struct PlantMaterials {
    Material bark;
    Material foliage;
};

/// Paints the bark and the foliage, which takes far longer than growing a plant. With no `pixels` in the
/// parameters they are plain colours.
PlantMaterials plant_materials(const PlantParams& params, const Context& context = {});

/// Plant number `index` of the endless series that its parameters describe. The same parameters and index
/// always give the same meshes and maps. Immutable, cheap to copy and thread-safe.
///
/// The origin is where the trunk meets the ground, and the trunk goes on a little below it.
class Plant {
public:
    /// Builds every level of detail, on the calling thread.
    explicit Plant(const PlantParams& params, std::int64_t index = 0);

    /// The levels of detail, with the impostor if there is one.
    [[nodiscard]] std::size_t levels() const;

    /// One level of detail. If it has both wood and foliage, the foliage is a second submesh.
    [[nodiscard]] std::shared_ptr<const Mesh> mesh(std::size_t level = 0) const;

    /// That level's material, with a submaterial for a second submesh. An impostor's picture is drawn on each
    /// call.
    [[nodiscard]] Material material(std::size_t level, const PlantMaterials& materials) const;

    /// Whether the last level is an impostor. A plant without foliage or maps has a small mesh in its place.
    [[nodiscard]] bool has_impostor() const;

    /// A convex prism around the trunk. It has no triangles if a player can walk through the plant.
    [[nodiscard]] const Mesh& collider() const;

    /// In metres, as it stands or once stood.
    [[nodiscard]] double height() const;
    /// In metres: a disc of this radius about the origin holds all of the plant that touches the ground.
    [[nodiscard]] double foot_radius() const;

private:
    struct Built;
    std::shared_ptr<const Built> built_;
};

}  // namespace tafoni
