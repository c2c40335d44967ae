#include "product/picture_params.h"

#include "core/describe.h"
#include "core/fail.h"

#include <cmath>

namespace tafoni {
namespace {

constexpr double farthest_camera = 1e12;
constexpr double highest_camera = 1e7;

}  // namespace

void check_pictures(const PictureParams& params) {
    validate(params);
    if (params.camera && params.camera->size() != 2 && params.camera->size() != 3)
        fail(ErrorKind::bad_value, "camera: give X,Z or X,HEIGHT,Z.");
    if (const auto height = camera_height(params); height && !(*height >= 0.1 && *height <= highest_camera))
        fail(ErrorKind::bad_value, "camera: its height is above the ground. Give from 0.1 m to 10000 km.");
    if (params.look && std::abs(params.look->y) > 89)
        fail(ErrorKind::bad_value, "look: give HEADING,PITCH with a pitch from -89 to 89 degrees.");
    if (params.sun && std::abs(params.sun->y) > 90)
        fail(ErrorKind::bad_value, "sun: give AZIMUTH,ELEVATION with an elevation from -90 to 90 degrees.");
}

const Schema& PictureParams::schema() {
    using Self = PictureParams;
    static const Schema table = {{
        describe(&Self::camera, {.name = "camera",
                                 .help = "X,Z or X,HEIGHT,Z of the camera, with its height above the ground",
                                 .unit = Unit::metres,
                                 .limits = {-farthest_camera, farthest_camera},
                                 .since = 2,
                                 .implied = "auto"}),
        describe(&Self::look, {.name = "look",
                               .help = "HEADING,PITCH of the camera, in degrees from north and from level",
                               .limits = {-360, 360},
                               .since = 2,
                               .implied = "auto"}),
        describe(&Self::sun, {.name = "sun",
                              .help = "AZIMUTH,ELEVATION of the sun, in degrees",
                              .limits = {-360, 360},
                              .since = 2,
                              .implied = "auto"}),
        describe(&Self::pixels, {.name = "picture-size",
                                 .help = "Pixels of 'perspective' and 'eye'",
                                 .limits = {16, 8192},
                                 .since = 2,
                                 .implied = "1280x720"}),
        describe(&Self::clouds, {.name = "clouds",
                                 .help = "How cloudy the sky is; by default, as the climate suggests",
                                 .limits = {0, 1},
                                 .since = 2,
                                 .implied = "auto"}),
    }};
    return table;
}

}  // namespace tafoni
