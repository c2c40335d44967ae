#pragma once

#include <tafoni/asset/scene.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tafoni {

/// Copies of a few prototypes, as columns.
struct Placements {
    std::vector<std::string> prototype_names;
    std::vector<glm::dvec3> positions;
    std::vector<double> scales;
    std::vector<glm::dquat> rotations;      ///< Empty if none is turned.
    std::vector<std::uint32_t> prototypes;  ///< Empty if all are the first.
    /// Of things in an endless field, which keep them however they are asked for. Otherwise unset.
    std::optional<std::vector<std::int64_t>> ids;

    /// For placements that have every column.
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

/// The share of the ground or of space that things are asked to take, and that they can without overlap.
struct Coverage {
    double asked = 0;
    double reachable = 0;
};

}  // namespace tafoni
