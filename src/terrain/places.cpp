#include "terrain/places.h"

#include "geometry/outlines.h"
#include "relief/biomes.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tafoni::terrain {
namespace {

using relief::Biome;

/// Each step surveys this many cells a side, and the next has cells this many times smaller.
constexpr int place_survey_cells = 96;
constexpr double place_zoom = 4;
/// The search ends once this many cells span half the window.
constexpr double cells_in_half_window = 8;
/// This many of the first step's places are followed down, since a coarse survey can mislead.
constexpr int followed_places = 5;
constexpr int max_place_steps = 8;

/// The ground around a node, at 7 x 7 points.
class Vicinity {
public:
    static constexpr int reach = 3;

    Vicinity(const Grid<Habitat>& habitats, const glm::ivec2& node, int stride)
        : habitats_(habitats), node_(node), stride_(stride) {}

    [[nodiscard]] const Habitat& at(int x, int z) const {
        return habitats_(node_.x + x * stride_, node_.y + z * stride_);
    }
    [[nodiscard]] double height(int x, int z) const { return at(x, z).ground.height; }

    [[nodiscard]] double share_of(Biome biome) const {
        return mean([&](const Habitat& each) { return each.biome == static_cast<int>(biome) ? 1.0 : 0.0; });
    }
    /// Whether any node is sea, between the points too and a little beyond them.
    [[nodiscard]] bool nears_sea() const {
        const glm::ivec2 low = glm::max(node_ - (reach + 2) * stride_, 0);
        const glm::ivec2 high = glm::min(node_ + (reach + 2) * stride_, place_survey_cells);
        for (int z = low.y; z <= high.y; ++z) {
            for (int x = low.x; x <= high.x; ++x) {
                if (habitats_(x, z).biome == static_cast<int>(Biome::sea)) return true;
            }
        }
        return false;
    }
    /// The mean difference in height from the middle.
    [[nodiscard]] double relief() const {
        return mean([&](const Habitat& each) { return std::abs(each.ground.height - height(0, 0)); });
    }
    /// How far the ground rises on both of two opposite sides.
    [[nodiscard]] double depth() const {
        double most = -INFINITY;
        for (const glm::ivec2 side :
             {glm::ivec2(reach, 0), {0, reach}, {reach - 1, reach - 1}, {reach - 1, 1 - reach}})
            most = std::max(most, std::min(height(side.x, side.y), height(-side.x, -side.y)));
        return most - height(0, 0);
    }

private:
    template <class Value>
    [[nodiscard]] double mean(const Value& value) const {
        constexpr int side = 2 * reach + 1;
        double sum = 0;
        for (int i = 0; i < side * side; ++i) sum += value(at(i % side - reach, i / side - reach));
        return sum / (side * side);
    }

    const Grid<Habitat>& habitats_;
    glm::ivec2 node_;
    int stride_;
};

double place_score(PlaceKind place, const Vicinity& around) {
    // Whatever is not such a place at all scores this much less.
    constexpr double disqualified = 1e6;
    const auto is_at = [&](Biome biome) { return around.at(0, 0).biome == static_cast<int>(biome); };
    if (place == PlaceKind::summit) return around.height(0, 0);
    const double sea = around.share_of(Biome::sea);
    const double lake = around.share_of(Biome::lake);
    // From 0 to 1. It breaks ties in favour of hills.
    const double drama = around.relief() / (around.relief() + 100);
    switch (place) {
        case PlaceKind::valley:
            return around.depth() - disqualified * (sea + lake + (around.nears_sea() ? 0.01 : 0));
        case PlaceKind::river:
            return (is_at(Biome::river) ? 1 : -disqualified) + around.share_of(Biome::river) + 0.2 * drama -
                   4 * (sea + lake);
        case PlaceKind::lake:
            return (lake > 0 ? 1 : -disqualified) + (is_at(Biome::lake) ? 0.2 : 0) - std::abs(lake - 0.4) +
                   0.1 * drama - sea;
        case PlaceKind::coast:
            return 0.1 * drama - std::abs(sea - 0.4) - lake;
        default:
            return -around.relief() - disqualified * (sea + lake + around.share_of(Biome::ice));
    }
}

struct FoundPlace {
    double score;
    glm::dvec2 at;
};

/// Every node of a survey about `middle`, best first.
std::vector<FoundPlace> ranked_places(const Terrain& terrain, PlaceKind place, const glm::dvec2& middle,
                                      double spacing, double half_window) {
    const int stride = static_cast<int>(std::clamp(half_window / (Vicinity::reach * spacing), 1.0, 8.0));
    const glm::dvec2 corner = (glm::floor(middle / spacing) - place_survey_cells / 2.0) * spacing;
    const Grid<Habitat> habitats =
        terrain.survey({.corner = on_ground(corner), .spacing = spacing, .side = place_survey_cells + 1});
    std::vector<FoundPlace> found;
    for (int z = Vicinity::reach * stride; z <= place_survey_cells - Vicinity::reach * stride; ++z) {
        for (int x = Vicinity::reach * stride; x <= place_survey_cells - Vicinity::reach * stride; ++x)
            found.push_back(
                {place_score(place, {habitats, {x, z}, stride}), corner + glm::dvec2(x, z) * spacing});
    }
    std::ranges::stable_sort(found, std::greater(), &FoundPlace::score);
    return found;
}

}  // namespace

glm::dvec2 place_origin(const Terrain& terrain, const Window& shape, PlaceKind place, double reach) {
    assert(place != PlaceKind::scenic);
    const glm::dvec2 half = glm::dvec2(shape.width - 1, shape.height - 1) * (shape.spacing / 2);
    const double half_window = std::min(half.x, half.y);
    const double first_spacing = std::ldexp(1.0, std::ilogb(2 * reach / place_survey_cells));
    std::vector<FoundPlace> followed;
    for (const FoundPlace& each : ranked_places(terrain, place, {0, 0}, first_spacing, half_window)) {
        const auto is_near = [&](const FoundPlace& other) {
            return glm::all(glm::lessThan(glm::abs(other.at - each.at), glm::dvec2(8 * first_spacing)));
        };
        if (std::ranges::none_of(followed, is_near)) followed.push_back(each);
        if (std::ssize(followed) == followed_places) break;
    }
    for (FoundPlace& each : followed) {
        double spacing = first_spacing;
        while (spacing > std::max(half_window / cells_in_half_window, 2.0)) {
            spacing /= place_zoom;
            each = ranked_places(terrain, place, each.at, spacing, half_window).front();
        }
        // The best node of a survey may lie at its edge, on the way to a better one.
        for (int step = 0; step < max_place_steps; ++step) {
            const FoundPlace next = ranked_places(terrain, place, each.at, spacing, half_window).front();
            if (next.score <= each.score) break;
            each = next;
        }
    }
    return glm::floor((std::ranges::max(followed, {}, &FoundPlace::score).at - half) / shape.spacing) *
           shape.spacing;
}

}  // namespace tafoni::terrain
