#pragma once

#include <tafoni/terrain/params.h>

#include <vector>

namespace tafoni::terrain {

/// Level beds of hard and soft rock, as a map from height to height. It only ever rises, so what drained
/// still drains and lakes stay level. It would move the user's nodes, so a world with a grid has none.
class Strata {
public:
    explicit Strata(const TerrainParams& params);

    void apply(GridView<float> heights) const;

private:
    [[nodiscard]] float layered(float height) const;

    float sea_level_;
    /// What heights a fixed step apart become, from sea level up.
    std::vector<double> heights_;
};

}  // namespace tafoni::terrain
