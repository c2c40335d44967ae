#include "gis/gdal.h"

#include "core/fail.h"
#include "gis/allowed_formats.h"
#include "platform/compiler.h"
#include "platform/per_thread.h"
#include "platform/shared_library.h"
#include "platform/utf8.h"

#include <cpl_http.h>
#include <gdal_priv.h>

#include <array>
#include <cassert>
#include <filesystem>
#include <utility>

namespace tafoni::gis {
namespace {

/// GDAL's configuration options, as name and value, during a session.
constexpr auto session_options = std::to_array<std::array<const char*, 2>>({
    // No remote files or scripts. This is a second line of defence, since files are checked before GDAL opens
    // them.
    {"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"},
    {"CPL_VSIL_CURL_ALLOWED_EXTENSIONS", ".none"},
    {"GDAL_VRT_ENABLE_PYTHON", "NO"},
    // No worker threads, since they would not inherit these thread-local options.
    {"GDAL_NUM_THREADS", "1"},
    // Sidecars (metadata files beside a raster, such as .aux.xml) must be read.
    {"GDAL_DISABLE_READDIR_ON_OPEN", "NO"},
    {"GDAL_PAM_ENABLED", "YES"},
    // A TIFF's tags mean what the standard says, and damage is an error.
    {"GTIFF_HONOUR_NEGATIVE_SCALEY", "YES"},
    {"GTIFF_IGNORE_READ_ERRORS", "NO"},
    {"GTIFF_POINT_GEO_IGNORE", "NO"},
    {"GTIFF_REPORT_COMPD_CS", "YES"},
    // Tafoni has its own limit on file size.
    {"OGR_GEOJSON_MAX_OBJ_SIZE", "0"},
});

void* load_gdal() {
    if (is_web_build) {
        fail(ErrorKind::bad_input,
             "It is in no format that can be read here, where heights may be PNG, raw, CSV or ASCII grids. "
             "Only the desktop program reads map data, such as GeoTIFF.");
    }
    std::string error;
    void* library = platform::load_library(TAFONI_GDAL_LIBRARY, error);
    if (!library) {
        fail(ErrorKind::bad_input, "Map data needs GDAL, which did not load ({}). Install {}.", error,
             TAFONI_GDAL_LIBRARY);
    }
    for (const GisFormat& format : allowed_formats) {
        const char* name = format.registration;
        if (void* registration = platform::find_symbol(library, name))
            reinterpret_cast<void (*)()>(registration)();
    }
    return library;
}

/// Makes every HTTP request through GDAL fail.
CPLHTTPResult* refuse_fetch(const char* /*url*/, CSLConstList /*options*/, GDALProgressFunc /*progress*/,
                            void* /*progress_data*/, CPLHTTPFetchWriteFunc /*write*/, void* /*write_data*/,
                            void* /*user_data*/) {
    auto* result = static_cast<CPLHTTPResult*>(GDAL(CPLCalloc)(1, sizeof(CPLHTTPResult)));
    result->nStatus = 1;
    return result;
}

std::recursive_mutex session_mutex;
thread_local int open_sessions = 0;
/// The netCDF driver's own open function, saved while `open_local_netcdf` replaces it.
GDALDataset* (*open_any_netcdf)(GDALOpenInfo*) = nullptr;

/// One warning per line.
std::string& session_warnings() {
    return per_thread<std::string, struct SessionWarnings>();
}

void record_warning(CPLErr level, CPLErrorNum /*number*/, const char* message) {
    constexpr std::size_t max_bytes = 1 << 16;
    if (level == CE_Warning && session_warnings().size() < max_bytes)
        session_warnings().append(message).push_back('\n');
}

/// Stands in for the netCDF driver's open function during a session, and refuses anything but a local file.
/// The netCDF library has its own HTTP client, which no GDAL option controls.
GDALDataset* open_local_netcdf(GDALOpenInfo* request) {
    // One variable of a file is named as NETCDF:"path":variable.
    constexpr std::string_view variable = R"(NETCDF:")";
    std::string_view name = request->pszFilename;
    if (name.starts_with(variable))
        name = name.substr(variable.size(), name.find('"', variable.size()) - variable.size());
    std::error_code ignored;
    const std::filesystem::path path = path_from_utf8(name);
    const bool is_local = std::filesystem::is_regular_file(path, ignored) &&
                          (path.has_root_directory() || name.find(':') == std::string_view::npos);
    // Threads of the host program have no session, and are not restricted.
    return is_local || open_sessions == 0 ? open_any_netcdf(request) : nullptr;
}

GDALDriver* netcdf_driver() {
    return GDALDriver::FromHandle(GDAL(GDALGetDriverByName)("netCDF"));
}

}  // namespace

void* find_function(const char* name) {
    static void* const library = load_gdal();
    void* function = platform::find_symbol(library, name);
    if (!function) fail(ErrorKind::bad_input, "{} lacks {}. Install GDAL again.", TAFONI_GDAL_LIBRARY, name);
    return function;
}

GdalSession::GdalSession()
    : lock_(session_mutex),
      outer_options_(GDAL(CPLGetThreadLocalConfigOptions)(), GDAL(CSLDestroy)),
      outer_proj_network_(GDAL(OSRGetPROJEnableNetwork)()) {
    for (const auto& [name, value] : session_options) GDAL(CPLSetThreadLocalConfigOption)(name, value);
    if (outer_proj_network_) GDAL(OSRSetPROJEnableNetwork)(FALSE);
    GDAL(CPLHTTPPushFetchCallback)(refuse_fetch, nullptr);
    GDAL(CPLPushErrorHandler)(record_warning);
    GDAL(CPLErrorReset)();
    session_warnings().clear();
    if (open_sessions++ == 0 && netcdf_driver())
        open_any_netcdf = std::exchange(netcdf_driver()->pfnOpen, open_local_netcdf);
}

// NOLINTNEXTLINE(bugprone-exception-escape): GDAL has loaded by now.
GdalSession::~GdalSession() {
    assert(open_sessions > 0);
    if (--open_sessions == 0 && netcdf_driver()) netcdf_driver()->pfnOpen = open_any_netcdf;
    GDAL(CPLPopErrorHandler)();
    GDAL(CPLHTTPPopFetchCallback)();
    if (outer_proj_network_) GDAL(OSRSetPROJEnableNetwork)(TRUE);
    GDAL(CPLSetThreadLocalConfigOptions)(outer_options_.get());
}

bool has_warned(std::string_view words) {
    assert(open_sessions > 0);
    return session_warnings().find(words) != std::string::npos;
}

std::string last_error() {
    constexpr std::size_t max_length = 200;
    const std::string message = text_of(GDAL(CPLGetLastErrorMsg)());
    return message.empty() ? "no cause given" : message.substr(0, std::min(message.find('\n'), max_length));
}

}  // namespace tafoni::gis
