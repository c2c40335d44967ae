#include "capi/data.h"

using tafoni::capi::element_or_null;

void tafoni_data_free(tafoni_data* data) {
    delete data;
}

const char* tafoni_data_kind(const tafoni_data* data) {
    return data ? data->kind : nullptr;
}

const tafoni_grid* tafoni_data_grid(const tafoni_data* data, size_t index) {
    return data ? element_or_null(data->grids, index) : nullptr;
}

const tafoni_node* tafoni_data_node(const tafoni_data* data, size_t index) {
    return data ? element_or_null(data->nodes, index) : nullptr;
}

const double* tafoni_data_origin(const tafoni_data* data) {
    return data ? &data->origin.x : nullptr;
}

const tafoni_placements* tafoni_data_placements(const tafoni_data* data) {
    return data ? data->placements : nullptr;
}

const tafoni_column* tafoni_data_column(const tafoni_data* data, size_t index) {
    return data ? element_or_null(data->columns, index) : nullptr;
}

const tafoni_line* tafoni_data_line(const tafoni_data* data, size_t index) {
    return data ? element_or_null(data->lines, index) : nullptr;
}

const tafoni_fact* tafoni_data_fact(const tafoni_data* data, size_t index) {
    return data ? element_or_null(data->facts, index) : nullptr;
}

const tafoni_parameter* tafoni_data_parameter(const tafoni_data* data, size_t index) {
    return data ? element_or_null(data->parameters, index) : nullptr;
}

const char* tafoni_data_text(const tafoni_data* data) {
    return data ? data->text : nullptr;
}
