// Erosion that keeps contacts (Peytavie and others, 2009), done with planes. Wear draws a stone towards an
// ellipsoid, blows chip it, and neither may cut into a small ball that lies just under each contact.
#include "pile/erosion.h"

#include "core/math.h"
#include "rock/dice.h"

#include <algorithm>

namespace tafoni::pile {
namespace {

using math::mix;

/// A solid ellipsoid reaches this many standard deviations from its centre. Wear aims a little inside that.
constexpr double worn_reach = 2.236 * 0.88;
/// From no erosion to full, as shares of the stone's radius: the ball under a contact, and the first chip.
constexpr Range guards = {0.025, 0.25};
constexpr Range first_chips = {0.13, 0};
/// The k-th chip is as deep as the first, times k to this power.
constexpr double chip_falloff = -0.5;
/// Each cut is the deepest of so many.
constexpr int candidates = 4;
/// For each triangle. It ends the work on a stone whose contacts leave nothing to take.
constexpr int most_tries = 2;

class Weather {
public:
    Weather(const Polytope& volume, std::span<const Contact> contacts, double erosion, const Random& random)
        : fresh_(volume), dice_(random), wear_(erosion * (2 - erosion) * 0.95) {
        const Moments moments = volume.moments();
        centre_ = moments.centre();
        spread_ = moments.covariance() * (worn_reach * worn_reach);
        const double radius = std::sqrt(spread_[0][0] + spread_[1][1] + spread_[2][2]) * 0.75;
        guard_ = mix(guards.low, guards.high, erosion * erosion) * radius;
        first_chip_ = mix(first_chips.low, first_chips.high, erosion) * radius;
        for (const auto& [point, normal] : contacts) guarded_.push_back(point - guard_ * normal);
    }

    /// The `number`-th cut, from 1.
    Plane next_cut(const Polytope& stone, int number) {
        const double chip = first_chip_ * math::pow(number, chip_falloff);
        Plane best;
        double deepest = -1e9;
        for (int i = 0; i < candidates; ++i) {
            const Polytope::Corner& corner = stone.corners()[dice_.below(stone.corners().size())];
            const auto [normal, sharpness] = blow_at(stone, corner);
            const double reach = glm::dot(normal, corner.point);
            const double offset =
                std::max(std::min(worn_along(normal), reach - chip * sharpness), guarded_along(normal));
            if (reach - offset > deepest) deepest = reach - offset, best = {normal, offset};
        }
        return best;
    }

private:
    struct Blow {
        glm::dvec3 normal;
        /// 0 if the corner is nearly flat, so that a chip would take a whole face.
        double sharpness;
    };

    /// Between the normals of a corner's faces, so that no point lies farther along it. Many lie near an
    /// edge's, and flake the edge off.
    Blow blow_at(const Polytope& stone, const Polytope::Corner& corner) {
        const std::uint32_t lightest = dice_.below(3);
        const glm::dvec3 weights = {dice_.between(0, 0.7), dice_.between(0.25, 1), dice_.between(0.25, 1)};
        glm::dvec3 sum(0);
        for (int i = 0; i < 3; ++i)
            sum += stone.faces()[corner.faces[(lightest + i) % 3]].normal * (weights[i] * weights[i]);
        const double length = glm::length(sum);
        return {sum / length,
                std::min(3 * std::sqrt(std::max(1 - length / glm::dot(weights, weights), 0.0)), 1.0)};
    }

    [[nodiscard]] double worn_along(const glm::dvec3& normal) const {
        const double round = glm::dot(normal, centre_) + std::sqrt(glm::dot(normal, spread_ * normal));
        return mix(fresh_.reach_along(normal), round, wear_);
    }

    [[nodiscard]] double guarded_along(const glm::dvec3& normal) const {
        double reach = glm::dot(normal, centre_);
        for (const glm::dvec3& ball : guarded_) reach = std::max(reach, glm::dot(normal, ball));
        return reach + guard_;
    }

    const Polytope& fresh_;
    rock::Dice dice_;
    double wear_;
    glm::dvec3 centre_;
    /// Of the ellipsoid.
    glm::dmat3 spread_;
    double guard_;
    double first_chip_;
    /// The centres of the balls.
    std::vector<glm::dvec3> guarded_;
};

}  // namespace

Polytope eroded(const Polytope& fresh, std::span<const Contact> contacts, double erosion, int triangles,
                const Random& random) {
    Polytope volume = fresh;
    const double least_edge = least_edge_share * volume.radius();
    Weather weather(fresh, contacts, erosion, random);
    // A cut adds a face, and so at most four triangles.
    for (int number = 1; volume.triangles() + 4 <= triangles && number <= most_tries * triangles; ++number)
        volume.cut(weather.next_cut(volume, number), least_edge);
    return volume;
}

}  // namespace tafoni::pile
