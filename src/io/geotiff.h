// The numbers that OGC GeoTIFF 1.1, GDAL and the EPSG registry give to what the reader and the writer use.
#pragma once

#include <cstdint>

namespace tafoni::io::geotiff {

enum Tag : std::uint32_t {
    pixel_scale_tag = 33550,
    tiepoint_tag = 33922,
    transformation_tag = 34264,
    key_directory_tag = 34735,
    key_doubles_tag = 34736,
    key_text_tag = 34737,
    gdal_metadata_tag = 42112,
    gdal_no_data_tag = 42113,
};

enum Key : std::uint16_t {
    model_type_key = 1024,
    raster_type_key = 1025,
    geographic_system_key = 2048,
    projected_system_key = 3072,
    linear_unit_key = 3076,
    first_vertical_key = 4096,
    vertical_unit_key = 4099,
};

enum Code : std::uint16_t {
    geographic_model = 2,
    pixel_is_point = 2,
    web_mercator = 3857,
    wgs84 = 4326,
    metre = 9001,
    foot = 9002,
    survey_foot = 9003,
    kilometre = 9036,
    user_defined = 32767,
};

}  // namespace tafoni::io::geotiff
