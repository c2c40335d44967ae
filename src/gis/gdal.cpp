#include "gis/gdal.h"

#include "core/fail.h"
#include "core/float_mode.h"

#include <cpl_http.h>
#include <dlfcn.h>

#include <array>

namespace tafoni::gis {
namespace {

/// No other driver is registered, since many reach servers or run programs.
constexpr std::array registrations = {"GDALRegister_GTiff", "GDALRegister_VRT",     "GDALRegister_HFA",
                                      "GDALRegister_DTED",  "GDALRegister_SRTMHGT", "GDALRegister_netCDF",
                                      "GDALRegister_PNG",   "GDALRegister_AAIGrid", "GDALRegister_XYZ",
                                      "RegisterOGRGeoJSON", "RegisterOGRShape",     "RegisterOGRGeoPackage",
                                      "RegisterOGRKML"};

constexpr auto options = std::to_array<std::array<const char*, 2>>({
    // Files are vetted before GDAL opens them. These stand behind that.
    {"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"},
    {"CPL_VSIL_CURL_ALLOWED_EXTENSIONS", ".none"},
    {"GDAL_VRT_ENABLE_PYTHON", "NO"},
    // Other threads would not have these options.
    {"GDAL_NUM_THREADS", "1"},
    // Sidecars count.
    {"GDAL_DISABLE_READDIR_ON_OPEN", "NO"},
    {"GDAL_PAM_ENABLED", "YES"},
    // A TIFF's tags mean what the standard says, and damage is an error.
    {"GTIFF_HONOUR_NEGATIVE_SCALEY", "YES"},
    {"GTIFF_IGNORE_READ_ERRORS", "NO"},
    {"GTIFF_POINT_GEO_IGNORE", "NO"},
    {"GTIFF_REPORT_COMPD_CS", "YES"},
    // Tafoni has its own limit on the file.
    {"OGR_GEOJSON_MAX_OBJ_SIZE", "0"},
});

void* load_library() {
    // Some libraries turn on flush-to-zero as they load.
    const StandardFloatMode mode;
    void* library = dlopen(TAFONI_GDAL_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    if (!library) {
        fail(ErrorKind::bad_input, "Map data needs GDAL, which did not load ({}). Install {}.", dlerror(),
             TAFONI_GDAL_LIBRARY);
    }
    for (const char* name : registrations) {
        if (void* registration = dlsym(library, name)) reinterpret_cast<void (*)()>(registration)();
    }
    return library;
}

CPLHTTPResult* refuse_fetch(const char* /*url*/, CSLConstList /*options*/, GDALProgressFunc /*progress*/,
                            void* /*progress_data*/, CPLHTTPFetchWriteFunc /*write*/, void* /*write_data*/,
                            void* /*user_data*/) {
    auto* result = static_cast<CPLHTTPResult*>(GDAL(CPLCalloc)(1, sizeof(CPLHTTPResult)));
    result->nStatus = 1;
    return result;
}

std::recursive_mutex session_mutex;

}  // namespace

void* find_function(const char* name) {
    static void* const library = load_library();
    void* function = dlsym(library, name);
    if (!function) fail(ErrorKind::bad_input, "{} lacks {}. Install GDAL again.", TAFONI_GDAL_LIBRARY, name);
    return function;
}

Session::Session()
    : lock_(session_mutex),
      outer_options_(GDAL(CPLGetThreadLocalConfigOptions)(), GDAL(CSLDestroy)),
      outer_proj_network_(GDAL(OSRGetPROJEnableNetwork)()) {
    for (const auto& [name, value] : options) GDAL(CPLSetThreadLocalConfigOption)(name, value);
    if (outer_proj_network_) GDAL(OSRSetPROJEnableNetwork)(FALSE);
    GDAL(CPLHTTPPushFetchCallback)(refuse_fetch, nullptr);
    GDAL(CPLPushErrorHandler)(GDAL(CPLQuietErrorHandler));
    GDAL(CPLErrorReset)();
}

Session::~Session() {
    GDAL(CPLPopErrorHandler)();
    GDAL(CPLHTTPPopFetchCallback)();
    if (outer_proj_network_) GDAL(OSRSetPROJEnableNetwork)(TRUE);
    GDAL(CPLSetThreadLocalConfigOptions)(outer_options_.get());
}

std::string last_error() {
    constexpr std::size_t longest = 200;
    const std::string message = text_of(GDAL(CPLGetLastErrorMsg)());
    return message.empty() ? "no cause given" : message.substr(0, std::min(message.find('\n'), longest));
}

}  // namespace tafoni::gis
