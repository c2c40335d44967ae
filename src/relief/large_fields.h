// Fills and copies arrays of many millions of grid nodes on all threads, a band of rows each, since even the
// first touch of their memory is slow.
#pragma once

#include "asset/bands.h"
#include "relief/land_grid.h"

namespace tafoni::relief {

template <class T>
NodeField<T> filled(const Region& region, T value, const Context& context) {
    NodeField<T> field(region);
    for_each_band(context, region,
                  [&](const Region& band) { std::fill_n(field.view(band).data, band.size(), value); });
    return field;
}

template <class T>
NodeField<T> cloned(const NodeField<T>& field, const Context& context) {
    NodeField<T> result(field.region());
    for_each_band(context, field.region(),
                  [&](const Region& band) { copy(field.view(band), result.view(band)); });
    return result;
}

template <template <class> class Array>
LandGrid cloned(const LandArrays<Array>& land, const Context& context) {
    LandGrid result(land.region);
    for_each_band(context, land.region, [&](const Region& band) { copy_into(view_of(land, band), result); });
    return result;
}

/// Converts a terrain grid's padded working arrays to the compact ones that caches hold. Frees each array
/// once it is copied, so that the grid is never in memory twice.
CachedLand to_cached(LandGrid land, const Context& context);

}  // namespace tafoni::relief
