#include "viewer/landmark_editor.h"

#include <fmt/format.h>
#include <glm/geometric.hpp>

namespace tafoni::viewer {
namespace {

/// Only the handles nearest to the camera are shown.
constexpr std::size_t most_handles = 128;
constexpr double grab_pixels = 12;

bool is_line(LandmarkKind kind) {
    return kind == LandmarkKind::road || kind == LandmarkKind::river;
}

}  // namespace

void LandmarkEditor::find_handles(const GroundOnScreen& ground, std::span<const Landmark> landmarks) {
    // The distance from the camera, the landmark and the point. `pixel` holds the place at first.
    std::vector<std::pair<double, LandmarkHandle>> all;
    const auto add = [&](const LandmarkHandle& handle) {
        all.emplace_back(glm::distance(ground.point_at(handle.pixel), ground.view.eye), handle);
    };
    for (std::size_t i = 0; i < landmarks.size(); ++i) {
        const Landmark& landmark = landmarks[i];
        if (landmark.points.empty() && landmark.path.file.path.empty()) add({i, std::nullopt, landmark.at});
        for (std::size_t point = 0; point < landmark.points.size(); ++point)
            add({i, point, landmark.points[point]});
    }
    if (all.size() > most_handles) {
        std::ranges::nth_element(all, all.begin() + most_handles, {},
                                 [](const auto& each) { return each.first; });
        all.resize(most_handles);
        std::ranges::sort(
            all, {}, [](const auto& each) { return std::pair(each.second.landmark, each.second.point); });
    }
    handles_.clear();
    for (const auto& [distance, handle] : all) {
        if (const auto pixel = ground.pixel_of(handle.pixel))
            handles_.push_back({handle.landmark, handle.point, *pixel});
    }
}

bool LandmarkEditor::update(const Pointer& pointer, const GroundOnScreen& ground, Session& session) {
    const std::vector<Landmark>* landmarks = session.landmarks();
    if (!landmarks) return false;
    // An undo or a reloaded file may have taken it away.
    if (selected_ >= landmarks->size()) selected_.reset();
    if (drag_ && (!selected_ || drag_->handle.point >= (*landmarks)[*selected_].points.size())) drag_.reset();
    find_handles(ground, *landmarks);
    if (!std::exchange(was_down_, pointer.is_down) && pointer.is_down) {
        ++presses_;
        has_pointer_ = press(pointer, ground, session);
    } else if (pointer.is_down && drag_) {
        drag(pointer, ground, session);
    }
    if (!pointer.is_down) drag_.reset();
    return pointer.is_down && has_pointer_;
}

bool LandmarkEditor::press(const Pointer& pointer, const GroundOnScreen& ground, Session& session) {
    const std::optional<glm::dvec2> place = ground.place_under(pointer.pixel);
    if (adding_ && place) {
        add_at(*place, ground, session);
        return true;
    }
    if (pointer.has_control && selected_ && place) {
        std::vector<Landmark> landmarks = *session.landmarks();
        Landmark& landmark = landmarks[*selected_];
        if (landmark.points.empty() && landmark.kind == LandmarkKind::raise)
            landmark.points = {std::exchange(landmark.at, {0, 0})};
        if (landmark.points.empty()) return true;
        landmark.points.push_back(*place);
        session.change_landmarks(std::move(landmarks), "");
        return true;
    }
    const auto distance_of = [&](const LandmarkHandle& handle) {
        return glm::distance(handle.pixel, pointer.pixel);
    };
    const auto nearest = std::ranges::min_element(handles_, {}, distance_of);
    if (nearest == handles_.end() || distance_of(*nearest) > grab_pixels) return false;
    selected_ = nearest->landmark;
    drag_ = {*nearest, nearest->pixel - pointer.pixel, pointer.pixel};
    return true;
}

void LandmarkEditor::add_at(const glm::dvec2& place, const GroundOnScreen& ground, Session& session) {
    Addition& addition = adding_.value();
    if (is_line(addition.kind) && (!addition.first_point || addition.first_point == place)) {
        addition.first_point = place;
        return;
    }
    Landmark landmark = {.kind = addition.kind};
    if (addition.first_point) {
        landmark.points = {*addition.first_point, place};
    } else {
        landmark.at = place;
        landmark.size = {ground.size_for(addition.kind, place)};
    }
    std::vector<Landmark> landmarks = *session.landmarks();
    selected_ = landmarks.size();
    landmarks.push_back(std::move(landmark));
    session.change_landmarks(std::move(landmarks), "");
    adding_.reset();
}

void LandmarkEditor::drag(const Pointer& pointer, const GroundOnScreen& ground, Session& session) {
    auto& [handle, grip, last_pixel] = drag_.value();
    // The ground moves under a pointer that stays still, and must not move the landmark in turn.
    if (std::exchange(last_pixel, pointer.pixel) == pointer.pixel) return;
    const std::optional<glm::dvec2> place = ground.place_under(pointer.pixel + grip);
    if (!place) return;
    std::vector<Landmark> landmarks = *session.landmarks();
    Landmark& landmark = landmarks[handle.landmark];
    glm::dvec2& held = handle.point ? landmark.points[*handle.point] : landmark.at;
    if (const glm::dvec2 shift = *place - held; pointer.has_shift) {
        for (glm::dvec2& point : landmark.points) point = rounded_place(point + shift, ground.datum);
    }
    held = *place;
    session.change_landmarks(std::move(landmarks), fmt::format("drag {}", presses_));
}

void LandmarkEditor::delete_selected(Session& session) {
    if (!selected_ || !session.landmarks() || *selected_ >= session.landmarks()->size()) return;
    std::vector<Landmark> landmarks = *session.landmarks();
    landmarks.erase(landmarks.begin() + static_cast<std::ptrdiff_t>(*std::exchange(selected_, std::nullopt)));
    session.change_landmarks(std::move(landmarks), "");
}

std::string LandmarkEditor::prompt() const {
    if (!adding_) return "";
    if (!is_line(adding_->kind)) return "Click where it goes. Esc cancels.";
    return adding_->first_point ? "Click where it ends. Esc cancels." : "Click where it starts. Esc cancels.";
}

}  // namespace tafoni::viewer
