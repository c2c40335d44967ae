#pragma once

#include "scatter/sow.h"
#include "scatter/world.h"

#include <map>

namespace tafoni::scatter {

/// The rules of every layer. A rank reads the ground at one spacing, whoever asks.
class GroundRules final : public Rules {
public:
    explicit GroundRules(const Scatter::World& world) : world_(world) {}

    bool shuns(const Rank& rank, const Cell& cell) override;
    double welcome(const Candidate& candidate) override;

    /// As the candidate's rank sees it.
    SurfacePoint ground_at(const Candidate& candidate);

private:
    /// The nodes around a place, and their weights.
    struct Corners {
        std::array<const FieldNode*, 4> nodes;
        std::array<float, 4> weights;
        /// On the chart: the first node, and the step to the next.
        glm::dvec3 first;
        double spacing;

        /// Of `part(corner)`, for corners 0 to 3.
        template <class T, class Part>
        [[nodiscard]] T blend(const Part& part) const {
            return (part(0) * weights[0] + part(1) * weights[1]) +
                   (part(2) * weights[2] + part(3) * weights[3]);
        }
    };

    const Field& field(const FieldKey& key);
    Corners corners_of(const Rank& rank, const ChartPlace& place);

    const Scatter::World& world_;
    /// Those used so far, whatever the shared cache forgets.
    std::map<FieldKey, std::shared_ptr<const Field>> fields_;
    FieldKey last_key_;
    const Field* last_ = nullptr;
};

}  // namespace tafoni::scatter
