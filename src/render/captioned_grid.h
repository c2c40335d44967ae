// Lays pictures out as a contact sheet, each over its caption.
#pragma once

#include <tafoni/asset/image.h>

#include <span>
#include <string>

namespace tafoni::render {

struct CaptionedPicture {
    Image picture;
    std::string caption;
};

/// The longer side, in pixels, that suits each picture of a sheet of `count`.
int grid_picture_side(std::size_t count);

/// The pictures in reading order, unscaled, in cells of one size.
Image captioned_grid(std::span<const CaptionedPicture> cells);

}  // namespace tafoni::render
