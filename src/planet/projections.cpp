#include <tafoni/planet/layers.h>

#include "asset/whole_world.h"
#include "core/fail.h"
#include "core/float_mode.h"
#include "core/math.h"

#include <glm/mat3x3.hpp>

namespace tafoni {
namespace {

constexpr int most_pixels = 1 << 20;

/// The directions of growing column, growing row, and the middle, for each face.
const std::array<glm::dmat3, 6> cube = {{{{0, 0, -1}, {0, -1, 0}, {1, 0, 0}},
                                         {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
                                         {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
                                         {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                         {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},
                                         {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}}};

}  // namespace

Projection equirectangular(int pixels) {
    const StandardFloatMode mode;
    if (pixels < 2 || pixels > most_pixels || pixels % 2 != 0) {
        fail(ErrorKind::bad_value,
             "A map cannot be {} pixels wide, since it is half as high. Give an even number from 2 to {}.",
             pixels, most_pixels);
    }
    const double pitch = 2 * math::pi / pixels;
    const auto directions = [pitch](int column, int row, const glm::dvec2& nudge, GridView<glm::dvec3> out) {
        std::vector<glm::dvec2> meridians(out.width);
        for (int i = 0; i < out.width; ++i) {
            const double longitude = (column + i + 0.5 + nudge.x) * pitch - math::pi;
            meridians[i] = {math::sin(longitude), math::cos(longitude)};
        }
        for (int j = 0; j < out.height; ++j) {
            const double from_pole = (row + j + 0.5 + nudge.y) * pitch;
            const double radius = math::sin(from_pole);
            const double northing = math::cos(from_pole);
            for (int i = 0; i < out.width; ++i)
                out(i, j) = {radius * meridians[i].x, northing, radius * meridians[i].y};
        }
    };
    return {pixels, pixels / 2, whole_world(pixels), pitch, directions};
}

Projection cube_faces(int face_pixels) {
    const StandardFloatMode mode;
    if (face_pixels < 1 || face_pixels > most_pixels / 4) {
        fail(ErrorKind::bad_value, "A cube's faces cannot be {} pixels wide. Give from 1 to {}.", face_pixels,
             most_pixels / 4);
    }
    const auto directions = [face_pixels](int column, int row, const glm::dvec2& nudge,
                                          GridView<glm::dvec3> out) {
        for (int j = 0; j < out.height; ++j) {
            for (int i = 0; i < out.width; ++i) {
                const glm::dvec2 place = glm::dvec2((column + i) % face_pixels, row + j) + 0.5 + nudge;
                out(i, j) =
                    cube[(column + i) / face_pixels] * glm::dvec3(place * (2.0 / face_pixels) - 1.0, 1);
            }
        }
    };
    return {6 * face_pixels, face_pixels, {}, math::pi / 2 / face_pixels, directions};
}

}  // namespace tafoni
