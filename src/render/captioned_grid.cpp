#include "render/captioned_grid.h"

#include "render/lettering.h"

#include <glm/common.hpp>

#include <cassert>

namespace tafoni::render {
namespace {

/// In pixels: the width that a row's pictures share, and the limits on each one's longer side.
constexpr int grid_row_pixels = 1920;
constexpr int least_picture_side = 240;
constexpr int greatest_picture_side = 640;

constexpr int grid_gutter = 8;
constexpr int caption_digit_height = 12;
constexpr int caption_band_height = 32;
constexpr glm::ivec2 caption_inset = {2, 9};
constexpr Pixel grid_background = {24, 26, 30, 255};
constexpr Pen caption_pen = {.width = 1.7, .color = {232, 234, 238, 255}};

/// The grid is square, or wider than it is high.
int grid_columns(std::size_t count) {
    std::size_t rows = 1;
    while ((rows + 1) * (rows + 1) <= count) ++rows;
    return static_cast<int>((count + rows - 1) / rows);
}

/// The size that holds any of the pictures, and is as wide as any caption.
glm::ivec2 grid_cell_size(std::span<const CaptionedPicture> cells) {
    glm::ivec2 size(0);
    for (const auto& [picture, caption] : cells) {
        const int caption_width = Lettering(caption, caption_digit_height).width() + 2 * caption_inset.x;
        size = glm::max(size, glm::ivec2(std::max(picture.width(), caption_width), picture.height()));
    }
    return size;
}

}  // namespace

int grid_picture_side(std::size_t count) {
    return std::clamp(grid_row_pixels / grid_columns(count), least_picture_side, greatest_picture_side);
}

Image captioned_grid(std::span<const CaptionedPicture> cells) {
    assert(!cells.empty());
    const auto count = static_cast<int>(cells.size());
    const int columns = grid_columns(cells.size());
    const int rows = (count + columns - 1) / columns;
    const glm::ivec2 size = grid_cell_size(cells);
    const glm::ivec2 stride = size + glm::ivec2(grid_gutter, caption_band_height);
    Image sheet(grid_gutter + columns * stride.x, grid_gutter + rows * stride.y, grid_background);
    for (int i = 0; i < count; ++i) {
        const auto& [picture, caption] = cells[i];
        // A smaller picture sits on its caption.
        const glm::ivec2 foot =
            grid_gutter + glm::ivec2(i % columns, i / columns) * stride + glm::ivec2(0, size.y);
        copy(picture.view(),
             sheet.view().part(foot.x, foot.y - picture.height(), picture.width(), picture.height()));
        draw_strokes(sheet, Lettering(caption, caption_digit_height).at(foot + caption_inset), caption_pen);
    }
    return sheet;
}

}  // namespace tafoni::render
