// GDAL and its hundred libraries take longer to load than many runs last, so they are loaded on first use.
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

/// A function of GDAL's C API, as in GDAL(GDALClose)(dataset). Call it only within a `Session`.
#define GDAL(name)                                                                                   \
    ([] {                                                                                            \
        static const auto function = reinterpret_cast<decltype(&::name)>(gis::find_function(#name)); \
        return function;                                                                             \
    }())

namespace tafoni::gis {

/// Throws an Error of kind `bad_input` if GDAL is not installed.
void* find_function(const char* name);

/// Owns what a handle such as GDALDatasetH points to, given the function that frees it.
template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// While one lives, GDAL serves this thread alone, prints nothing, stays off the network, and ignores the
/// environment's settings that would change what it reads. The host program may use the same GDAL, so all is
/// put back afterwards. Sessions may nest, but not overlap otherwise.
class Session {
public:
    Session();
    ~Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

private:
    std::scoped_lock<std::recursive_mutex> lock_;
    Owned<char**> outer_options_;
    int outer_proj_network_;
};

/// Whether a warning since the newest session began had these words.
bool has_warned(std::string_view words);

/// GDAL's latest complaint, on one short line.
std::string last_error();

/// GDAL gives null for text that is absent.
inline std::string text_of(const char* text) {
    return text ? text : "";
}

/// A name under which GDAL keeps a file in memory, until this is destroyed.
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
