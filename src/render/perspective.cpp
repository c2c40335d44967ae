// Ray-traces a `Shot` (a scene, a camera and an image size) as a preview, with a pinhole camera and adaptive
// sampling of each pixel. X is east, Y up and Z south.
#include <tafoni/core/random.h>
#include <tafoni/render/perspective.h>

#include "core/fail.h"
#include "core/work.h"
#include "render/daylight.h"
#include "render/shading.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vector_relational.hpp>

#include <cassert>
#include <cmath>

namespace tafoni {
namespace {

constexpr int max_pixel_samples = 6;
/// A pixel has converged if its samples differ by less than this fraction of their radiance, as on open
/// ground and sky.
constexpr float converged_spread = 0.04F;
/// After this many converged pixels in a row, the next may stop at `min_pixel_samples`. One converged pixel
/// is not enough, since a pixel in half shade often converges by chance.
constexpr int converged_pixels_needed = 4;
constexpr int min_pixel_samples = 3;
constexpr int max_picture_side = 16384;
constexpr int band_rows = 8;
constexpr int bands_per_report = 8;
/// The steps of Roberts's R2 low-discrepancy sequence, whose points spread evenly over a square however many
/// are taken.
constexpr glm::vec2 r2_step = {0.7548777F, 0.5698403F};

/// A camera that frames the box from `low` to `high`.
Camera framing_camera(const glm::vec3& low, const glm::vec3& high) {
    // An empty scene has an inverted box.
    if (low.x > high.x) return {};
    const Camera defaults;
    const float distance = glm::distance(low, high) / 2 / std::sin(glm::radians(defaults.field_of_view) / 2);
    const glm::vec3 centre = (low + high) / 2.0F;
    return {centre + distance * glm::normalize(glm::vec3(0.45F, 0.55F, 1)), centre};
}

class PinholeCamera {
public:
    PinholeCamera(const Camera& camera, Extent<int> pixels)
        : eye_(camera.eye), centre_(glm::vec2(pixels.width, pixels.height) / 2.0F) {
        if (camera.eye == camera.target || !(camera.field_of_view > 0 && camera.field_of_view < 180)) {
            fail(ErrorKind::bad_value,
                 "A camera needs a target apart from its eye, and a field of view under 180 degrees.");
        }
        forward_ = glm::normalize(camera.target - camera.eye);
        // Looking straight down, north is up.
        const glm::vec3 up = std::abs(forward_.y) < 0.9999F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -1);
        right_ = glm::normalize(glm::cross(forward_, up)) *
                 (std::tan(glm::radians(camera.field_of_view) / 2) / centre_.y);
        down_ = glm::cross(forward_, right_);
    }

    [[nodiscard]] render::Ray ray(const glm::vec2& pixel) const {
        return {eye_,
                glm::normalize(forward_ + (pixel.x - centre_.x) * right_ + (pixel.y - centre_.y) * down_)};
    }

private:
    glm::vec3 eye_;
    glm::vec2 centre_;
    glm::vec3 forward_;
    /// The steps across the image plane for one pixel.
    glm::vec3 right_;
    glm::vec3 down_;
};

struct PixelEstimate {
    glm::vec3 radiance;
    bool has_converged;
};

/// Takes up to `max_pixel_samples` samples, but stops after `early_samples` if those have converged.
PixelEstimate sample_pixel(const render::DaylightIntegrator& daylight, const PinholeCamera& pinhole,
                           int column, int row, int early_samples) {
    assert(early_samples >= 1 && early_samples <= max_pixel_samples);
    static const Random random(0);
    // The same R2 sequence gives both the position within the pixel and the lighting sample. The lighting
    // sample is offset by this random amount per pixel (a Cranley-Patterson rotation).
    const glm::vec2 start = {random.uniform(2 * column, row), random.uniform(2 * column + 1, row)};
    glm::vec3 sum(0);
    glm::vec3 darkest(INFINITY);
    glm::vec3 brightest(0);
    const auto has_converged = [&] {
        return glm::all(glm::lessThanEqual(brightest - darkest, converged_spread * brightest));
    };
    int samples = 0;
    while (samples < max_pixel_samples && !(samples == early_samples && has_converged())) {
        const glm::vec2 step = r2_step * static_cast<float>(samples++);
        const glm::vec3 radiance = daylight.radiance(
            pinhole.ray(glm::vec2(column, row) + glm::fract(step + 0.5F)), glm::fract(start + step));
        sum += radiance;
        darkest = glm::min(darkest, radiance);
        brightest = glm::max(brightest, radiance);
    }
    return {sum / static_cast<float>(samples), has_converged()};
}

constexpr float middle_grey = 0.2F;

float luminance_of(const glm::vec3& radiance) {
    return glm::dot(radiance, glm::vec3(0.21F, 0.72F, 0.07F));
}

/// How radiance is developed into a picture.
struct Film {
    float exposure = 1;
    float contrast = 0;  ///< Added to the exponent of the luminance, about middle grey.

