// nanosvg draws shapes, strokes and gradients, and silently skips or misreads the rest of SVG.
#pragma once

#include <string>
#include <string_view>

namespace tafoni::io {

/// The same drawing in the terms that nanosvg knows. Rejects one that needs others, by their name.
std::string reduced_svg(std::string_view bytes);

}  // namespace tafoni::io
