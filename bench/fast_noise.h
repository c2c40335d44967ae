// FastNoise2 as a baseline for the terrain and planet benchmarks.
#pragma once

#include <tafoni/asset/grid.h>

#include <array>
#include <memory>
#include <string>
#include <vector>

namespace tafoni::bench {

/// FastNoise2's fractal Perlin noise, from a shared library that is loaded at run time. That way builds by
/// several compilers can be measured in one run, and none is needed to build this program.
class FastNoise {
public:
    /// Loads the libraries listed in TAFONI_FASTNOISE2, separated by colons, or else the system's, if any.
    static std::vector<std::shared_ptr<FastNoise>> installed(int octaves);

    FastNoise(void* library, std::string path, int octaves);

    [[nodiscard]] const std::string& path() const { return path_; }

    /// Fills a 2D grid from the origin (x, z). The rows of `out` must be contiguous.
    void fill(float x, float z, GridView<float> out) const;

    /// Evaluates 3D noise at points given as arrays of X, Y and Z.
    void fill(const std::array<std::vector<float>, 3>& points, std::span<float> out) const;

private:
    using Generate = void(const void* node, float* out, float x, float z, int width, int height, float step_x,
                          float step_z, int seed, float* range);

    using GenerateAt = void(const void* node, float* out, int count, const float* xs, const float* ys,
                            const float* zs, float x, float y, float z, int seed, float* range);

    std::string path_;
    Generate* generate_;
    GenerateAt* generate_at_;
    void* node_;
};

}  // namespace tafoni::bench
