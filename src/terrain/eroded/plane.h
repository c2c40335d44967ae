#pragma once

#include "relief/land.h"
#include "terrain/eroded/style.h"
#include "terrain/eroded/uplift.h"
#include "terrain/surroundings.h"

#include <optional>

namespace tafoni::terrain {

/// The rules of the endless eroded plane: its first level, and how each level follows from the last.
class Plane {
public:
    Plane(const TerrainParams& params, const Lattice& lattice);
    Plane(const Plane&) = delete;
    Plane& operator=(const Plane&) = delete;

    [[nodiscard]] const Style& style() const { return style_; }
    /// Null if there is no grid.
    [[nodiscard]] const Surroundings* surroundings() const {
        return surroundings_ ? &*surroundings_ : nullptr;
    }
    /// Whether the level is so coarse that it holds only the user's island and open sea.
    [[nodiscard]] bool is_open_sea(int level) const;

    /// The nodes of the level above that `refined` needs.
    [[nodiscard]] Region parents_of(int level, const Region& region) const;

    /// These return `region` within an apron of nodes that are wrong.
    [[nodiscard]] relief::Land root(const Region& region) const;
    [[nodiscard]] relief::Land refined(int level, const Region& region, const relief::Land& parent) const;

private:
    [[nodiscard]] Region with_apron(int level, const Region& region) const;

    Style style_;
    std::optional<Surroundings> surroundings_;
    Outside outside_;
    Uplift uplift_;
};

}  // namespace tafoni::terrain
