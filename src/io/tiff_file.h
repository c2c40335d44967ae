#pragma once

#include <tiffio.h>

#include <cstdint>
#include <filesystem>
#include <ostream>
#include <span>
#include <string>
#include <string_view>

namespace tafoni::io {

/// A libtiff handle that keeps its complaints instead of printing them, and touches none of libtiff's
/// globals.
class TiffFile {
public:
    /// For reading.
    explicit TiffFile(const std::filesystem::path& path);
    /// For writing, little-endian.
    TiffFile(std::ostream& stream, bool big_tiff);
    ~TiffFile();
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    /// Null if the file could not be opened.
    [[nodiscard]] TIFF* get() const { return tiff_; }
    [[nodiscard]] const std::string& last_error() const { return last_error_; }

    /// A standard tag of one value, or its default, or 0.
    template <class T>
    [[nodiscard]] T field(std::uint32_t tag) const {
        T value = 0;
        TIFFGetFieldDefaulted(tiff_, tag, &value);
        return value;
    }

    // Tags that libtiff does not know. They are empty if absent or of another type.
    [[nodiscard]] std::span<const double> doubles(std::uint32_t tag) const;
    [[nodiscard]] std::span<const std::uint16_t> shorts(std::uint32_t tag) const;
    [[nodiscard]] std::string_view text(std::uint32_t tag) const;

private:
    std::string last_error_;
    TIFF* tiff_ = nullptr;
};

}  // namespace tafoni::io
