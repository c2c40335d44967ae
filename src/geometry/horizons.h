// Horizon mapping of a heightmap, for ambient occlusion and shadows.
#pragma once

#include <tafoni/asset/heightfield.h>
#include <tafoni/core/context.h>

#include <glm/vec3.hpp>

#include <span>

namespace tafoni {

/// Computes horizons one row at a time. Beyond its edges, the heightmap repeats if `wraps`, and is otherwise
/// clamped.
class Horizons {
public:
    Horizons(const Heightfield& heightfield, bool wraps) : heightfield_(heightfield), wraps_(wraps) {}

    /// The height of a sample that may lie beyond the edges.
    [[nodiscard]] float height(int column, int row) const;

    /// The unit normal, by central differences.
    [[nodiscard]] glm::vec3 normal(int column, int row) const;

    /// For each sample of `row`, the slope (rise over run) of the horizon, and at least 0. `direction` is a
    /// unit vector in (columns, rows). Each step of the search is `growth` times as far as the last.
    void horizon_slopes(int row, const glm::dvec2& direction, double growth, std::span<float> slopes) const;

    /// For each sample of `row`, the fraction of the light from a uniform sky that reaches it.
    void sky_visibility(int row, std::span<float> visibility) const;

private:
    /// Wraps or clamps an index into 0 to `count - 1`.
    [[nodiscard]] int edge_index(int index, int count) const;

    const Heightfield& heightfield_;
    bool wraps_;
};

}  // namespace tafoni
