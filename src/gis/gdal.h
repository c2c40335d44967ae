// Loads GDAL (the geospatial I/O library) on first use, and confines it to local files. GDAL is not linked,
// since it and its hundred dependencies take longer to load than many runs of Tafoni last.
#pragma once

#include <cpl_conv.h>
#include <cpl_string.h>
#include <gdal.h>
#include <ogr_srs_api.h>

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <type_traits>

/// Looks up a function of GDAL's C API, as in GDAL(GDALClose)(dataset). Use it only within a `GdalSession`.
#define GDAL(name)                                                                                   \
    ([] {                                                                                            \
        static const auto function = reinterpret_cast<decltype(&::name)>(gis::find_function(#name)); \
        return function;                                                                             \
    }())

namespace tafoni::gis {

/// The address of a GDAL function, loading the library on the first call. Throws an Error of kind `bad_input`
/// if GDAL is not installed.
void* find_function(const char* name);

/// A smart pointer for a GDAL handle such as GDALDatasetH. Construct it with the function that frees the
/// handle.
template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// A scope within which GDAL serves only this thread, prints nothing, stays off the network, and ignores
/// environment settings that would change what it reads. The host program may share the same GDAL, so the
/// destructor restores every setting. Nested sessions must end in the reverse order of their start.
class GdalSession {
public:
    GdalSession();
    ~GdalSession();
    GdalSession(const GdalSession&) = delete;
    GdalSession& operator=(const GdalSession&) = delete;

private:
    std::scoped_lock<std::recursive_mutex> lock_;
    /// The settings from before this session, which the destructor restores.
    Owned<char**> outer_options_;
    int outer_proj_network_;
};

/// Whether any GDAL warning since the start of the newest session contains `words`.
bool has_warned(std::string_view words);

/// GDAL's latest error message, cut to one short line.
std::string last_error();

/// Converts a string from GDAL, where null means empty.
inline std::string text_of(const char* text) {
    return text ? text : "";
}

/// A path in GDAL's in-memory file system. The destructor deletes the file.
class MemoryFile {
public:
    explicit MemoryFile(const std::string& name) : path_("/vsimem/tafoni/" + name) {}
    // NOLINTNEXTLINE(bugprone-exception-escape): GDAL has loaded by now.
    ~MemoryFile() { GDAL(VSIUnlink)(path()); }
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;

    [[nodiscard]] const char* path() const { return path_.c_str(); }

private:
    std::string path_;
};

}  // namespace tafoni::gis
