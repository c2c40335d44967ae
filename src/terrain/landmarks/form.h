// A landmark's *form*: the shape that it gives the ground, once it has been planned on the land under it.
// Positions are on the landmark's own chart.
#pragma once

#include "terrain/landmarks/footprint.h"
#include "terrain/landmarks/spot.h"
#include "terrain/rivers.h"

#include <memory>
#include <span>
#include <stdexcept>
#include <string>

namespace tafoni::terrain {

/// What to tell the user of a landmark: "landmarks.2 (river) PROBLEM near PLACE. REMEDY".
struct Diagnostic {
    std::string problem;
    glm::dvec2 place;
    std::string remedy;
};

/// Thrown while planning a landmark that cannot be made.
struct PlanningError : std::runtime_error {
    explicit PlanningError(Diagnostic cause)
        : std::runtime_error(cause.problem), diagnostic(std::move(cause)) {}

    Diagnostic diagnostic;
};

/// Water that must find a way out of a landmark, to lower ground within its margin.
struct Outflow {
    std::optional<glm::dvec2> source;  ///< Unset for anywhere in the landmark's lake.
    double level;
    double width;
};

/// The facts about a form that its drainage, other landmarks and the report need.
struct FormPlan {
    double margin = 0;
    /// The farthest that its own edge lies from the one that the user drew, from which the margin counts.
    double stray = 0;
    /// They cover the form and its margin: one for an area, and one for each stretch of a line.
    std::vector<Rectangle> areas;
    bool is_line = false;
    /// The ground that a line was planned on, at points along it, and then along a river's banks.
    std::vector<Spot> bed;
    /// Where it is a line: its points, at the height of the road, the water or the crest.
    Reach spline;
    std::optional<Outflow> outflow;
    std::optional<double> height;  ///< A pad's, or a lake's water's.

    /// How far beyond its own edge it may change the ground.
    [[nodiscard]] double room() const { return std::max(margin - stray, 0.0); }
};

/// It never changes, and any number of threads may use it at once.
class Form {
public:
    virtual ~Form() = default;

    /// A spot's result does not depend on the others, which should lie near each other.
    virtual void shape(std::span<Spot> spots, const Sampling& sampling) const = 0;
    /// Sets the cover of the marks, but not their numbers.
    virtual void mark(std::span<CoverMark> /*marks*/, double /*spacing*/) const {}
    /// It may be infinite beyond `reach`.
    [[nodiscard]] virtual EdgeDistance edge_distance(double reach) const = 0;

    [[nodiscard]] const FormPlan& plan() const { return plan_; }

protected:
    FormPlan plan_;
};

using SharedForm = std::shared_ptr<const Form>;

}  // namespace tafoni::terrain
