// The map projections of a planet's rasters: equirectangular and cube map. +Y is the north pole, +Z is
// longitude 0, and +X is longitude 90 east. A `Projection`'s function fills `out` with the directions of the
// pixels from (column, row) on, each moved from its centre by a fraction of a pixel. Its `pitch` is a pixel's
// width in radians.
#include <tafoni/planet/layers.h>

#include "asset/whole_world.h"
#include "core/fail.h"
#include "core/math.h"
#include "core/vector_math.h"
#include "platform/float_mode.h"

namespace tafoni {
namespace {

constexpr int max_map_pixels = 1 << 20;

/// For each face of a cube map, the directions of growing column, of growing row, and of the face's centre.
/// The faces lie side by side in the map, in the order +X, -X, +Y, -Y, +Z, -Z.
const std::array<glm::dmat3, 6> cube_face_axes = {{{{0, 0, -1}, {0, -1, 0}, {1, 0, 0}},
                                                   {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
                                                   {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
                                                   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                                   {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},
                                                   {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}}};

}  // namespace

Projection equirectangular(int pixels) {
    const StandardFloatMode mode;
    if (pixels < 2 || pixels > max_map_pixels || pixels % 2 != 0) {
        fail(ErrorKind::bad_value,
             "A map cannot be {} pixels wide, since it is half as high. Give an even number from 2 to {}.",
             pixels, max_map_pixels);
    }
    const double pitch = 2 * math::pi / pixels;
    const auto directions = [pitch](int column, int row, const glm::dvec2& subpixel_offset,
                                    GridView<glm::dvec3> out) {
        std::vector<glm::dvec2> sin_cos_longitudes(out.width);
        for (int i = 0; i < out.width; ++i) {
            const double longitude = (column + i + 0.5 + subpixel_offset.x) * pitch - math::pi;
            sin_cos_longitudes[i] = {math::sin(longitude), math::cos(longitude)};
        }
        for (int j = 0; j < out.height; ++j) {
            const double from_pole = (row + j + 0.5 + subpixel_offset.y) * pitch;
            const double radius = math::sin(from_pole);
            const double sine_latitude = math::cos(from_pole);
            for (int i = 0; i < out.width; ++i)
                out(i, j) = {radius * sin_cos_longitudes[i].x, sine_latitude,
                             radius * sin_cos_longitudes[i].y};
        }
    };
    return {pixels, pixels / 2, whole_world(pixels), pitch, directions};
}

Projection cube_faces(int face_pixels) {
    const StandardFloatMode mode;
    if (face_pixels < 1 || face_pixels > max_map_pixels / 4) {
        fail(ErrorKind::bad_value, "A cube's faces cannot be {} pixels wide. Give from 1 to {}.", face_pixels,
             max_map_pixels / 4);
    }
    const auto directions = [face_pixels](int column, int row, const glm::dvec2& subpixel_offset,
                                          GridView<glm::dvec3> out) {
        for (int j = 0; j < out.height; ++j) {
            for (int i = 0; i < out.width; ++i) {
                const glm::dvec2 in_face =
                    glm::dvec2((column + i) % face_pixels, row + j) + 0.5 + subpixel_offset;
                out(i, j) = cube_face_axes[(column + i) / face_pixels] *
                            glm::dvec3(in_face * (2.0 / face_pixels) - 1.0, 1);
            }
        }
    };
    return {6 * face_pixels, face_pixels, {}, math::pi / 2 / face_pixels, directions};
}

}  // namespace tafoni
