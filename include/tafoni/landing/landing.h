// A place on a planet as flat terrain, for a game that lands there.
#pragma once

#include <tafoni/planet/layers.h>
#include <tafoni/scatter/scatter.h>
#include <tafoni/terrain/terrain.h>

namespace tafoni {

/// The planet's own ground, water and climate, with `place` at X = Z = 0, X east and Z south. Heights count
/// from the sea, so the planet's curve is left out. The projection is stereographic: shapes are true, and
/// lengths grow by 0.006% at 100 km on Earth. Of its `params()`, only the seed, method and sea level mean
/// anything.
Terrain landing_site(const Planet& planet, const LatLon& place,
                     std::size_t cache_bytes = Terrain::default_cache_bytes / 8);

/// Fills in what `wish` leaves out, as `Terrain::choose_window` does, but centred on the site.
Window choose_site_window(const Terrain& site, const WindowParams& wish);

/// The stones that a scatter on the planet has within a rectangle of the site, in the site's coordinates.
/// `sizes` is as in `Scatter`.
std::vector<Stone> site_stones(const Scatter& scatter, const Planet& planet, const LatLon& place,
                               const Rectangle& rectangle, Range sizes, const Context& context = {});

/// Where a window's samples lie on the planet, for the layers that only planets have.
Projection site_projection(const Planet& planet, const LatLon& place, const Window& window);

}  // namespace tafoni
