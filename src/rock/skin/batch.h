// A skin is evaluated a batch of points at a time. The kernels here do the arithmetic that costs, and plain
// loops over their results give it meaning.
#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <span>

namespace tafoni::rock {

inline constexpr int batch_size = 1024;

using Channel = std::array<float, batch_size>;

struct Vectors {
    Channel x, y, z;

    [[nodiscard]] glm::vec3 operator[](int i) const { return {x[i], y[i], z[i]}; }
    void set(int i, const glm::vec3& vector) { x[i] = vector.x, y[i] = vector.y, z[i] = vector.z; }
};

/// A random field's place in space.
struct Lattice {
    glm::mat3 to_cells;
    glm::vec3 offset;
    std::uint32_t key;
};

/// Adds gradient noise (Perlin, 1985) that lies within about `amplitude` of 0.
void add_noise(const Vectors& points, const Lattice& lattice, float amplitude, Channel& sums);

/// Space divided among one random site a cell, after Worley (1996).
struct Cells {
    /// -1 to 1, one value a site.
    Channel tone;
    /// Of a plane tilted at random through each site, in cells.
    Channel slope;
    /// 1 on the border between two sites, and falling to 0 at a site.
    Channel border;
    /// To the nearest site, in cells.
    Channel distance;
};

/// `tone` and `slope` blend across borders, twice as narrowly for each step of `sharpness`, from 0 to 4.
Cells cells_at(const Vectors& points, const Lattice& lattice, int sharpness);

/// A surface about the origin, as one over its distance along a unit vector: a plane, or a dish if `bias` is
/// negative.
struct CutFace {
    glm::vec3 slope = {0, 0, 0};
    float bias = 0;
    /// How far noise moves it.
    float raggedness = 0;
};

/// Removes what lies beyond all three faces. The origin is behind each, so what is left stays star-shaped.
struct Cut {
    CutFace tread;
    /// By default they remove nothing of their own.
    std::array<CutFace, 2> risers = {{{.bias = 100}, {.bias = 100}}};
    /// 0 for a fresh face, and 1 for one long exposed.
    float age = 1;
};

/// What is left of a solid along each ray.
struct Carving {
    /// One over the distance to the surface.
    Channel nearness;
    Channel age;
    /// 0 to 1: how deep in the angle of a notch.
    Channel shelter;
};

/// `rounding` is the width, in nearness, of the blend at each edge.
void carve(const Vectors& rays, const Channel& noise, std::span<const Cut> cuts, float rounding,
           Carving& carving);

/// A rimmed bowl, with an apron of ejecta.
struct Crater {
    /// In radii.
    static constexpr float reach = 1.9F;

    glm::vec3 centre;
    float radius;
    /// 0 for one nearly filled in, and 1 for one just made.
    float youth;
};

struct Samples;

/// `shown` runs from 0 to 1.
void add_crater(const Crater& crater, float shown, Samples& samples);

}  // namespace tafoni::rock
