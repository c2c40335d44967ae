#include <tafoni/fill/fill.h>

#include "core/float_mode.h"
#include "core/work.h"
#include "fill/choices.h"
#include "fill/darts/place.h"
#include "fill/segments.h"

#include <fmt/core.h>

namespace tafoni {
namespace {

/// A filling that stops within this many times the usual first index began with shapes that were too large.
constexpr double early_span = 20;
/// The share of c - 1 that is advised where even the usual exponent was too tight.
constexpr double slackening = 0.7;

/// What would leave more room.
std::string advice(const fill::Layout& layout, std::size_t placed) {
    const fill::SizeLaw& law = layout.law;
    const double usual = fill::usual_exponent(layout);
    const double first_index = fill::usual_first_index(layout, law.exponent());
    const bool early = static_cast<double>(placed) < early_span * first_index;
    if (early && law.first_index() < first_index && law.exponent() <= fill::halting_exponent(layout))
        return "Start smaller, with " + start_flags(layout, law.exponent(), first_index);
    const double exponent = law.exponent() > usual ? usual : 1 + (law.exponent() - 1) * slackening;
    return fmt::format("Try {} {}", steepness_flag(layout, exponent),
                       start_flags(layout, exponent,
                                   std::max(law.first_index(), fill::usual_first_index(layout, exponent))));
}

}  // namespace

FillPlan::FillPlan(const FillParams& params, const Context& context) {
    const StandardFloatMode mode;
    layout_ = std::make_shared<const fill::Layout>(fill::make_layout(params, context));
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
    return fmt::format("{} after {} of {} shapes: {}. What was placed is kept.\n{}{}.",
                       proved ? "Ran out of room" : "Gave up seeking room", placements.size(),
                       plan.layout().count,
                       proved ? "the next fits nowhere" : "if there is any, it is too rare to find",
                       advice(plan.layout(), placements.size()), proved ? "" : ", or a higher --patience");
}

Filling fill_space(const FillPlan& plan, const Context& context) {
    const StandardFloatMode mode;
    const fill::Layout& layout = plan.layout();
    Filling filling = {plan};
    for (const fill::Prototype& prototype : layout.prototypes)
        filling.placements.prototype_names.push_back(prototype.name);
    (layout.dimensions == 1 ? fill::place_segments : fill::place_by_darts)(filling, context);
    report_progress(context, "placing", 1);
    return filling;
}

}  // namespace tafoni
