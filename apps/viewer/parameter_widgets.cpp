#include "viewer/parameter_widgets.h"

#include "core/text.h"

#include <imgui.h>
#include <imgui_stdlib.h>
#include <glm/vec3.hpp>

#include <cmath>

namespace tafoni::viewer {
namespace {

/// A widget's result: the new value if the user changed it in this frame.
using EditedValue = std::optional<Value>;

/// A slider from `low` to `high` is logarithmic if
///   high / low > max_linear_ratio, when low > 0, or
///   high - low > max_linear_span, otherwise.
constexpr double max_linear_ratio = 50;
constexpr double max_linear_span = 500;
/// A number with a limit beyond this gets a text box instead of a slider.
constexpr double max_slider_limit = 1e9;

bool suits_a_slider(const Entry& entry) {
    const Range limits = entry.parameter->limits;
    return !entry.parameter->type->optional && limits.low >= -max_slider_limit &&
           limits.high <= max_slider_limit;
}

EditedValue slider(const char* label, const Entry& entry) {
    const auto [low, high] = entry.parameter->limits;
    const bool is_integer = entry.parameter->type->whole;
    double number =
        is_integer ? static_cast<double>(std::get<std::int64_t>(entry.value)) : std::get<double>(entry.value);
    const bool is_logarithmic = low > 0 ? high > max_linear_ratio * low : high - low > max_linear_span;
    const bool is_length = entry.parameter->unit == Unit::metres;
    const std::string format =
        std::string(is_integer || std::abs(number) >= 100 ? "%.0f" : "%.3f") + (is_length ? " m" : "");
    if (!ImGui::SliderScalar(
            label, ImGuiDataType_Double, &number, &low, &high, format.c_str(),
            ImGuiSliderFlags_AlwaysClamp | (is_logarithmic ? ImGuiSliderFlags_Logarithmic : 0)))
        return {};
    return is_integer ? Value(static_cast<std::int64_t>(std::llround(number))) : Value(number);
}

EditedValue checkbox(const char* label, const Entry& entry) {
    bool is_on = std::get<bool>(entry.value);
    return ImGui::Checkbox(label, &is_on) ? EditedValue(is_on) : EditedValue();
}

EditedValue combo_box(const char* label, const Entry& entry) {
    const std::string current = to_text(*entry.parameter, entry.value);
    if (!ImGui::BeginCombo(label, current.c_str())) return {};
    std::vector<std::string> choices(entry.parameter->choices.begin(), entry.parameter->choices.end());
    if (entry.parameter->type->optional) choices.emplace_back("auto");
    EditedValue change;
    for (const std::string& choice : choices) {
        if (ImGui::Selectable(choice.c_str(), choice == current)) change = choice;
    }
    ImGui::EndCombo();
    return change;
}

EditedValue color_picker(const char* label, const Entry& entry) {
    const Color color = parse_color(std::get<std::string>(entry.value)).value_or(Color{});
    glm::vec3 rgb = glm::vec3(color.red, color.green, color.blue) / 255.0F;
    if (!ImGui::ColorEdit3(label, &rgb.r, ImGuiColorEditFlags_DisplayHex)) return {};
    const glm::vec<3, std::uint8_t> codes(rgb * 255.0F + 0.5F);
    return color_text({codes.r, codes.g, codes.b});
}

/// Accepts the same text as the parameter's flag, when Enter is pressed.
EditedValue text_box(const char* label, const Entry& entry) {
    std::string text = to_text(*entry.parameter, entry.value);
    constexpr ImGuiInputTextFlags flags =
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll;
    return ImGui::InputText(label, &text, flags) ? EditedValue(text) : EditedValue();
}

EditedValue widget_for(const Entry& entry) {
    const char* label = entry.path.c_str();
    const bool is_optional = entry.parameter->type->optional;
    switch (entry.parameter->type->kind) {
        case Kind::flag:
            return is_optional ? text_box(label, entry) : checkbox(label, entry);
        case Kind::integer:
        case Kind::real:
            return suits_a_slider(entry) ? slider(label, entry) : text_box(label, entry);
        case Kind::choice:
            return combo_box(label, entry);
        case Kind::color:
            return is_optional ? text_box(label, entry) : color_picker(label, entry);
        case Kind::group:
        case Kind::list:
            ImGui::TextDisabled("%s", label);
            return {};
        default:
            return text_box(label, entry);
    }
}

}  // namespace

void tooltip(std::string_view help) {
    if (!ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(28 * ImGui::GetFontSize());
    ImGui::TextUnformatted(help.data(), help.data() + help.size());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

std::optional<Setting> parameter_widgets(const Parameters& parameters, std::string_view search) {
    const std::string wanted = lower_case(trim(search));
    std::optional<Setting> setting;
    std::optional<std::string_view> section;
    bool is_open = true;
    for (const Entry& entry : parameters.entries()) {
        const Parameter& parameter = *entry.parameter;
        // Start a collapsing header at the first top-level parameter of each section. Only the first header
        // starts open. Search results have no headers.
        if (wanted.empty() && entry.path == parameter.name && parameter.section != section) {
            const std::string heading(parameter.section.empty() ? "Parameters" : parameter.section);
            is_open = ImGui::CollapsingHeader(heading.c_str(), section ? 0 : ImGuiTreeNodeFlags_DefaultOpen);
            section = parameter.section;
        }
        // A landmark's parameters show once it is selected, or sought.
        if (wanted.empty() && entry.path.starts_with("landmarks")) continue;
        if (!is_open || entry.path.find(wanted) == std::string::npos) continue;
        if (const EditedValue change = widget_for(entry)) setting = {entry.path, *change};
        tooltip(parameter.help);
    }
    return setting;
}

}  // namespace tafoni::viewer
