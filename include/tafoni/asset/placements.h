// Instance lists.
#pragma once

#include <tafoni/asset/scene.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tafoni {

/// Instances of a few prototypes (shared shapes), in parallel arrays with an element for each instance.
struct Placements {
    std::vector<std::string> prototype_names;
    std::vector<glm::dvec3> positions;
    std::vector<double> scales;
    std::vector<glm::dquat> rotations;      ///< Empty if none is turned.
    std::vector<std::uint32_t> prototypes;  ///< Indices into `prototype_names`. Empty if all are 0.
    /// Set for scattered stones and asteroids, each of which has the same id in every query.
    std::optional<std::vector<std::int64_t>> ids;

    /// Appends an instance. No array may have been left empty for earlier instances.
    void add(std::size_t prototype, const Transform& transform, std::int64_t id) {
        prototypes.push_back(static_cast<std::uint32_t>(prototype));
        positions.push_back(transform.translation);
        rotations.push_back(transform.rotation);
        scales.push_back(transform.scale);
        (ids ? *ids : ids.emplace()).push_back(id);
    }

    [[nodiscard]] std::size_t size() const { return positions.size(); }
    [[nodiscard]] std::size_t prototype(std::size_t index) const {
        return prototypes.empty() ? 0 : prototypes[index];
    }
    [[nodiscard]] Transform transform(std::size_t index) const {
        return {positions[index], rotations.empty() ? Transform{}.rotation : rotations[index], scales[index]};
    }
};

/// The fraction of the ground, or of space, that scattered objects occupy.
struct Coverage {
    double asked = 0;      ///< As the parameters request.
    double reachable = 0;  ///< As far as is possible without overlap.
};

}  // namespace tafoni
