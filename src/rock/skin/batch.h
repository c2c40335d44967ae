// The SIMD kernels that evaluate a rock's skin (its procedural surface), a batch of points at a time:
// gradient noise, Worley noise, cuts and craters. The skin is star-shaped: it has one point on each ray from
// the origin, at a distance of about 1.
#pragma once

#include "core/vector_math.h"
#include "core/widest_vector.h"

#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <span>

namespace tafoni::rock {

inline constexpr int batch_size = 1024;

/// It is aligned, so that no vector straddles two cache lines.
struct alignas(sizeof(float) * widest_vector) FloatBatch : std::array<float, batch_size> {};

/// Structure of arrays.
struct Vec3Batch {
    FloatBatch x, y, z;
    /// How many are in use: a multiple of `widest_vector`. Other batches beside this one use as many.
    int count = batch_size;

    [[nodiscard]] glm::vec3 operator[](int i) const { return {x[i], y[i], z[i]}; }
    void set(int i, const glm::vec3& vector) { x[i] = vector.x, y[i] = vector.y, z[i] = vector.z; }
};

/// The grid of a noise function: an affine map from space to cell coordinates, and a hash key.
struct NoiseLattice {
    glm::mat3 to_cells;  ///< Cell coordinates are point * to_cells + offset.
    glm::vec3 offset;
    std::uint32_t key;
};

/// Adds gradient noise (Perlin, 1985) that lies within about `amplitude` of 0.
void add_noise(const Vec3Batch& points, const NoiseLattice& lattice, float amplitude, FloatBatch& sums);

/// Cellular noise (Worley, 1996), with one random Voronoi site per lattice point.
struct WorleyCells {
    /// A random value per site, from -1 to 1.
    FloatBatch value;
    /// The height, in cells, of a randomly tilted plane through each site.
    FloatBatch plane_height;
    /// 1 on the border between two sites, and falling to 0 at a site.
    FloatBatch border_proximity;
    /// The distance to the nearest site, in cells.
    FloatBatch distance;
};

/// `value` and `plane_height` blend across the borders between sites. Each step of `sharpness`, from 0 to 4,
/// halves the width of the blend.
WorleyCells worley_noise(const Vec3Batch& points, const NoiseLattice& lattice, int sharpness);

/// One face of a cut. Along a unit ray from the origin, it lies at the distance r for which
///   1 / r = dot(ray, coefficients) + bias + raggedness * noise.
/// A plane has coefficients = normal / distance and bias = 0. A negative bias makes a concave dish.
struct CutFace {
    glm::vec3 coefficients = {0, 0, 0};
    float bias = 0;
    float raggedness = 0;
};

/// Removes the stone that lies beyond all three faces. That leaves a step, with a floor (the tread) and up to
/// two walls (the risers). The origin is behind each face, so the solid stays star-shaped.
struct NotchCut {
    CutFace tread;
    /// A bias of 100 puts a riser 0.01 from the origin. All the stone lies beyond such a riser, so by default
    /// only the tread limits the cut.
    std::array<CutFace, 2> risers = {{{.bias = 100}, {.bias = 100}}};
    /// 0 for a fresh face, and 1 for one long exposed.
    float age = 1;
};

/// The surface of a star-shaped solid, along a batch of rays from the origin.
struct RadialSurface {
    /// One over the distance to the surface. For a plane this is linear in the ray.
    FloatBatch inverse_radius;
    /// How weathered each point is: the `age` of the cut that exposed it.
    FloatBatch age;
    /// From 0 to 1: how deep the point lies in the inner corner of a notch.
    FloatBatch sky_occlusion;
};

/// Subtracts `cuts` from `surface`, in order. `noise` has one value per ray, and roughens the cuts' faces.
/// `rounding` is the width, in inverse radius, of the smooth blend at each edge.
void carve(const Vec3Batch& rays, const FloatBatch& noise, std::span<const NotchCut> cuts, float rounding,
           RadialSurface& surface);

/// A bowl with a raised rim and a blanket of ejecta.
struct ImpactCrater {
    /// The outer edge of the ejecta, in crater radii.
    static constexpr float ejecta_radius = 1.9F;

    glm::vec3 centre;
    float radius;
    /// 0 for one nearly filled in, and 1 for one just made.
    float freshness;
};

struct SkinSamples;

/// Adds a crater to the samples' height, occlusion and age. `strength`, from 0 to 1, scales the effect.
void add_crater(const ImpactCrater& crater, float strength, SkinSamples& samples);

}  // namespace tafoni::rock
