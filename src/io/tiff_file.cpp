#include "io/tiff_file.h"

#include <array>
#include <cstdio>
#include <memory>
#include <new>

namespace tafoni::io {
namespace {

constexpr int handled = 1;

int keep_error(TIFF* /*tiff*/, void* last_error, const char* /*module*/, const char* format,
               va_list arguments) {
    std::array<char, 256> message{};
    std::vsnprintf(message.data(), message.size(), format, arguments);
    *static_cast<std::string*>(last_error) = message.data();
    return handled;
}

auto quiet_options(std::string& last_error) {
    std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                         TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_error, &last_error);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return handled; }, nullptr);
    return options;
}

tmsize_t write_stream(thandle_t handle, void* bytes, tmsize_t size) {
    return static_cast<std::ostream*>(handle)->write(static_cast<const char*>(bytes), size) ? size : -1;
}

toff_t seek_stream(thandle_t handle, toff_t offset, int whence) {
    const auto from = whence == SEEK_SET ? std::ios::beg : whence == SEEK_CUR ? std::ios::cur : std::ios::end;
    return static_cast<std::ostream*>(handle)->seekp(static_cast<std::streamoff>(offset), from).tellp();
}

/// How a tag is fetched depends on who declared it: libtiff on meeting it, or GDAL in the same process.
template <class T>
std::span<const T> array_field(TIFF* tiff, std::uint32_t tag, TIFFDataType type) {
    const TIFFField* field = TIFFFindField(tiff, tag, TIFF_ANY);
    if (!field || TIFFFieldDataType(field) != type) return {};
    T* values = nullptr;
    const auto fetch = [&](auto count) {
        return TIFFGetField(tiff, tag, &count, &values) ? std::span<const T>(values, count)
                                                        : std::span<const T>();
    };
    if (TIFFFieldPassCount(field)) {
        return TIFFFieldReadCount(field) == TIFF_VARIABLE2 ? fetch(std::uint32_t{}) : fetch(std::uint16_t{});
    }
    if constexpr (std::is_same_v<T, char>) {
        if (TIFFGetField(tiff, tag, &values)) return std::string_view(values);
    }
    return {};
}

}  // namespace

// "m" turns off memory mapping, under which a file that shrinks would crash the process.
TiffFile::TiffFile(const std::filesystem::path& path)
    : tiff_(TIFFOpenExt(path.string().c_str(), "rm", quiet_options(last_error_).get())) {}

TiffFile::TiffFile(std::ostream& stream, bool big_tiff)
    : tiff_(TIFFClientOpenExt(
          "", big_tiff ? "wl8" : "wl", &stream, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; },
          write_stream, seek_stream, [](thandle_t) { return 0; },
          [](thandle_t handle) { return seek_stream(handle, 0, SEEK_END); }, nullptr, nullptr,
          quiet_options(last_error_).get())) {}

TiffFile::~TiffFile() {
    if (tiff_) TIFFClose(tiff_);
}

std::span<const double> TiffFile::doubles(std::uint32_t tag) const {
    return array_field<double>(tiff_, tag, TIFF_DOUBLE);
}

std::span<const std::uint16_t> TiffFile::shorts(std::uint32_t tag) const {
    return array_field<std::uint16_t>(tiff_, tag, TIFF_SHORT);
}

std::string_view TiffFile::text(std::uint32_t tag) const {
    const std::span<const char> letters = array_field<char>(tiff_, tag, TIFF_ASCII);
    const std::string_view terminated(letters.data(), letters.size());
    return terminated.substr(0, terminated.find('\0'));
}

}  // namespace tafoni::io
