// Builds views: the C API's structs, which point into the library's C++ results. Samples and vertices are
// moved or shared, never copied. A `tafoni_data` owns both the results, in its `ViewStore`, and their views.
#pragma once

#include <tafoni/asset/ground_material.h>
#include <tafoni/asset/heightfield.h>
#include <tafoni/asset/image.h>
#include <tafoni/asset/lines.h>
#include <tafoni/asset/model.h>
#include <tafoni/asset/placements.h>
#include <tafoni/asset/table.h>
#include <tafoni/core/value_type.h>

#include "capi/data.h"

namespace tafoni::capi {

/// A view of a raster, with its channel type and count derived from `T`. `name` and `grid` must outlive it.
template <class T>
tafoni_grid grid_view(const char* name, const Grid<T>& grid, const Georeference& place = {}) {
    constexpr bool of_bytes =
        std::is_same_v<T, Pixel> || std::is_same_v<T, std::uint8_t> || std::is_same_v<T, MaterialWeights>;
    constexpr bool of_doubles = std::is_same_v<T, glm::dvec3>;
    constexpr int channel_bytes = of_bytes ? 1 : of_doubles ? 8 : 4;
    return {name,
            of_bytes     ? TAFONI_UINT8
            : of_doubles ? TAFONI_FLOAT64
                         : TAFONI_FLOAT32,
            grid.width(),
            grid.height(),
            static_cast<int>(sizeof(T)) / channel_bytes,
            grid.data(),
            {place.origin.x, place.origin.y},
            place.spacing,
            place.in_degrees};
}

template <class T>
void add_grid(tafoni_data& data, std::string_view name, Grid<T> grid, const Georeference& place = {}) {
    data.grids.push_back(grid_view(data.store.text(name), data.store.keep(std::move(grid)), place));
}

void add_columns(tafoni_data& data, Table table);

/// `text` is the value as a user would type it.
const tafoni_value* value_view(ViewStore& store, const Value& value, std::string_view text);

/// Adds a named value. `item` is 0 if it describes the whole result, or else numbers an object in it from 1.
void add_fact(tafoni_data& data, std::string_view name, const Value& value, std::size_t item = 0);
/// The fact "collider": X, Y and Z of the corners of a light hull round the mesh, or none if it has no
/// triangles.
void add_collider_fact(tafoni_data& data, const Mesh& mesh, std::size_t item = 0);

/// Each of these wraps a result in a new handle. A model becomes a scene with a node for each LOD.
tafoni_data data_of(Scene scene);
tafoni_data data_of(const Model& model);
tafoni_data data_of(Placements placements);
tafoni_data data_of(Table table);
tafoni_data data_of(LineSet lines);

}  // namespace tafoni::capi
