// The pattern of the clouds, which the ray tracer and the viewer share. The viewer's clouds.glsl has the same
// formulas.
#pragma once

#include <tafoni/asset/shot.h>
#include <tafoni/asset/surface.h>

#include <span>

namespace tafoni {

inline constexpr int cloud_noise_side = 64;
/// The pattern repeats after this many metres.
inline constexpr double cloud_period = 1 << 20;

/// A cube of noise that tiles, with X changing fastest. Red is billowy, and the other channels are smooth.
/// Each has a mean of 0.5 and a standard deviation of 0.16.
std::span<const Pixel> cloud_noise();

/// How far a point lies inside a cloud, in standard deviations of the noise: negative in clear air. `point`
/// is X, the height above the datum, and Z. `octaves` is from 1 to 3.
float cloud_depth(const CloudLayer& layer, const glm::vec3& point, int octaves);

/// The share of the sun's light that the clouds let through to a point below them.
float cloud_shadow(const CloudLayer& layer, const glm::vec3& point, const glm::vec3& sun);

/// Clouds well above the ground at `point` of a surface, which leave that place in the sun. `place` is its X
/// and Z, and `sun` has Y up. With no `cover`, the climate sets it.
CloudLayer clouds_over(const Surface& surface, const glm::dvec3& point, const glm::dvec2& place,
                       const glm::dvec3& sun, std::optional<double> cover, double least_base = 0);

}  // namespace tafoni
