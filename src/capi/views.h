// The library's results as C sees them. Samples and vertices are moved or shared, never copied.
#pragma once

#include <tafoni/asset/heightfield.h>
#include <tafoni/asset/image.h>
#include <tafoni/asset/lines.h>
#include <tafoni/asset/model.h>
#include <tafoni/asset/placements.h>
#include <tafoni/asset/table.h>
#include <tafoni/core/value_type.h>

#include "capi/data.h"

namespace tafoni::capi {

/// `name` must be a literal, or be kept.
template <class T>
tafoni_grid grid_view(const char* name, const Grid<T>& grid, const Georeference& place = {}) {
    constexpr bool of_bytes = std::is_same_v<T, Pixel> || std::is_same_v<T, std::uint8_t>;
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

/// `text` is how the value would be typed.
const tafoni_value* value_view(Store& store, const Value& value, std::string_view text);

void add_fact(tafoni_data& data, std::string_view name, const Value& value, std::size_t item = 0);

tafoni_data data_of(Scene scene);
tafoni_data data_of(const Model& model);
tafoni_data data_of(Placements placements);
tafoni_data data_of(Table table);
tafoni_data data_of(LineSet lines);

}  // namespace tafoni::capi
