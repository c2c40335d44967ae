// Carves ridges and valleys into a rough layout, and keeps its large forms. The result then serves as a DEM.
#pragma once

#include <tafoni/core/context.h>
#include <tafoni/terrain/params.h>

namespace tafoni::terrain {

/// Whether there is an input, and it only guides.
bool is_guided(const TerrainParams& params);

/// How many nodes `carved_guide` gives. Throws an Error of kind `bad_value` if the guide does not suit the
/// input's size.
std::size_t carved_guide_nodes(const TerrainParams& params);

/// The input, with all that is smaller than `guide` carved afresh. It covers the input, at a spacing that is
/// the input's times a power of two.
Heightfield carved_guide(const TerrainParams& params, const Context& context);
/// The same at a given spacing: the input's times a power of two, and at most a third of the guide.
Heightfield carved_guide(const TerrainParams& params, double spacing, const Context& context);

}  // namespace tafoni::terrain
