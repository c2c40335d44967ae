#pragma once

#include "terrain/world.h"

#include <functional>
#include <span>

namespace tafoni::terrain {

using SiteReader =
    std::function<void(int row, std::span<const relief::Site> sites, std::span<const float> surface)>;

/// Hands `reader` each row of `block`, with the height of its ground or water.
void read_sites(const Terrain::World& world, const WindowSampler& sampler, const Block& block,
                const SiteReader& reader);

}  // namespace tafoni::terrain
