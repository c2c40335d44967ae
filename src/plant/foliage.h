// Meshes a plant's sprays as cards, within a triangle budget.
//
// A coarser level first gives each card fewer triangles. Then it keeps an even sample of the cards and
// enlarges them, as in stochastic simplification (Cook, Halstead, Planck and Ryu, 2007).
#pragma once

#include <tafoni/asset/scene.h>

#include "plant/card.h"
#include "plant/sway.h"

namespace tafoni::plant {

/// What a level of detail keeps of the foliage.
struct FoliageDetail {
    int cards = 0;
    int segments = 1;  ///< Along each card.
    int strips = 1;    ///< Across it: 2 if it is folded.
    double enlargement = 1;

    [[nodiscard]] int triangles() const { return 2 * cards * segments * strips; }
};

class Foliage {
public:
    /// `are_twigs` is false if each spray is a whole frond or tuft.
    Foliage(const Skeleton& skeleton, const Sway& sway, const CardStyle& style, bool are_twigs);

    [[nodiscard]] bool is_empty() const { return cards_.empty(); }
    [[nodiscard]] const CardStyle& style() const { return style_; }
    /// The finest detail within `budget` triangles.
    [[nodiscard]] FoliageDetail detail_within(int budget) const;
    [[nodiscard]] Mesh mesh(const FoliageDetail& detail) const;

private:
    struct Card {
        Spray spray;
        glm::dvec3 outwards;  ///< The normal of the foliage around it.
        glm::vec3 color;
        std::array<glm::vec2, 2> wind;  ///< At its base and its tip.
    };

    /// The spray as it is drawn when enlarged, and its half width.
    [[nodiscard]] std::pair<Spray, double> enlarged(Spray spray, double enlargement) const;
    void add_card(Mesh& mesh, const Card& card, const FoliageDetail& detail) const;

    CardStyle style_;
    bool are_twigs_;
    /// Neighbours in the list are neighbours in the crown, so every nth is an even sample.
    std::vector<Card> cards_;
};

}  // namespace tafoni::plant
