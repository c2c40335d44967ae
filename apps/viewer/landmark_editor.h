// Adds, drags and deletes landmarks with the mouse. It knows nothing of the window or of Dear ImGui.
#pragma once

#include "viewer/ground_on_screen.h"
#include "viewer/session.h"

namespace tafoni::viewer {

/// What the user grabs: a landmark's centre, or one of its points.
struct LandmarkHandle {
    std::size_t landmark = 0;
    std::optional<std::size_t> point;
    glm::dvec2 pixel = {0, 0};
};

struct Pointer {
    glm::dvec2 pixel = {0, 0};
    bool is_down = false;
    bool has_shift = false;    ///< A drag moves the whole landmark.
    bool has_control = false;  ///< A click adds a point to the selected one.
};

class LandmarkEditor {
public:
    /// Call it every frame. Returns whether it has taken the pointer, which then must not turn the camera.
    bool update(const Pointer& pointer, const GroundOnScreen& ground, Session& session);

    /// The next click on the ground puts one there. A road or a river takes two.
    void begin_adding(LandmarkKind kind) { adding_ = {kind}; }
    void cancel() {
        adding_.reset();
        selected_.reset();
    }
    void delete_selected(Session& session);

    [[nodiscard]] const std::vector<LandmarkHandle>& handles() const { return handles_; }
    [[nodiscard]] std::optional<std::size_t> selected() const { return selected_; }
    /// What the user should do next, if anything.
    [[nodiscard]] std::string prompt() const;

private:
    struct Addition {
        LandmarkKind kind;
        std::optional<glm::dvec2> first_point;
    };
    struct Drag {
        LandmarkHandle handle;
        glm::dvec2 grip;  ///< From the pointer to the handle, in pixels.
        glm::dvec2 pointer;
    };

    void find_handles(const GroundOnScreen& ground, std::span<const Landmark> landmarks);
    bool press(const Pointer& pointer, const GroundOnScreen& ground, Session& session);
    void add_at(const glm::dvec2& place, const GroundOnScreen& ground, Session& session);
    void drag(const Pointer& pointer, const GroundOnScreen& ground, Session& session);

    std::vector<LandmarkHandle> handles_;
    std::optional<std::size_t> selected_;
    std::optional<Addition> adding_;
    std::optional<Drag> drag_;
    bool was_down_ = false;
    bool has_pointer_ = false;
    int presses_ = 0;  ///< Tells one gesture from the next.
};

}  // namespace tafoni::viewer
