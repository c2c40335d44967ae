// A libtiff handle on a C++ stream, with access to GeoTIFF tags.
#pragma once

#include <tiffio.h>

#include <cstdint>
#include <ios>
#include <string>
#include <vector>

namespace tafoni::io {

/// The tags that GeoTIFF and GDAL add to TIFF.
enum GeoTag : std::uint32_t {
    pixel_scale_tag = 33550,
    tiepoint_tag = 33922,
    transformation_tag = 34264,
    key_directory_tag = 34735,
    key_doubles_tag = 34736,
    key_text_tag = 34737,
    gdal_metadata_tag = 42112,
    gdal_no_data_tag = 42113,
};

/// Owns a libtiff handle. Errors are stored rather than printed, and libtiff's global handlers are not
/// touched.
class TiffFile {
public:
    /// `mode` is that of TIFFOpen.
    TiffFile(std::ios& stream, const char* mode);
    ~TiffFile();
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    /// Null if the file could not be opened.
    [[nodiscard]] TIFF* get() const { return tiff_; }
    [[nodiscard]] const std::string& last_error() const { return last_error_; }

    // `array` and `text` return a tag's values, or an empty result if the tag is absent or of another type.
    template <class T>
    [[nodiscard]] std::vector<T> array(GeoTag tag) const;
    [[nodiscard]] std::string text(GeoTag tag) const;

private:
    std::string last_error_;
    TIFF* tiff_ = nullptr;
};

}  // namespace tafoni::io
