#include "terrain/landmarks/planning.h"

#include <tafoni/core/error.h>

#include "terrain/landmarks/kinds.h"
#include "terrain/landmarks/landmarks.h"

namespace tafoni::terrain {
namespace {

using Indices = std::vector<std::size_t>;

/// A line keeps its course through another landmark that moves its ground by less than this many metres.
constexpr float tolerated_change = 4;

/// The landmarks that are laid before this one, and may reach `areas`.
Indices laid_before(const LandmarkRef& ref, std::span<const Box> areas) {
    Indices earlier = ref.world.near(ref.world[ref.index].water_bounds);
    earlier.erase(std::ranges::find(earlier, ref.index), earlier.end());
    std::erase_if(earlier, [&](std::size_t other) {
        return !any_overlap({&ref.world[other].ground_bounds, 1}, areas);
    });
    return earlier;
}

/// The drainage of a peer is left out, or one would need the next across a whole field of them.
ChartedForm as_ground_for(const LandmarkRef& ref, std::size_t index) {
    const PlacedLandmark& other = ref.world[index];
    const bool is_drained = other.phase < ref.world[ref.index].phase && !other.is_blended_pad();
    return {other.chart, ref.world.form(index), is_drained ? other.drainage({ref.world, index}) : nullptr,
            other.params.kind == LandmarkKind::river};
}

BaseGround base_ground_of(const LandmarkRef& ref, const Indices& under) {
    const Landmarks& world = ref.world;
    std::vector<ChartedForm> forms;
    for (const std::size_t index : world.in_laying_order(under)) forms.push_back(as_ground_for(ref, index));
    const Chart& chart = world[ref.index].chart;
    return {world.land().source_on(chart), world.land().lattice, chart, std::move(forms)};
}

SharedForm plan_on(const LandmarkRef& ref, const Indices& under) {
    // In the order of `LandmarkKind`.
    constexpr std::array planners = {plan_pad, plan_road, plan_river, plan_lake};
    const Landmark& landmark = ref.world[ref.index].params;
    const auto kind = static_cast<std::size_t>(landmark.kind);
    const BaseGround base_ground = base_ground_of(ref, under);
    return kind < planners.size() ? planners[kind](landmark, base_ground)
                                  : plan_hill(landmark, base_ground, ref.world.land().eroder);
}

bool reaches(const LandmarkRef& ref, const Form& form, std::span<const Box> areas) {
    return any_overlap(ref.world[ref.index].boxes_of(form.plan().areas), areas);
}

/// The landmarks of earlier phases whose forms reach `areas`.
Indices underlying(const LandmarkRef& ref, std::span<const Box> areas) {
    Indices under = laid_before(ref, areas);
    std::erase_if(under, [&](std::size_t other) {
        return ref.world[other].phase == ref.world[ref.index].phase ||
               !reaches({ref.world, other}, *ref.world.form(other), areas);
    });
    return under;
}

/// Whether `other` floods, paves or moves the ground at any of the spots, which are on `chart`.
bool disturbs(const ChartedForm& other, const Chart& chart, const std::vector<Spot>& spots, float tolerance) {
    constexpr std::size_t batch = 32;
    constexpr double spacing = 4;
    std::vector<Spot> changed = spots;
    for (std::size_t first = 0; first < spots.size(); first += batch)
        shape_across_charts(other, chart,
                            std::span(changed).subspan(first, std::min(batch, spots.size() - first)),
                            {spacing, true});
    return !std::ranges::equal(spots, changed, [&](const Spot& before, const Spot& after) {
        return after.hold <= before.hold && (!after.is_wet() || before.is_wet()) &&
               std::abs(after.height - before.height) <= tolerance;
    });
}

/// The landmarks that an anchor stands on.
Indices stood_on(const LandmarkRef& ref) {
    const PlacedLandmark& own = ref.world[ref.index];
    const std::vector<Box> anchors = own.anchors();
    Indices under = underlying(ref, anchors);
    std::erase_if(under, [&](std::size_t other) {
        const PlacedLandmark& placed = ref.world[other];
        const SharedForm& form = ref.world.form(other);
        // A line only minds the skirts of others if they turn out to be in its way.
        const double reach = own.is_line() ? 0 : form->plan().margin;
        return std::ranges::none_of(anchors, [&, from_edge = form->edge_distance(reach)](const Box& anchor) {
            return from_edge(placed.chart.position(anchor.low)) <= reach;
        });
    });
    return under;
}

bool share_an_end(const PlacedLandmark& a, const PlacedLandmark& b) {
    const auto ends = [](const PlacedLandmark& line) {
        return std::array{
            Box{line.chart.point(line.params.points.front()), line.chart.point(line.params.points.front())}
                .grown(0.5),
            Box{line.chart.point(line.params.points.back()), line.chart.point(line.params.points.back())}
                .grown(0.5)};
    };
    return any_overlap(ends(a), ends(b));
}

/// The landmarks besides `under` that are in the way of a line's form.
Indices in_the_way(const LandmarkRef& ref, const Form& form, const Indices& under) {
    const PlacedLandmark& own = ref.world[ref.index];
    const std::vector<Box> areas = own.boxes_of(form.plan().areas);
    Indices others = form.plan().is_line ? laid_before(ref, areas) : Indices();
    std::erase_if(others, [&](std::size_t index) {
        const PlacedLandmark& other = ref.world[index];
        if (std::ranges::count(under, index) > 0) return true;
        // Of a line of the same kind only the draft is tried, or one would need the next along a whole
        // network.
        const bool is_peer = other.phase == own.phase;
        const SharedForm& tried = is_peer ? other.draft({ref.world, index}) : ref.world.form(index);
        if (!tried || !reaches({ref.world, index}, *tried, areas)) return true;
        std::vector<Spot> bed = form.plan().bed;
        // Roads that share an end are level there, and so agree.
        if (is_peer && own.is_road() && share_an_end(own, other)) {
            std::erase_if(bed, [&](const Spot& spot) {
                return std::min(math::distance(spot.position, own.params.points.front()),
                                math::distance(spot.position, own.params.points.back())) <
                       own.params.width + 4;
            });
        }
        return !disturbs(is_peer ? ChartedForm{other.chart, tried} : as_ground_for(ref, index), own.chart,
                         bed, tolerated_change);
    });
    return others;
}

}  // namespace

SharedForm draft_of(const LandmarkRef& ref) {
    try {
        return plan_on(ref, stood_on(ref));
    } catch (const PlanningError&) {
        return nullptr;
    }
}

PlannedForm planned_form(const LandmarkRef& ref) try {
    const PlacedLandmark& own = ref.world[ref.index];
    PlannedForm planned = {own.draft(ref), own.anchors()};
    Indices under = stood_on(ref);
    if (!planned.form) {
        // Other landmarks may open a way.
        planned.examined = {own.ground_bounds};
        under = underlying(ref, planned.examined);
        planned.form = plan_on(ref, under);
    }
    while (true) {
        std::ranges::copy(own.boxes_of(planned.form->plan().areas), std::back_inserter(planned.examined));
        const Indices more = in_the_way(ref, *planned.form, under);
        if (more.empty()) return planned;
        under.insert(under.end(), more.begin(), more.end());
        planned.form = plan_on(ref, under);
    }
} catch (const PlanningError& error) {
    throw Error(ErrorKind::bad_value, diagnostic_text(ref, error.diagnostic));
}

std::shared_ptr<const Drainage> drainage_of(const LandmarkRef& ref) try {
    constexpr int most_attempts = 3;
    const PlacedLandmark& own = ref.world[ref.index];
    const SharedForm& form = ref.world.form(ref.index);
    std::vector<Box> areas = own.boxes_of(form->plan().areas);
    std::shared_ptr<const Drainage> drainage;
    Indices under;
    // If its runnel meets other landmarks, it is traced again on their ground.
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
        Indices met = laid_before(ref, areas);
        std::erase_if(met, [&](std::size_t other) {
            return !reaches({ref.world, other}, *ref.world.form(other), areas);
        });
        if (std::exchange(under, met) == met && drainage) break;
        drainage =
            std::make_shared<const Drainage>(form, base_ground_of(ref, under), ref.world.land().drains);
        std::ranges::copy(own.boxes_of(drainage->runnel_areas()), std::back_inserter(areas));
    }
    return drainage;
} catch (const PlanningError& error) {
    throw Error(ErrorKind::bad_value, diagnostic_text(ref, error.diagnostic));
}

}  // namespace tafoni::terrain
