// A planet's maps and meshes. Rasters are computed as they are read, and keep the planet alive.
#pragma once

#include <tafoni/asset/layer.h>
#include <tafoni/planet/planet.h>

#include <functional>

namespace tafoni {

/// Where the pixels of a map lie on a planet.
struct Projection {
    int width = 0;
    int height = 0;
    Georeference place;
    /// The typical angle between neighbouring pixels, seen from the planet's centre, in radians.
    double pitch = 0;
    /// Fills `out` with the directions, from the planet's centre, of the pixels from (column, row) on. They
    /// need not be of unit length. `nudge` offsets each within the map, in pixels.
    std::function<void(int column, int row, const glm::dvec2& nudge, GridView<glm::dvec3> out)> directions;
};

/// A map `pixels` wide and half as high, with north up and longitude -180 at its left.
Projection equirectangular(int pixels);

/// The faces +X, -X, +Y, -Y, +Z and -Z in a row, each `face_pixels` square and turned as OpenGL, Vulkan and
/// Direct3D expect.
Projection cube_faces(int face_pixels);

// Numeric rasters sample each pixel's centre, at the level of detail whose vertices are about a pixel apart.
// Colours and normals are averaged over a pixel if it is larger than the cells of the planet's base (its
// coarse global grid).

RasterSource<float> height_raster(const Planet& planet, const Projection& map);

/// The height of the sea, lake or river, and NaN where it is dry.
RasterSource<float> water_raster(const Planet& planet, const Projection& map);

/// The drainage area in square metres that would give each pixel's flow at 1000 mm of rain a year. 0 unless
/// the method is `eroded`.
RasterSource<float> flow_raster(const Planet& planet, const Projection& map);

/// The year's mean on the ground or sea, in degrees Celsius.
RasterSource<float> temperature_raster(const Planet& planet, const Projection& map);

/// Millimetres a year.
RasterSource<float> rainfall_raster(const Planet& planet, const Projection& map);

/// 0 is the sea, and 1 to 5 are Köppen's main classes A to E.
CategoryMap koppen_map(const Planet& planet, const Projection& map);

CategoryMap biome_map(const Planet& planet, const Projection& map);

/// Red is rock, green plants, blue bare soil or sand, and alpha snow. They sum to 255.
RasterSource<Pixel> weights_raster(const Planet& planet, const Projection& map);

/// Natural colours of ground and water, with no shading.
RasterSource<Pixel> color_raster(const Planet& planet, const Projection& map);

/// Normals of the ground, or of the water on it. Red is east, green north and blue up. Slopes are multiplied
/// by `bump`, which by default makes up for what pixels of this size smooth away.
RasterSource<Pixel> normal_raster(const Planet& planet, const Projection& map,
                                  std::optional<double> bump = {});

/// The ground and its water, coloured, for a preview as a map.
ReliefMap relief_map(const Planet& planet, const Projection& map, const Context& context = {});

/// One closed mesh of the ground and the water on it, about the planet's centre.
Mesh globe_mesh(const Planet& planet, const GlobeParams& globe, const Context& context = {});

/// The globe's mesh with its textures. The normal map holds all the slopes, so the mesh has a sphere's
/// normals.
Scene globe_scene(const Planet& planet, const GlobeParams& globe, const Context& context = {});

/// Two opposite sides of the planet, each half of `globe.pixels` square.
GlobeView globe_view(const Planet& planet, const GlobeParams& globe, const Context& context = {});

}  // namespace tafoni
