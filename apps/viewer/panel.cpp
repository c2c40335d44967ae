#include "viewer/panel.h"

#include <tafoni/recipe/presets.h>

#include "output/names.h"
#include "platform/utf8.h"
#include "viewer/landmark_widgets.h"
#include "viewer/parameter_widgets.h"

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

namespace tafoni::viewer {
namespace {

/// In multiples of the font's height.
constexpr float panel_width = 25;
constexpr float widget_width = 12;

constexpr const char* keys_text =
    "W A S D  move      Q E  down, up\n"
    "Drag or arrows  look around\n"
    "Wheel  speed, or zoom   Shift  hurry\n"
    "Space  autopilot   R  start again\n"
    "G  walk, O  orbit  1 to 6  add a landmark\n"
    "Ctrl+Z  undo       Ctrl+Y  redo\n"
    "H  hide this       Ctrl+Q  quit";

void apply_panel_style() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.FrameRounding = 3;
    style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.Colors[ImGuiCol_WindowBg] = {0.07F, 0.08F, 0.1F, 0.86F};
}

/// The status is drawn over the image and not in the panel, so that the panel's rows never shift under the
/// mouse.
void show_status(const Session& session, const std::string& prompt) {
    const Notice& notice = session.notice();
    const std::string text = !prompt.empty()        ? prompt
                             : session.is_writing() ? "Writing..."
                             : session.is_making()  ? "Making..."
                                                    : notice.text;
    if (text.empty()) return;
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos(size, ImGuiCond_Always, {1, 1});
    ImGui::Begin("status", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
    const bool warns = notice.is_error && text == notice.text;
    ImGui::PushTextWrapPos(size.x / 2);
    ImGui::TextColored(warns ? ImVec4(1, 0.55F, 0.45F, 1) : ImVec4(1, 1, 1, 1), "%s", text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::End();
}

}  // namespace

std::string unused_name(std::string_view stem, std::string_view extension) {
    std::string name = fmt::format("{}{}", stem, extension);
    std::error_code ignored;
    for (int number = 2; std::filesystem::exists(path_from_utf8(name), ignored); ++number)
        name = fmt::format("{}-{}{}", stem, number, extension);
    return name;
}

Panel::Panel() {
    apply_panel_style();
}

void Panel::action_button(const char* label, std::string_view help, ViewerAction action) {
    if (ImGui::Button(label)) actions_.push_back(action);
    tooltip(help);
}

void Panel::draw_presets(Session& session) {
    if (ImGui::BeginCombo("##preset", preset_.empty() ? "Presets" : preset_.c_str())) {
        const auto offer = [&](std::string_view name, std::string_view summary) {
            const std::string label(name.empty() ? "defaults" : name);
            if (ImGui::Selectable(label.c_str(), label == preset_)) {
                preset_ = label;
                session.use_preset(name);
            }
            tooltip(summary);
        };
        offer("", "Every parameter at its default, but for the seed, the inputs and the landmarks");
        for (const Preset& preset : presets_of(*session.recipe().generator))
            offer(preset.name, preset.summary());
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    action_button("New seed", "N", ViewerAction::new_seed);
    ImGui::SameLine();
    action_button("Undo", "Ctrl+Z. Ctrl+Y redoes.", ViewerAction::undo);
}

void Panel::draw_file_controls(Session& session) {
    ImGui::InputText("##recipe", &recipe_path_);
    ImGui::SameLine();
    action_button("Save recipe", "Ctrl+S. 'tafoni make' runs it.", ViewerAction::save);
    ImGui::InputTextWithHint("##export", "a new folder", &export_path_);
    ImGui::SameLine();
    if (ImGui::Button("Export")) {
        // `attempt` shows the returned text, or any exception, as the status.
        session.attempt([&] {
            session.write(export_path_.empty() ? new_folder_for(session.recipe())
                                               : parse_output(export_path_));
            return "";
        });
    }
    tooltip("What -o takes: DIR/ for the default set, or [LAYER=]FILE");
}

void Panel::draw_view_settings(Presenter& presenter, DisplaySettings& display) {
    if (!ImGui::CollapsingHeader("View")) return;
    if (Travel* travel = presenter.travel()) {
        if (auto way = static_cast<int>(*travel); ImGui::Combo("travel", &way, "fly\0walk\0orbit\0"))
            *travel = static_cast<Travel>(way);
    }
    ImGui::Checkbox("Autopilot", &presenter.autopilot());
    ImGui::SameLine();
    action_button("Start again", "R", ViewerAction::restart);
    ImGui::SameLine();
    action_button("Screenshot", "P", ViewerAction::screenshot);
    ImGui::Checkbox("Wireframe", &display.wireframe);
    ImGui::SameLine();
    ImGui::Checkbox("Level colours", &display.level_colors);
    ImGui::SliderFloat("sun's height", &display.sun.y, -30, 90, "%.0f", ImGuiSliderFlags_AlwaysClamp);
    ImGui::SliderFloat("sun's bearing", &display.sun.x, -180, 180, "%.0f", ImGuiSliderFlags_AlwaysClamp);
    if (auto step = static_cast<int>(display.quality);
        ImGui::Combo("quality", &step, "low\0medium\0high\0ultra\0")) {
        display.quality = static_cast<cli::Quality>(step);
        display.pixel_error = render_quality(display.quality).pixel_error;
    }
    ImGui::SliderFloat("pixel error", &display.pixel_error, 0.5, 64, "%.1f",
                       ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_Logarithmic);
    tooltip("How far the ground's shape may be off. More is faster.");
    ImGui::TextDisabled("%s", keys_text);
}

std::vector<ViewerAction> Panel::draw(Session& session, Presenter& presenter, DisplaySettings& display) {
    if (const Generator* generator = session.recipe().generator;
        std::exchange(generator_, generator) != generator) {
        preset_.clear();
        recipe_path_ = unused_name(generator->name, ".toml");
    }
    const gl::DrawCounts drawn = gl::take_draw_counts();
    show_status(session, editor.prompt());
    if (!is_shown) return {};
    const ImGuiIO& io = ImGui::GetIO();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSizeConstraints({panel_width * ImGui::GetFontSize(), 0},
                                        {panel_width * ImGui::GetFontSize(), io.DisplaySize.y});
    ImGui::Begin("panel", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PushItemWidth(widget_width * ImGui::GetFontSize());
    draw_presets(session);
    draw_file_controls(session);
    landmark_widgets(editor, session);
    ImGui::InputTextWithHint("##search", "find a parameter", &search_);
    if (const auto setting = parameter_widgets(session.recipe().parameters, search_))
        session.change(*setting);
    draw_view_settings(presenter, display);
    ImGui::Separator();
    ImGui::Text("%.1f ms a frame\n%zu triangles in %zu draw calls\n%s\n%s", 1000 / io.Framerate,
                drawn.triangles, drawn.calls, presenter.position_text().c_str(),
                presenter.statistics_text().c_str());
    ImGui::PopItemWidth();
    ImGui::End();
    return std::exchange(actions_, {});
}

}  // namespace tafoni::viewer
