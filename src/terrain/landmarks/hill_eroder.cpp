#include "terrain/landmarks/hill_eroder.h"

#include "core/work.h"

namespace tafoni::terrain {
namespace {

constexpr std::size_t hill_cache_bytes = std::size_t{24} << 20;
constexpr std::size_t kept_hills = 8;

}  // namespace

HillEroder::HillEroder(TerrainParams style) : style_(std::move(style)), kept_(kept_hills * Eroded::bytes()) {
    style_.elevation = {};
    style_.landmarks = {};
    style_.outside = Outside::extend;
    // A hill is a layout that has been carved already.
    style_.guide = 1;
    style_.lakes = 0;
}

std::size_t HillEroder::Eroded::bytes() {
    return hill_cache_bytes;
}

std::shared_ptr<const HillEroder::Eroded> HillEroder::eroded(
    const std::shared_ptr<const Heightfield>& dem) const {
    return kept_.get(dem.get(), [&] {
        TerrainParams params = style_;
        params.elevation.value = dem;
        // The land far round the hill is never seen, so the levels that would shape it are left out.
        const LatticeLevels lattice(
            params, std::max(dem->heights.width(), dem->heights.height()) * dem->place.spacing);
        return Eroded{dem, lattice, make_height_source(params, lattice, hill_cache_bytes, alone({}))};
    });
}

}  // namespace tafoni::terrain
