// Reads and writes colours as #rrggbb.
#include <tafoni/core/color.h>

#include "core/text.h"

#include <fmt/format.h>

#include <charconv>

namespace tafoni {

std::string color_text(Color color) {
    return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

std::optional<Color> parse_color(std::string_view text) {
    text = trim(text);
    if (text.starts_with('#')) text.remove_prefix(1);
    unsigned bits = 0;
    const char* end = text.data() + text.size();
    if ((text.size() != 3 && text.size() != 6) || std::from_chars(text.data(), end, bits, 16).ptr != end)
        return std::nullopt;
    // In #rgb, multiplying by 17 repeats a hex digit: 0xa becomes 0xaa.
    const auto channel = [&](int from_right) {
        return static_cast<std::uint8_t>(text.size() == 6 ? bits >> 8 * from_right
                                                          : (bits >> 4 * from_right & 15) * 17);
    };
    return Color{channel(2), channel(1), channel(0)};
}

}  // namespace tafoni
