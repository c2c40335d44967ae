// Cards: the strips of mesh that show sprays. Their meshes and their pictures both follow this.
#pragma once

#include "plant/skeleton.h"

namespace tafoni::plant {

/// The alpha below which foliage is cut away.
inline constexpr float foliage_cutoff = 0.5F;

struct CardStyle {
    double aspect = 1;  ///< Width over length.
    double fold = 0;    ///< How far the edges rise above the midrib, over half the width.
    /// About how much of the ellipse within the card its picture fills. It stands in for the picture wherever
    /// a mesh depends on that, so that pictures can improve and meshes stay.
    double opacity = 0.5;

    /// The foliage map holds the variants in a grid of this many columns and rows.
    [[nodiscard]] glm::ivec2 cells() const {
        return aspect < 0.6 ? glm::ivec2(spray_variants, 1) : glm::ivec2(2, 2);
    }
    /// `across` runs from -1 to 1, and `along` from 0 at the base to 1 at the tip.
    [[nodiscard]] glm::vec2 uv(int variant, double across, double along) const {
        const glm::ivec2 cell = {variant % cells().x, variant / cells().x};
        return (glm::dvec2(cell) + glm::dvec2((across + 1) / 2, 1 - along)) / glm::dvec2(cells());
    }
};

inline CardStyle card_style(LeafKind leaf, Leafage leafage) {
    CardStyle style = {1, 0.25, 0.4};
    if (leaf == LeafKind::toothed) style = {0.7, 0.25, 0.33};
    if (leaf == LeafKind::needles) style = {0.8, -0.3, 0.5};
    if (leaf == LeafKind::palm) style = {0.36, -0.55, 0.6};
    if (leaf == LeafKind::fern) style = {0.34, -0.15, 0.6};
    if (leaf == LeafKind::blades) style = {0.9, 0.3, 0.35};
    if (leaf == LeafKind::reed) style = {0.4, 0.3, 0.3};
    if (leafage == Leafage::bare) style.opacity = 0.08;
    return style;
}

}  // namespace tafoni::plant
