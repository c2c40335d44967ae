// Single-stroke lettering for labels, which needs no font file.
#pragma once

#include "render/strokes.h"

#include <string_view>
#include <vector>

namespace tafoni::render {

/// One line of text. It has the printable ASCII characters and the degree sign, and shows any other as '?'.
class Lettering {
public:
    /// `text` is UTF-8. `height` is that of a digit, in pixels between the middles of its strokes.
    Lettering(std::string_view text, int height);

    [[nodiscard]] int width() const { return width_; }

    /// Its strokes, with the top left corner of the first character at `corner`.
    [[nodiscard]] std::vector<Stroke> at(const glm::ivec2& corner) const;

private:
    std::vector<Stroke> strokes_;
    int width_ = 0;
};

}  // namespace tafoni::render
