// The culling step of dart throwing, which places shapes at random trial positions (darts). The container is
// divided into blocks, and blocks into small cells called leaves, each with its own darts. Culling uses SIMD
// to drop the leaves and darts that lie inside obstacles (shapes that were placed earlier).
#pragma once

#include "fill/darts/candidate_filter.h"

namespace tafoni::fill {

/// Passes `filter` each leaf and dart of `block` that is not clearly inside an obstacle. The caller must
/// first call `filter.begin_block(block)`, which gathers the obstacles.
void cull_block(std::size_t block, DartFilter& filter);

}  // namespace tafoni::fill
