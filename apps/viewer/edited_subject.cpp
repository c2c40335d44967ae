#include "viewer/edited_subject.h"

#include <tafoni/output/inputs.h>
#include <tafoni/planet/planet.h>
#include <tafoni/terrain/terrain.h>

#include "core/parameter_tools.h"

namespace tafoni::viewer {
namespace {

/// Gives the input the value that a landmark has read from the same file, so that it counts as unchanged.
template <class AnyInput>
void reuse_reading(AnyInput Landmark::*member, Landmark& landmark, std::span<const Landmark> known) {
    AnyInput& input = landmark.*member;
    if (input.value || input.file.path.empty()) return;
    const auto same = std::ranges::find_if(known, [&](const Landmark& other) {
        return (other.*member).file.path == input.file.path &&
               same_values(Parameters((other.*member).options), Parameters(input.options));
    });
    if (same != known.end()) input = (*same).*member;
}

/// `World` is `Terrain` or `Planet`.
template <class World>
void edit_land(const World& world, std::vector<Landmark> landmarks, const Context& context,
               Subject& subject) {
    for (Landmark& landmark : landmarks) {
        reuse_reading(&Landmark::patch, landmark, world.params().landmarks);
        reuse_reading(&Landmark::path, landmark, world.params().landmarks);
    }
    Parameters loaded(world.params());
    *landmarks_in(loaded) = std::move(landmarks);
    read_inputs(
        loaded, [&](const std::string& text) { subject.remarks.push_back(text); }, context);
    auto [edited, changed, warnings] = world.with_landmarks(*landmarks_in(loaded));
    std::ranges::move(warnings, std::back_inserter(subject.remarks));

    auto& land_subject = std::get<LandSubject>(subject.content);
    Land& land = land_subject.land;
    land_subject.edited_from = std::exchange(land.surface, std::make_shared<const World>(std::move(edited)));
    land_subject.changed = std::move(changed);
    if (land.scatter) land.scatter = land.scatter->with_surface(land.surface);
}

}  // namespace

std::vector<Landmark>* landmarks_in(Parameters& parameters) {
    const bool has_them =
        std::ranges::count(parameters.schema().parameters, "landmarks", &Parameter::name) > 0;
    return has_them ? parameters.find<std::vector<Landmark>>("landmarks") : nullptr;
}

bool differs_only_in_landmarks(const Subject& subject, const Recipe& recipe) {
    if (subject.recipe.generator != recipe.generator || !std::holds_alternative<LandSubject>(subject.content))
        return false;
    Parameters before = subject.recipe.parameters;
    Parameters after = recipe.parameters;
    if (!landmarks_in(before)) return false;
    landmarks_in(before)->clear();
    landmarks_in(after)->clear();
    return same_values(before, after);
}

Subject edited_subject(const Subject& subject, const Recipe& recipe, const Context& context) {
    Subject edited = {recipe, subject.content};
    const Surface& surface = *std::get<LandSubject>(subject.content).land.surface;
    const std::vector<Landmark>& landmarks = *landmarks_in(edited.recipe.parameters);
    if (const auto* terrain = dynamic_cast<const Terrain*>(&surface)) {
        edit_land(*terrain, landmarks, context, edited);
    } else {
        edit_land(dynamic_cast<const Planet&>(surface), landmarks, context, edited);
    }
    return edited;
}

}  // namespace tafoni::viewer
