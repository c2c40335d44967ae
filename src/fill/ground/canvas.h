// The depth-buffered image that a ground finish is painted into. It wraps at its edges, and all lengths,
// heights included, are in pixels.
#pragma once

#include <tafoni/asset/grid.h>

#include "core/vector_math.h"
#include "core/work.h"

#include <algorithm>

namespace tafoni::fill::ground {

struct Texel {
    glm::vec3 color;  ///< Linear.
    float height;
    float roughness;
    float id;  ///< 1 plus the index of the shape that put this here, or 0.
};

using Canvas = Grid<Texel>;

inline float saturate(float value) {
    return std::min(std::max(value, 0.0F), 1.0F);
}

inline int floor_to_int(float value) {
    const int truncated = static_cast<int>(value);
    return truncated - (value < static_cast<float>(truncated) ? 1 : 0);
}

/// `index` modulo `count`, from 0 to `count` - 1.
inline int wrap(int index, int count) {
    return index >= 0 && index < count ? index : (index % count + count) % count;
}

template <class T>
glm::ivec2 size_of(const Grid<T>& grid) {
    return {grid.width(), grid.height()};
}

/// The sample of a tiling grid at any column and row.
template <class AnyGrid>
auto& wrapped(AnyGrid& grid, int column, int row) {
    return grid(wrap(column, grid.width()), wrap(row, grid.height()));
}

inline float height_at(const Canvas& canvas, const glm::vec2& point) {
    return wrapped(canvas, floor_to_int(point.x), floor_to_int(point.y)).height;
}

/// `direction` turned by a right angle.
inline glm::vec2 perpendicular(const glm::vec2& direction) {
    return {-direction.y, direction.x};
}

/// Whether a surface at `height` would be wholly under `texel`, so that it need not be shaded.
inline bool is_hidden(const Texel& texel, float height) {
    return height < texel.height - 0.25F;
}

/// Lays `top` over the fraction `coverage` of a texel, if it is higher. The depth test is soft, which
/// anti-aliases the line where two surfaces cross.
inline void deposit(Texel& texel, const Texel& top, float coverage) {
    const float weight = coverage * saturate(2 * (top.height - texel.height) + 0.5F);
    texel.color += (top.color - texel.color) * weight;
    texel.height += std::max(top.height - texel.height, 0.0F) * coverage;
    texel.roughness += (top.roughness - texel.roughness) * weight;
    if (weight > 0.5F) texel.id = top.id;
}

/// Calls `visit(column, row)` for every pixel of an image, with rows in parallel.
template <class Visit>
void for_each_pixel(const glm::ivec2& size, const Context& context, const Visit& visit) {
    parallel_for(context, size.y, [&](std::size_t row) {
        for (int column = 0; column < size.x; ++column) visit(column, static_cast<int>(row));
    });
}

/// Calls `visit(texel, step, offset)` for each texel within `reach` of `centre` along each axis. `step`
/// counts whole texels from the one that holds `centre`, and `offset` runs from `centre` to the texel's
/// middle.
template <class Visit>
void for_each_texel_near(Canvas& canvas, const glm::vec2& centre, const glm::vec2& reach,
                         const Visit& visit) {
    const glm::ivec2 middle = {floor_to_int(centre.x), floor_to_int(centre.y)};
    const glm::ivec2 first = {floor_to_int(centre.x - reach.x), floor_to_int(centre.y - reach.y)};
    const glm::ivec2 last = {floor_to_int(centre.x + reach.x), floor_to_int(centre.y + reach.y)};
    for (int row = first.y; row <= last.y; ++row) {
        Texel* texels = &canvas(0, wrap(row, canvas.height()));
        for (int column = first.x; column <= last.x; ++column) {
            const glm::ivec2 pixel = {column, row};
            visit(texels[wrap(column, canvas.width())], pixel - middle, glm::vec2(pixel) + 0.5F - centre);
        }
    }
}

}  // namespace tafoni::fill::ground
