// The heightmap, splat map, normal map, mesh and other outputs for a window (a rectangular grid of samples)
// of terrain. Rasters are computed as they are read, and keep the terrain alive.
#pragma once

#include <tafoni/asset/ground_material.h>
#include <tafoni/asset/layer.h>
#include <tafoni/terrain/terrain.h>

#include <cstddef>

namespace tafoni {

RasterSource<float> height_raster(const Terrain& terrain, const Window& window);

/// Red is east, green is north and blue is up: glTF's convention for a texture laid on flat ground.
RasterSource<Pixel> normal_raster(const Terrain& terrain, const Window& window);

/// The height of the sea, lake or river, and NaN where it is dry.
RasterSource<float> water_raster(const Terrain& terrain, const Window& window);

/// Square metres that drain through each sample. 0 unless the method is `eroded`.
RasterSource<float> flow_raster(const Terrain& terrain, const Window& window);

/// A polyline for each stretch of river between sources, lakes and confluences, running downstream on the
/// water's surface. Its attributes are the drained `area` in square metres and the `width`, both measured at
/// its lower end. Empty unless the method is `eroded`.
LineSet river_lines(const Terrain& terrain, const Window& window, const Context& context = {});

/// The number of the landmark at each sample, from 1, or 0.
RasterSource<float> landmark_raster(const Terrain& terrain, const Window& window);

CategoryMap biome_map(const Terrain& terrain, const Window& window);

/// Red is rock, green plants, blue bare soil or sand, and alpha snow. They sum to 255.
RasterSource<Pixel> weights_raster(const Terrain& terrain, const Window& window);

/// Masks for a landscape material. docs/materials.md defines them.
enum class GroundMask { slope, curvature, occlusion, sediment, wetness, shore, streams, canopy };

/// The raster's `range` is fixed: 0 to 90 degrees for `slope`, -64 to 64 m for `shore`, and otherwise 0 to 1.
RasterSource<float> mask_raster(const Terrain& terrain, const Window& window, GroundMask mask);

/// A material's weight, in red. The weights of all nine sum to 255.
RasterSource<Pixel> material_raster(const Terrain& terrain, const Window& window, GroundMaterial material);

/// Natural colours of ground and water, with no shading.
RasterSource<Pixel> color_raster(const Terrain& terrain, const Window& window);

/// The node "ground", with one vertex a sample and a texture, and the node "water" if there is any. The
/// scene's origin is the window's north-west sample at height 0.
Scene terrain_scene(const Terrain& terrain, const Window& window, const Context& context = {});

struct GroundDetail {
    /// If set, the texture is sampled on this grid, which may be finer than the mesh. It must have the same
    /// origin.
    std::optional<Window> texture;
    /// If above 0, the ground has only the vertices that keep it within this many metres of every sample.
    /// Windows that share a side share its vertices.
    double max_error = 0;
};

Scene terrain_scene(const Terrain& terrain, const Window& window, const GroundDetail& detail,
                    const Context& context);

/// The ground and its water, coloured, for a preview from above.
ReliefMap relief_map(const Terrain& terrain, const Window& window, const Context& context = {});

/// The ground and its water, for a preview in perspective. The mesh has about a million vertices at most.
Shot terrain_shot(const Terrain& terrain, const Window& window, const Context& context = {});

/// The window with its spacing doubled until it has about `max_samples` samples at most.
Window coarsened(const Window& window, std::size_t max_samples);

}  // namespace tafoni
