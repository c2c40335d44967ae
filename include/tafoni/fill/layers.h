// A filling as things to look at. The flat ones show a 3D filling's slice.
#pragma once

#include <tafoni/asset/drawing.h>
#include <tafoni/asset/shot.h>
#include <tafoni/asset/texture_set.h>
#include <tafoni/fill/fill.h>
#include <tafoni/fill/look.h>

#include <optional>

namespace tafoni {

/// Shapes that wrap are drawn on both sides.
Drawing fill_drawing(const Filling& filling, const FillLook& look = {}, const Context& context = {});

/// A node for each shape, in order, sharing a few meshes. It stops short of `most_vertices` drawn vertices,
/// and of shapes too small for 32-bit floats to keep apart.
Scene fill_scene(const Filling& filling, const FillLook& look = {},
                 std::optional<std::size_t> most_vertices = {}, const Context& context = {});

/// The shapes on a floor, for `render_perspective`.
Shot fill_shot(const Filling& filling, const FillLook& look = {}, const Context& context = {});

/// The same with the nearest corner of a box or sphere left out, since small shapes hide the large ones
/// within.
Shot fill_cutaway(const Filling& filling, const FillLook& look = {}, const Context& context = {});

struct FillMaps {
    TextureSet material;
    /// 1 plus the index of the shape at each pixel's centre, and 0 between shapes. It is exact up to 2^24.
    Grid<float> ids;
};

FillMaps fill_maps(const Filling& filling, const FillLook& look = {}, const Context& context = {});

}  // namespace tafoni
