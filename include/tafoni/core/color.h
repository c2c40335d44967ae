// sRGB colours and their text form.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tafoni {

/// An opaque sRGB colour, written #rrggbb.
struct Color {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    friend bool operator==(const Color&, const Color&) = default;
};

std::string color_text(Color color);

/// Reads #rrggbb or #rgb. The '#' may be left out, since shells take it for a comment.
std::optional<Color> parse_color(std::string_view text);

}  // namespace tafoni
