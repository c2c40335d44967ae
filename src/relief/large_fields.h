// Makes fields and land of many millions of nodes, on all threads. Merely touching their memory takes a
// while.
#pragma once

#include "asset/bands.h"
#include "relief/land.h"

namespace tafoni::relief {

template <class T>
Field<T> filled(const Region& region, T value, const Context& context) {
    Field<T> field(region);
    for_each_band(context, region,
                  [&](const Region& band) { std::fill_n(field.view(band).data, band.size(), value); });
    return field;
}

template <class T>
Field<T> cloned(const Field<T>& field, const Context& context) {
    Field<T> twin(field.region());
    for_each_band(context, field.region(),
                  [&](const Region& band) { copy(field.view(band), twin.view(band)); });
    return twin;
}

template <template <class> class Array>
Land cloned(const LandOf<Array>& land, const Context& context) {
    Land twin(land.region);
    for_each_band(context, land.region, [&](const Region& band) { copy_into(view_of(land, band), twin); });
    return twin;
}

/// Frees each field once it is copied, so that the land is never held twice.
KeptLand kept(Land land, const Context& context);

}  // namespace tafoni::relief
