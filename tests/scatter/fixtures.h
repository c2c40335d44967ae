// A flat surface and a minimal scatter layer, for the tests of scatter and stream.
#pragma once

#include <tafoni/scatter/scatter.h>

#include <cmath>

namespace tafoni::test {

inline constexpr Range any_size = {0, INFINITY};

/// Ground of constant height, on the plane or on a sphere.
class FlatSurface : public Surface {
public:
    explicit FlatSurface(double radius = 0, float height = 0) : radius_(radius), height_(height) {}

    [[nodiscard]] int finest_level() const override { return 0; }
    [[nodiscard]] double spacing(int /*level*/) const override { return 1; }
    [[nodiscard]] std::shared_ptr<const Tile> tile(const TileKey& /*key*/) const override { return nullptr; }
    [[nodiscard]] float error_bound(const TileKey& /*key*/) const override { return 0; }
    [[nodiscard]] Datum datum() const override { return {radius_}; }
    [[nodiscard]] SurfacePoint sample(const glm::dvec3& position, double /*spacing*/) const override {
        return {height_, datum().vertical_at(position)};
    }

private:
    double radius_;
    float height_;
};

/// A layer with one coarse rock and no patches. `density` counts the stones above 1 m on a hectare.
inline ScatterLayer plain_layer(Range size, double slope, double density) {
    return {.sizes = {size, slope, density, 1},
            .rules = {.patchiness = 0},
            .look = {.shapes = 1, .triangles = {40}, .pixels = 0}};
}

}  // namespace tafoni::test
