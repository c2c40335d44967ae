#include "terrain/height_source.h"

#include "terrain/displaced_source.h"
#include "terrain/eroded/eroded_source.h"

namespace tafoni::terrain {

std::unique_ptr<const HeightSource> make_height_source(const TerrainParams& params,
                                                       const LatticeLevels& lattice, std::size_t cache_bytes,
                                                       const Context& context) {
    if (params.method == TerrainMethod::eroded)
        return std::make_unique<ErodedHeightSource>(params, lattice, cache_bytes, context);
    return std::make_unique<DisplacedHeightSource>(params, lattice);
}

}  // namespace tafoni::terrain
