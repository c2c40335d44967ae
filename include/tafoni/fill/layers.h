// Drawings, meshes and PBR maps of a filling (shapes packed into a container). For a 3D filling, drawings and
// maps show a horizontal slice.
#pragma once

#include <tafoni/asset/drawing.h>
#include <tafoni/asset/shot.h>
#include <tafoni/asset/texture_set.h>
#include <tafoni/fill/fill.h>
#include <tafoni/fill/look.h>

#include <optional>

namespace tafoni {

/// A vector drawing. In a periodic filling, a shape that crosses an edge is drawn on both sides.
Drawing fill_drawing(const Filling& filling, const FillLook& look = {}, const Context& context = {});

/// A node for each shape, largest first, sharing a few meshes. The scene ends before it exceeds
/// `max_vertices` drawn vertices, or reaches shapes too small for 32-bit floats to keep apart.
Scene fill_scene(const Filling& filling, const FillLook& look = {},
                 std::optional<std::size_t> max_vertices = {}, const Context& context = {});

/// A scene and camera that show the shapes on a floor, for the ray tracer `render_perspective`.
Shot fill_shot(const Filling& filling, const FillLook& look = {}, const Context& context = {});

/// Like `fill_shot`, with the nearest corner of a box or sphere left out, since small shapes hide the large
/// ones within.
Shot fill_cutaway(const Filling& filling, const FillLook& look = {}, const Context& context = {});

struct FillMaps {
    TextureSet material;
    /// 1 plus the index of the shape at each pixel's centre, and 0 between shapes. It is exact up to 2^24.
    Grid<float> ids;
};

FillMaps fill_maps(const Filling& filling, const FillLook& look = {}, const Context& context = {});

}  // namespace tafoni
