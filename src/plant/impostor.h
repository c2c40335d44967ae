// A plant's last level of detail: three upright planes and a level one, each with a picture of the plant. It
// needs no shader of its own, unlike a billboard or an octahedral impostor.
#pragma once

#include "plant/rasterizer.h"

namespace tafoni::plant {

class Impostor {
public:
    /// Fits the planes to the plant's finest mesh.
    explicit Impostor(const Mesh& plant);

    /// Each plane has a face on each side, so the material is one-sided and no engine flips its normals.
    [[nodiscard]] Mesh mesh() const;
    /// Draws the same mesh, in its material, into maps `pixels` wide.
    [[nodiscard]] Material material(const Mesh& plant, const Material& material, int pixels) const;

private:
    struct Plane {
        glm::dvec3 top_left;
        glm::dvec3 right;
        glm::dvec3 down;
    };

    /// An upright plane through the plant's axis, which leans with it.
    [[nodiscard]] Plane upright_plane(double azimuth) const;
    [[nodiscard]] std::array<Plane, 4> planes() const;
    /// The density of the pictures above which the planes together hide as much as the plant does.
    [[nodiscard]] float matching_density(const Mesh& plant, const Material& material,
                                         const Grid<float>& densities) const;

    glm::dvec3 axis_;  ///< From the origin through the crown's middle, with a Y of 1.
    double radius_ = 0;
    double bottom_ = 0;
    double top_ = 0;
    double crown_height_ = 0;  ///< Of the crown's middle.
};

}  // namespace tafoni::plant
