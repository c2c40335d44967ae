// Editing a world's landmarks: which plans carry over, and which ground changes.
#include "terrain/landmarks/landmarks.h"
#include "terrain/landmarks/placed_landmark.h"

#include <tafoni/core/error.h>

#include <numeric>

namespace tafoni::terrain {
namespace {

bool is_same_landmark(const Landmark& a, const Landmark& b) {
    const auto members = [](const Landmark& each) {
        return std::tie(each.kind, each.at, each.points, each.path.value, each.size.width, each.size.height,
                        each.angle, each.height, each.width, each.grade, each.margin, each.patch.value,
                        each.bare, each.natural);
    };
    return members(a) == members(b);
}

/// For each landmark of `after`, its index in `before` if it is there unchanged. They keep their order.
std::vector<std::optional<std::size_t>> former_indices(std::span<const Landmark> before,
                                                       std::span<const Landmark> after) {
    std::vector<std::optional<std::size_t>> former(after.size());
    std::size_t common_end = 0;
    const std::size_t shorter = std::min(before.size(), after.size());
    for (; common_end < shorter && is_same_landmark(before.rbegin()[std::ptrdiff_t(common_end)],
                                                    after.rbegin()[std::ptrdiff_t(common_end)]);
         ++common_end)
        former[after.size() - 1 - common_end] = before.size() - 1 - common_end;
    for (std::size_t i = 0; i + common_end < shorter; ++i) {
        if (is_same_landmark(before[i], after[i])) former[i] = i;
    }
    return former;
}

void append_boxes(std::vector<Box>& boxes, const std::vector<Box>& more) {
    boxes.insert(boxes.end(), more.begin(), more.end());
}

/// What a landmark was planned as in a world, or nothing if it could not be made there.
const PlannedForm* plan_if_possible(const LandmarkRef& ref) {
    try {
        return &ref.world[ref.index].planned(ref);
    } catch (const Error&) {
        return nullptr;
    }
}

/// Round the ground and water that a landmark changes, and round its draft, which its peers look at.
std::vector<Box> reach_of(const LandmarkRef& ref) try {
    const PlacedLandmark& placed = ref.world[ref.index];
    const SharedForm& form = ref.world.form(ref.index);
    std::vector<Box> boxes = placed.boxes_of(form->plan().areas);
    if (const SharedForm& draft = placed.draft(ref); draft && draft != form)
        append_boxes(boxes, placed.boxes_of(draft->plan().areas));
    if (form->plan().outflow)
        append_boxes(boxes, placed.boxes_of(ref.world.drainage(ref.index).runnel_areas()));
    return boxes;
} catch (const Error&) {
    return {ref.world[ref.index].water_bounds};  // It could not be made in that world.
}

/// Where a landmark of some phase has changed.
struct PhaseChange {
    int phase;
    std::vector<Box> boxes;
};

/// Where those of the `count` landmarks of `before` lay that no `former` index names.
std::vector<PhaseChange> removals(const Landmarks& before, std::size_t count,
                                  std::span<const std::optional<std::size_t>> former) {
    std::vector<bool> is_kept(count);
    for (const auto& index : former) {
        if (index) is_kept[*index] = true;
    }
    std::vector<PhaseChange> changes;
    for (std::size_t index = 0; index < count; ++index) {
        if (!is_kept[index]) changes.push_back({before[index].phase, reach_of({before, index})});
    }
    return changes;
}

/// The changes that a landmark might have been planned on.
std::vector<Box> changes_under(const PlacedLandmark& placed, std::span<const PhaseChange> changes) {
    std::vector<Box> under;
    for (const auto& [phase, boxes] : changes) {
        if (phase <= placed.phase && any_overlap(boxes, {&placed.water_bounds, 1}))
            append_boxes(under, boxes);
    }
    return under;
}

}  // namespace

Landmarks::Landmarks(std::vector<Landmark> landmarks, const Landmarks& before)
    : Landmarks(std::move(landmarks), before.land_) {
    const std::vector<std::optional<std::size_t>> former = former_indices(before.given_, given_);
    std::vector<PhaseChange> changes = removals(before, before.given_.size(), former);

    // Each is settled before any that may be planned on it.
    Indices all(given_.size());
    std::iota(all.begin(), all.end(), 0);
    for (const std::size_t index : in_laying_order(std::move(all))) {
        const std::vector<Box> under =
            former[index] ? changes_under(before[*former[index]], changes) : std::vector<Box>();
        const PlannedForm* old = under.empty() ? nullptr : plan_if_possible({before, *former[index]});
        if (former[index] && (under.empty() || (old && !any_overlap(old->examined, under) &&
                                                !any_overlap(reach_of({before, *former[index]}), under)))) {
            placed_[index] = before.placed_[*former[index]];
            continue;
        }
        if (old && !any_overlap(placed_[index]->anchors(), under)) {
            auto redrained = std::make_shared<PlacedLandmark>(*placed_[index]);
            redrained->draft = before[*former[index]].draft;
            placed_[index] = std::move(redrained);
        }
        const bool keeps_form = form(index) == (old ? old->form : nullptr);
        std::ranges::copy(report(index, 0).warnings, std::back_inserter(warnings_));
        std::vector<Box> boxes = reach_of({*this, index});
        if (former[index]) append_boxes(boxes, reach_of({before, *former[index]}));
        // Only its silt and its streams can differ then, and only where their ground does.
        if (keeps_form && !form(index)->plan().outflow)
            std::erase_if(boxes, [&](const Box& box) { return !any_overlap({&box, 1}, under); });
        changes.push_back({placed_[index]->phase, std::move(boxes)});
    }
    for (const PhaseChange& change : changes) append_boxes(changed_, change.boxes);
}

std::vector<SurfaceBox> Landmarks::changed() const {
    std::vector<SurfaceBox> boxes(changed_.size());
    std::ranges::transform(changed_, boxes.begin(), [](const Box& box) {
        return SurfaceBox{box.low, box.high};
    });
    return boxes;
}

}  // namespace tafoni::terrain
