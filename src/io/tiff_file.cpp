#include "io/tiff_file.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdio>
#include <cstring>
#include <memory>
#include <new>
#include <streambuf>

namespace tafoni::io {
namespace {

/// Returned by a handler so that libtiff does not call its global one.
constexpr int tiff_message_handled = 1;

int store_tiff_error(TIFF* /*tiff*/, void* last_error, const char* /*module*/, const char* format,
                     va_list arguments) {
    std::array<char, 256> message{};
    std::vsnprintf(message.data(), message.size(), format, arguments);
    *static_cast<std::string*>(last_error) = message.data();
    return tiff_message_handled;
}

auto quiet_tiff_options(std::string& last_error) {
    std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                         TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), store_tiff_error, &last_error);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return tiff_message_handled; },
        nullptr);
    return options;
}

/// The functions below are libtiff's I/O callbacks, whose handle is the C++ stream.
std::ios& stream_of(thandle_t handle) {
    return *static_cast<std::ios*>(handle);
}

tmsize_t read_stream(thandle_t handle, void* bytes, tmsize_t size) {
    return stream_of(handle).rdbuf()->sgetn(static_cast<char*>(bytes), size);
}

tmsize_t write_stream(thandle_t handle, void* bytes, tmsize_t size) {
    if (stream_of(handle).rdbuf()->sputn(static_cast<const char*>(bytes), size) == size) return size;
    stream_of(handle).setstate(std::ios::badbit);
    return -1;
}

toff_t seek_stream(thandle_t handle, toff_t offset, int whence) {
    const auto from = whence == SEEK_SET ? std::ios::beg : whence == SEEK_CUR ? std::ios::cur : std::ios::end;
    const std::streamoff position =
        stream_of(handle).rdbuf()->pubseekoff(static_cast<std::streamoff>(offset), from);
    if (position < 0) stream_of(handle).setstate(std::ios::badbit);
    return position;
}

toff_t size_of_stream(thandle_t handle) {
    const toff_t position = seek_stream(handle, 0, SEEK_CUR);
    const toff_t size = seek_stream(handle, 0, SEEK_END);
    seek_stream(handle, position, SEEK_SET);
    return size;
}

}  // namespace

TiffFile::TiffFile(std::ios& stream, const char* mode)
    : tiff_(TIFFClientOpenExt(
          "", mode, &stream, read_stream, write_stream, seek_stream, [](thandle_t) { return 0; },
          size_of_stream, nullptr, nullptr, quiet_tiff_options(last_error_).get())) {}

TiffFile::~TiffFile() {
    if (tiff_) TIFFClose(tiff_);
}

// TIFFGetField is variadic, and its arguments depend on how the tag was registered: automatically by libtiff,
// or by GDAL in the same process. It yields either a count (of 32 or 16 bits) and an array, or just a C
// string.
template <class T>
std::vector<T> TiffFile::array(GeoTag tag) const {
    assert(tiff_);
    const TIFFField* field = TIFFFindField(tiff_, tag, TIFF_ANY);
    const TIFFDataType type = sizeof(T) == 1 ? TIFF_ASCII : sizeof(T) == 2 ? TIFF_SHORT : TIFF_DOUBLE;
    if (!field || TIFFFieldDataType(field) != type) return {};
    T* values = nullptr;
    const auto fetch = [&](auto count) {
        return TIFFGetField(tiff_, tag, &count, &values) ? std::vector<T>(values, values + count)
                                                         : std::vector<T>();
    };
    if (TIFFFieldPassCount(field))
        return TIFFFieldReadCount(field) == TIFF_VARIABLE2 ? fetch(std::uint32_t{}) : fetch(std::uint16_t{});
    if constexpr (std::is_same_v<T, char>) {
        if (TIFFGetField(tiff_, tag, &values)) return {values, values + std::strlen(values)};
    }
    return {};
}

template std::vector<double> TiffFile::array(GeoTag) const;
template std::vector<std::uint16_t> TiffFile::array(GeoTag) const;

std::string TiffFile::text(GeoTag tag) const {
    const std::vector<char> letters = array<char>(tag);
    return {letters.begin(), std::ranges::find(letters, '\0')};
}

}  // namespace tafoni::io
