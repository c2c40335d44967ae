// Fractal space filling (Shier and Bourke, 2013). docs/fill.md describes the method.
#pragma once

#include <tafoni/asset/placements.h>
#include <tafoni/core/context.h>
#include <tafoni/fill/params.h>

#include <memory>
#include <string>

namespace tafoni {

namespace fill {
struct Layout;
}

/// What a number of shapes comes to.
struct FillSummary {
    std::int64_t count = 0;
    double coverage = 0;  ///< Their share of the container.
    /// Every size lies within these, in metres.
    Range sizes;
};

/// A filling with every choice made and nothing yet placed. Copies share their state.
class FillPlan {
public:
    /// Throws an Error of kind `bad_value`, with a value that would do, for what is impossible or would not
    /// fit the memory budget.
    explicit FillPlan(const FillParams& params, const Context& context = {});

    [[nodiscard]] int dimensions() const;
    [[nodiscard]] double exponent() const;
    [[nodiscard]] double first_index() const;
    /// What was asked for.
    [[nodiscard]] FillSummary summary() const;
    /// What the user may not have meant.
    [[nodiscard]] const std::vector<std::string>& remarks() const;

    /// The library's own view of the plan, which any release may change.
    [[nodiscard]] const fill::Layout& layout() const { return *layout_; }

private:
    std::shared_ptr<const fill::Layout> layout_;
};

enum class FillEnd {
    complete,
    no_room,  ///< The next shape provably fits nowhere.
    gave_up,  ///< Room was sought for as long as `patience` allows.
};

struct Filling {
    FillPlan plan;
    /// Largest first, by length, area or volume. The first k are those of a filling that stops at k.
    Placements placements;
    /// In one dimension: how far along the line each segment's middle lies.
    std::vector<double> along;
    FillEnd end = FillEnd::complete;
    /// How many places plain rejection would have tried. 0 in one dimension.
    double trials = 0;

    /// What was reached.
    [[nodiscard]] FillSummary summary() const;
    /// Empty if complete. Otherwise what happened, and what to change.
    [[nodiscard]] std::string shortfall() const;
};

/// Places the shapes. Running out of room is no error: what was placed is kept, and `end` says why it
/// stopped.
Filling fill_space(const FillPlan& plan, const Context& context = {});

}  // namespace tafoni
