// Worlds and measures that terrain's tests share.
#pragma once

#include <tafoni/terrain/terrain.h>

#include <cstdint>

namespace tafoni::test {

/// A lopsided 9 x 7 sketch of a mountain by a bay.
std::shared_ptr<const Heightfield> sketch(double cell = 1000);

TerrainParams with_grid(TerrainParams params, std::shared_ptr<const Heightfield> grid);

/// FNV-1a over the samples' bytes.
std::uint64_t hash_of(const Grid<float>& grid, std::uint64_t hash = 0xcbf29ce484222325);

/// The root mean square of the second difference along X, in the columns `first`, `first + step` and so on.
double bending(const Grid<float>& heights, int first = 1, int step = 1);

}  // namespace tafoni::test
