// Fractal space filling (Shier and Bourke, 2013): ever smaller shapes are placed at random in a container,
// without overlap. The result is called a filling. Construct a `FillPlan`, then pass it to `fill_space`.
// docs/fill.md describes the method.
#pragma once

#include <tafoni/asset/placements.h>
#include <tafoni/core/context.h>
#include <tafoni/fill/params.h>

#include <memory>
#include <string>

namespace tafoni {

namespace fill {
struct ResolvedPlan;
}

/// Totals over the shapes of a filling.
struct FillSummary {
    std::int64_t count = 0;
    double coverage = 0;  ///< The fraction of the container that they fill.
    /// Bounds on the shapes' sizes, in metres.
    Range sizes;
};

/// A filling's parameters with every automatic value chosen, before any shape is placed. Copies share their
/// state.
class FillPlan {
public:
    /// Throws an Error of kind `bad_value`, which suggests a working value, if the request is impossible or
    /// would not fit the memory budget.
    explicit FillPlan(const FillParams& params, const Context& context = {});

    [[nodiscard]] int dimensions() const;
    /// c and N of the size law: shape i has a length, area or volume proportional to (i + N)^-c.
    [[nodiscard]] double exponent() const;
    [[nodiscard]] double first_index() const;
    /// The totals that the parameters ask for.
    [[nodiscard]] FillSummary summary() const;
    /// Warnings about parameters that are probably not what the user meant.
    [[nodiscard]] const std::vector<std::string>& remarks() const;

    /// Internal state of the plan. Any release may change it.
    [[nodiscard]] const fill::ResolvedPlan& layout() const { return *layout_; }

private:
    std::shared_ptr<const fill::ResolvedPlan> layout_;
};

/// Why the placing of shapes stopped.
enum class FillEnd {
    complete,
    no_room,  ///< The next shape provably fits nowhere.
    gave_up,  ///< Room was sought for as long as `patience` allows.
};

struct Filling {
    FillPlan plan;
    /// The placed shapes, in decreasing order of length, area or volume. Asking for fewer shapes gives a
    /// prefix of the same list.
    Placements placements;
    /// In one dimension: the distance along the line to each segment's middle.
    std::vector<double> along;
    FillEnd end = FillEnd::complete;
    /// How many positions plain rejection sampling would have tried. 0 in one dimension.
    double trials = 0;

    /// The totals of the shapes that were placed.
    [[nodiscard]] FillSummary summary() const;
    /// Empty if complete. Otherwise what happened, and what to change.
    [[nodiscard]] std::string shortfall() const;
};

/// Places the shapes. Running out of room is no error: what was placed is kept, and `end` says why it
/// stopped.
Filling fill_space(const FillPlan& plan, const Context& context = {});

}  // namespace tafoni
