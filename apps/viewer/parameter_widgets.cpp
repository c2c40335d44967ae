#include "viewer/parameter_widgets.h"

#include "core/text.h"

#include <imgui.h>
#include <imgui_stdlib.h>
#include <glm/vec3.hpp>

#include <cmath>

namespace tafoni::viewer {
namespace {

using Change = std::optional<Value>;

/// Past these, a slider is logarithmic, or would be of no use.
constexpr double widest_linear_ratio = 50;
constexpr double widest_linear_span = 500;
constexpr double widest_slider = 1e9;

bool suits_a_slider(const Entry& entry) {
    const Range limits = entry.parameter->limits;
    return !entry.parameter->type->optional && limits.low >= -widest_slider && limits.high <= widest_slider;
}

Change slider(const char* label, const Entry& entry) {
    const auto [low, high] = entry.parameter->limits;
    const bool is_whole = entry.parameter->type->whole;
    double number =
        is_whole ? static_cast<double>(std::get<std::int64_t>(entry.value)) : std::get<double>(entry.value);
    const bool is_wide = low > 0 ? high > widest_linear_ratio * low : high - low > widest_linear_span;
    const bool is_length = entry.parameter->unit == Unit::metres;
    const std::string format =
        std::string(is_whole || std::abs(number) >= 100 ? "%.0f" : "%.3f") + (is_length ? " m" : "");
    if (!ImGui::SliderScalar(label, ImGuiDataType_Double, &number, &low, &high, format.c_str(),
                             ImGuiSliderFlags_AlwaysClamp | (is_wide ? ImGuiSliderFlags_Logarithmic : 0)))
        return {};
    return is_whole ? Value(static_cast<std::int64_t>(std::llround(number))) : Value(number);
}

Change checkbox(const char* label, const Entry& entry) {
    bool is_on = std::get<bool>(entry.value);
    return ImGui::Checkbox(label, &is_on) ? Change(is_on) : Change();
}

Change menu(const char* label, const Entry& entry) {
    const std::string current = to_text(*entry.parameter, entry.value);
    if (!ImGui::BeginCombo(label, current.c_str())) return {};
    std::vector<std::string> choices(entry.parameter->choices.begin(), entry.parameter->choices.end());
    if (entry.parameter->type->optional) choices.emplace_back("auto");
    Change change;
    for (const std::string& choice : choices) {
        if (ImGui::Selectable(choice.c_str(), choice == current)) change = choice;
    }
    ImGui::EndCombo();
    return change;
}

Change swatch(const char* label, const Entry& entry) {
    const Color color = parse_color(std::get<std::string>(entry.value)).value_or(Color{});
    glm::vec3 shares = glm::vec3(color.red, color.green, color.blue) / 255.0F;
    if (!ImGui::ColorEdit3(label, &shares.r, ImGuiColorEditFlags_DisplayHex)) return {};
    const glm::vec<3, std::uint8_t> codes(shares * 255.0F + 0.5F);
    return color_text({codes.r, codes.g, codes.b});
}

/// It takes whatever the flag would, on Enter.
Change text_box(const char* label, const Entry& entry) {
    std::string text = to_text(*entry.parameter, entry.value);
    constexpr ImGuiInputTextFlags flags =
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll;
    return ImGui::InputText(label, &text, flags) ? Change(text) : Change();
}

Change widget(const Entry& entry) {
    const char* label = entry.path.c_str();
    const bool is_optional = entry.parameter->type->optional;
    switch (entry.parameter->type->kind) {
        case Kind::flag:
            return is_optional ? text_box(label, entry) : checkbox(label, entry);
        case Kind::integer:
        case Kind::real:
            return suits_a_slider(entry) ? slider(label, entry) : text_box(label, entry);
        case Kind::choice:
            return menu(label, entry);
        case Kind::color:
            return is_optional ? text_box(label, entry) : swatch(label, entry);
        case Kind::group:
        case Kind::list:
            ImGui::TextDisabled("%s", label);
            return {};
        default:
            return text_box(label, entry);
    }
}

}  // namespace

void explain(std::string_view help) {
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
        if (wanted.empty() && entry.path == parameter.name && parameter.section != section) {
            const std::string heading(parameter.section.empty() ? "Parameters" : parameter.section);
            is_open = ImGui::CollapsingHeader(heading.c_str(), section ? 0 : ImGuiTreeNodeFlags_DefaultOpen);
            section = parameter.section;
        }
        if (!is_open || entry.path.find(wanted) == std::string::npos) continue;
        if (const Change change = widget(entry)) setting = {entry.path, *change};
        explain(parameter.help);
    }
    return setting;
}

}  // namespace tafoni::viewer
