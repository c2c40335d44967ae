#include <tafoni/core/random.h>
#include <tafoni/render/perspective.h>

#include "core/fail.h"
#include "core/work.h"
#include "render/daylight.h"
#include "render/optics.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vector_relational.hpp>

#include <cmath>

namespace tafoni {
namespace {

constexpr int most_samples = 6;
/// A pixel is calm if its samples differ by less than this share of their light, as on open ground and sky.
constexpr float calm_spread = 0.04F;
/// After so many calm pixels in a row, the next may stop early. Alone, one in half shade is often calm by
/// chance.
constexpr int calm_run = 4;
constexpr int least_samples = 3;
constexpr int most_pixels = 16384;
constexpr int rows_per_report = 64;
/// The steps of Roberts's R2 sequence, whose points spread evenly over a square however many are taken.
constexpr glm::vec2 even_step = {0.7548777F, 0.5698403F};

Camera camera_seeing(const glm::vec3& low, const glm::vec3& high) {
    if (low.x > high.x) return {};
    const Camera usual;
    const float distance = glm::distance(low, high) / 2 / std::sin(glm::radians(usual.field_of_view) / 2);
    const glm::vec3 centre = (low + high) / 2.0F;
    return {centre + distance * glm::normalize(glm::vec3(0.45F, 0.55F, 1)), centre};
}

class Lens {
public:
    Lens(const Camera& camera, Extent<int> pixels)
        : eye_(camera.eye), centre_(glm::vec2(pixels.width, pixels.height) / 2.0F) {
        if (camera.eye == camera.target || !(camera.field_of_view > 0 && camera.field_of_view < 180)) {
            fail(ErrorKind::bad_value,
                 "A camera needs a target apart from its eye, and a field of view under 180 degrees.");
        }
        ahead_ = glm::normalize(camera.target - camera.eye);
        // Looking straight down, north is up.
        const glm::vec3 up = std::abs(ahead_.y) < 0.9999F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -1);
        right_ = glm::normalize(glm::cross(ahead_, up)) *
                 (std::tan(glm::radians(camera.field_of_view) / 2) / centre_.y);
        down_ = glm::cross(ahead_, right_);
    }

    [[nodiscard]] render::Ray ray(const glm::vec2& pixel) const {
        return {eye_,
                glm::normalize(ahead_ + (pixel.x - centre_.x) * right_ + (pixel.y - centre_.y) * down_)};
    }

private:
    glm::vec3 eye_;
    glm::vec2 centre_;
    glm::vec3 ahead_;
    /// One pixel each.
    glm::vec3 right_;
    glm::vec3 down_;
};

struct Exposure {
    glm::vec3 light;
    bool is_calm;
};

/// It stops at `enough` samples if those are calm.
Exposure expose(const render::Daylight& daylight, const Lens& lens, int column, int row, int enough) {
    static const Random random(0);
    const glm::vec2 start = {random.uniform(2 * column, row), random.uniform(2 * column + 1, row)};
    glm::vec3 sum(0);
    glm::vec3 darkest(INFINITY);
    glm::vec3 brightest(0);
    const auto is_calm = [&] {
        return glm::all(glm::lessThanEqual(brightest - darkest, calm_spread * brightest));
    };
    int samples = 0;
    while (samples < most_samples && !(samples == enough && is_calm())) {
        const glm::vec2 step = even_step * static_cast<float>(samples++);
        const glm::vec3 light = daylight.radiance(lens.ray(glm::vec2(column, row) + glm::fract(step + 0.5F)),
                                                  glm::fract(start + step));
        sum += light;
        darkest = glm::min(darkest, light);
        brightest = glm::max(brightest, light);
    }
    return {sum / static_cast<float>(samples), is_calm()};
}

void render_row(const render::Daylight& daylight, const Lens& lens, int row, std::span<Pixel> pixels) {
    int calm = 0;
    for (int column = 0; column < std::ssize(pixels); ++column) {
        const Exposure exposure =
            expose(daylight, lens, column, row, calm < calm_run ? most_samples : least_samples);
        calm = exposure.is_calm ? calm + 1 : 0;
        pixels[column] = render::develop(exposure.light);
    }
}

}  // namespace

Image render_perspective(const Shot& shot, const Context& context) {
    const auto [width, height] = shot.pixels;
    if (std::min(width, height) < 1 || std::max(width, height) > most_pixels) {
        fail(ErrorKind::bad_value, "A picture cannot have {} x {} pixels. Give it from 1 to {} a side.",
             width, height, most_pixels);
    }
    const render::Tracer tracer(shot.scene, context);
    const Camera camera = shot.camera.value_or(camera_seeing(tracer.low(), tracer.high()));
    const Lens lens(camera, shot.pixels);
    const render::Daylight daylight(tracer, camera.target - camera.eye, shot);

    Image picture(width, height);
    parallel_stage(context, "rendering", height, rows_per_report, [&](std::size_t index) {
        const auto row = static_cast<int>(index);
        render_row(daylight, lens, row, picture.row(row));
    });
    return picture;
}

}  // namespace tafoni
