// Computes several maps of a planet at once. Locating a pixel, and finding its water and climate, is most of
// the work of any one map.
#pragma once

#include <tafoni/planet/layers.h>

#include <memory>
#include <string>
#include <vector>

namespace tafoni::planet {

/// Maps are named as their layers are, and "orm" is the globe's third texture. Copies share their work.
class MapPass {
public:
    MapPass(const Planet& planet, const Projection& map, std::optional<double> bump);

    /// Returns `alone`, the map of this name, but reading from one pass for all the maps among `wanted`. That
    /// pass is run by the first read, if they are several and fit in memory.
    template <class T>
    [[nodiscard]] RasterSource<T> shared(RasterSource<T> alone, const std::string& name,
                                         const std::vector<std::string>& wanted) const;

private:
    class State;
    std::shared_ptr<State> state_;
};

}  // namespace tafoni::planet