    [[nodiscard]] Pixel develop(glm::vec3 radiance) const {
        radiance *= exposure;
        if (contrast != 0) radiance *= std::pow(luminance_of(radiance) / middle_grey + 1e-4F, contrast);
        return render::tone_map(radiance);
    }
};

/// An eye adapts to a dark wood or to snow, though not wholly. The meter reads the mean logarithm of
/// the luminance on a coarse grid.
float metered_exposure(const render::DaylightIntegrator& daylight, const PinholeCamera& pinhole,
                       Extent<int> pixels, Sky sky) {
    constexpr int side = 32;
    constexpr float adaptation = 0.6F;
    constexpr float least_exposure = 0.53F;  // Snow should still look white.
    constexpr float brightest_sunlit = 0.62F;
    float sum = 0;
    std::vector<float> readings;
    for (int i = 0; i < side * side; ++i) {
        const glm::vec2 at = (glm::vec2(glm::ivec2(i % side, i / side)) + 0.5F) / float{side};
        const float luminance =
            luminance_of(daylight.radiance(pinhole.ray(at * glm::vec2(pixels.width, pixels.height)),
                                           glm::fract(r2_step * static_cast<float>(i))));
        // The black sky of space would mislead the meter.
        if (sky == Sky::space && luminance < 0.01F) continue;
        sum += std::log(luminance + 0.004F);
        readings.push_back(luminance);
    }
    if (readings.empty()) return 1;
    const float mean = std::exp(sum / static_cast<float>(readings.size()));
    // Deep shade beside sunlit ground must not bleach that ground.
    const auto bright = readings.begin() + std::ssize(readings) * 7 / 8;
    std::ranges::nth_element(readings, bright);
    return std::clamp(std::pow(middle_grey / mean, adaptation), least_exposure,
                      std::max(brightest_sunlit / (*bright + 0.004F), 0.9F));
}

/// Renders a band of rows column by column, so that neighbouring rays find their triangles and texels cached.
void render_band(const render::DaylightIntegrator& daylight, const PinholeCamera& pinhole, const Film& film,
                 int top, Image& picture) {
    // For each row, how many of the last pixels have converged.
    std::array<int, band_rows> converged_pixels{};
    for (int column = 0; column < picture.width(); ++column) {
        for (int row = top; row < std::min(top + band_rows, picture.height()); ++row) {
            int& converged = converged_pixels[row - top];
            const PixelEstimate estimate =
                sample_pixel(daylight, pinhole, column, row,
                             converged < converged_pixels_needed ? max_pixel_samples : min_pixel_samples);
            converged = estimate.has_converged ? converged + 1 : 0;
            picture(column, row) = film.develop(estimate.radiance);
        }
    }
}

}  // namespace

Image render_perspective(const Shot& shot, const Context& context) {
    const auto [width, height] = shot.pixels;
    if (std::min(width, height) < 1 || std::max(width, height) > max_picture_side) {
        fail(ErrorKind::bad_value, "A picture cannot have {} x {} pixels. Give it from 1 to {} a side.",
             width, height, max_picture_side);
    }
    // The sky would show through a leak in a landscape. In a rock, only its own far side would.
    const render::RayTracer tracer(shot.scene, context, /*is_watertight=*/static_cast<bool>(shot.landscape));
    const Camera camera = shot.camera.value_or(framing_camera(tracer.low(), tracer.high()));
    const PinholeCamera pinhole(camera, shot.pixels);
    render::DaylightIntegrator daylight(tracer, camera.target - camera.eye, shot, context);

    const Film film =
        shot.landscape ? Film{metered_exposure(daylight, pinhole, shot.pixels, shot.sky), 0.12F} : Film{};
    // An exposure for snow or sand would leave the clouds grey.
    daylight.sky_gain = std::max(std::pow(film.exposure, -0.8F), 1.0F);

    Image picture(width, height);
    const int bands = (height + band_rows - 1) / band_rows;
    parallel_stage(context, "rendering", bands,
                   std::max(bands_per_report, 2 * context.executor->concurrency()), [&](std::size_t band) {
                       render_band(daylight, pinhole, film, static_cast<int>(band) * band_rows, picture);
                   });
    return picture;
}

}  // namespace tafoni
