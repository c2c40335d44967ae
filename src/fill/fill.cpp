// The public entry points of fractal space filling: planning a filling, placing its shapes, and explaining an
// early stop. Shape i's length, area or volume is proportional to (i + N)^-c, where c is called the exponent
// and N the first index. Each shape goes to a random free position, so a filling can run out of room.
#include <tafoni/fill/fill.h>

#include "core/work.h"
#include "fill/darts/place.h"
#include "fill/segments.h"
#include "fill/size_choice.h"
#include "platform/float_mode.h"

#include <fmt/format.h>

#include <cassert>

namespace tafoni {
namespace {

/// A filling that stops before early_halt_span * (default N) shapes is taken to have started with shapes that
/// were too large.
constexpr double early_halt_span = 20;
/// When even the default exponent left too little room, the advised one is 1 + (c - 1) * this fraction.
constexpr double advised_excess_fraction = 0.7;

/// Suggests flags that would leave more room, for a filling that stopped after `placed` shapes.
std::string shortfall_advice(const fill::ResolvedPlan& resolved, std::size_t placed) {
    const fill::SizeLaw& law = resolved.law;
    const double safe_exponent = fill::default_exponent(resolved);
    const double first_index = fill::default_first_index(resolved, law.exponent());
    const bool early = static_cast<double>(placed) < early_halt_span * first_index;
    // Either the exponent is workable and only the first shapes were too large, or the exponent must fall.
    if (early && law.first_index() < first_index && law.exponent() <= fill::max_feasible_exponent(resolved))
        return "Start smaller, with " + first_size_flags(resolved, law.exponent(), first_index);
    const double exponent =
        law.exponent() > safe_exponent ? safe_exponent : 1 + (law.exponent() - 1) * advised_excess_fraction;
    return fmt::format(
        "Try {} {}", exponent_flag(resolved, exponent),
        first_size_flags(resolved, exponent,
                         std::max(law.first_index(), fill::default_first_index(resolved, exponent))));
}

}  // namespace

FillPlan::FillPlan(const FillParams& params, const Context& context) {
    const StandardFloatMode mode;
    layout_ = std::make_shared<const fill::ResolvedPlan>(fill::resolve_plan(params, context));
}

int FillPlan::dimensions() const {
    return layout_->dimensions;
}

double FillPlan::exponent() const {
    return layout_->law.exponent();
}

double FillPlan::first_index() const {
    return layout_->law.first_index();
}

FillSummary FillPlan::summary() const {
    const StandardFloatMode mode;
    return layout_->summary(layout_->count);
}

const std::vector<std::string>& FillPlan::remarks() const {
    return layout_->remarks;
}

FillSummary Filling::summary() const {
    const StandardFloatMode mode;
    return plan.layout().summary(placements.size());
}

std::string Filling::shortfall() const {
    if (end == FillEnd::complete) return "";
    const StandardFloatMode mode;
    const bool proved = end == FillEnd::no_room;
    return fmt::format(
        "{} after {} of {} shapes: {}. What was placed is kept.\n{}{}.",
        proved ? "Ran out of room" : "Gave up seeking room", placements.size(), plan.layout().count,
        proved ? "the next fits nowhere" : "if there is any, it is too rare to find",
        shortfall_advice(plan.layout(), placements.size()), proved ? "" : ", or a higher --patience");
}

Filling fill_space(const FillPlan& plan, const Context& context) {
    const StandardFloatMode mode;
    const fill::ResolvedPlan& resolved = plan.layout();
    Filling filling = {plan};
    for (const fill::Prototype& prototype : resolved.prototypes)
        filling.placements.prototype_names.push_back(prototype.name);
    (resolved.dimensions == 1 ? fill::place_segments : fill::place_by_darts)(filling, context);
    assert(filling.placements.size() <= resolved.count);
    report_progress(context, "placing", 1);
    return filling;
}

}  // namespace tafoni
