#include "viewer/landmark_widgets.h"

#include "terrain/landmarks/landmark_checks.h"
#include "viewer/parameter_widgets.h"

#include <fmt/format.h>
#include <imgui.h>

namespace tafoni::viewer {
namespace {

constexpr float handle_radius = 6;
constexpr ImU32 handle_color = IM_COL32(255, 255, 255, 230);
constexpr ImU32 selected_color = IM_COL32(255, 196, 48, 255);
constexpr ImU32 handle_shadow = IM_COL32(0, 0, 0, 200);

void draw_handles(const LandmarkEditor& editor, std::span<const Landmark> landmarks,
                  double points_per_pixel) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const auto on_screen = [&](const LandmarkHandle& handle) {
        const glm::vec2 point = handle.pixel * points_per_pixel;
        return ImVec2(point.x, point.y);
    };
    const LandmarkHandle* last = nullptr;
    for (const LandmarkHandle& handle : editor.handles()) {
        const ImU32 color = handle.landmark == editor.selected() ? selected_color : handle_color;
        const ImVec2 at = on_screen(handle);
        canvas.AddCircleFilled(at, handle_radius + 1.5F, handle_shadow);
        canvas.AddCircleFilled(at, handle_radius, color);
        if (last && last->landmark == handle.landmark) {
            canvas.AddLine(on_screen(*last), at, color);
        } else if (handle.landmark < landmarks.size()) {
            const std::string label =
                fmt::format("{} {}", terrain::name_of(landmarks[handle.landmark].kind), handle.landmark);
            canvas.AddText({at.x + 2 * handle_radius + 1, at.y - handle_radius + 1}, handle_shadow,
                           label.c_str());
            canvas.AddText({at.x + 2 * handle_radius, at.y - handle_radius}, color, label.c_str());
        }
        last = &handle;
    }
}

}  // namespace

bool edit_landmarks_on_screen(LandmarkEditor& editor, const GroundOnScreen& ground, Session& session) {
    if (!session.landmarks()) return false;
    const ImGuiIO& io = ImGui::GetIO();
    // On a dense display, a pixel is smaller than Dear ImGui's unit.
    const double points_per_pixel = io.DisplaySize.y / static_cast<float>(ground.view.height);
    const bool has_mouse =
        editor.update({glm::dvec2(io.MousePos.x, io.MousePos.y) / points_per_pixel,
                       io.MouseDown[0] && !io.WantCaptureMouse, io.KeyShift, io.KeyCtrl || io.KeySuper},
                      ground, session);
    draw_handles(editor, *session.landmarks(), points_per_pixel);
    return has_mouse;
}

void landmark_widgets(LandmarkEditor& editor, Session& session) {
    if (!session.landmarks() || !ImGui::CollapsingHeader("Landmarks", ImGuiTreeNodeFlags_DefaultOpen)) return;
    for (int i = 0; i <= static_cast<int>(LandmarkKind::volcano); ++i) {
        const auto kind = static_cast<LandmarkKind>(i);
        if (i > 0) ImGui::SameLine();
        if (ImGui::Button(std::string(terrain::name_of(kind)).c_str())) editor.begin_adding(kind);
        tooltip(fmt::format("{}. Adds one where you click.", i + 1));
    }
    if (!editor.selected()) return;
    ImGui::TextDisabled("Drag a point, or with Shift all.\nCtrl+click adds one. Delete removes it.");
    ImGui::PushID("selected");
    if (const auto setting =
            parameter_widgets(session.recipe().parameters, fmt::format("landmarks.{}.", *editor.selected())))
        session.change(*setting);
    ImGui::PopID();
}

}  // namespace tafoni::viewer
