// Landing sites: the ground around one place on a planet, projected onto a plane as a `Terrain`.
#pragma once

#include <tafoni/planet/layers.h>
#include <tafoni/scatter/scatter.h>
#include <tafoni/terrain/terrain.h>

namespace tafoni {

/// The planet's ground, water and climate around `place`, which lies at X = Z = 0, with X east and Z south.
/// Heights are relative to sea level, so the terrain has no curvature. The projection is stereographic: it
/// preserves angles, and on Earth stretches lengths by 0.006% at 100 km. In the result's `params()`, only the
/// seed, method and sea level are meaningful.
Terrain landing_site(const Planet& planet, const LatLon& place,
                     std::size_t cache_bytes = Terrain::default_cache_bytes / 8);

/// Chooses a window (a rectangular grid of samples) from `requested`. Values left unset get defaults, with
/// the window centred on the site.
Window choose_site_window(const Terrain& site, const WindowParams& requested);

/// The stones that a scatter on the planet has within a rectangle of the site, in the site's coordinates.
/// Their diameters are at least `sizes.low` and under `sizes.high` metres.
std::vector<Stone> site_stones(const Scatter& scatter, const Planet& planet, const LatLon& place,
                               const Rectangle& rectangle, Range sizes, const Context& context = {});

/// Maps a window's samples to directions on the planet, for the layers that only planets have, such as
/// climate.
Projection site_projection(const Planet& planet, const LatLon& place, const Window& window);

}  // namespace tafoni
