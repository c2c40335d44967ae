#include "gis/gdal.h"

#include "core/fail.h"
#include "core/float_mode.h"

#include <cpl_http.h>
#include <dlfcn.h>
#include <gdal_priv.h>

#include <array>
#include <filesystem>
#include <utility>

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
thread_local int open_sessions = 0;
thread_local std::string warnings_heard;
GDALDataset* (*open_any_netcdf)(GDALOpenInfo*) = nullptr;

void hear(CPLErr level, CPLErrorNum /*number*/, const char* message) {
    constexpr std::size_t most_bytes = 1 << 16;
    if (level == CE_Warning && warnings_heard.size() < most_bytes)
        warnings_heard.append(message).push_back('\n');
}

/// The netCDF library has an HTTP client of its own, which no option of GDAL's reaches.
GDALDataset* open_local_netcdf(GDALOpenInfo* request) {
    constexpr std::string_view variable = R"(NETCDF:")";
    std::string_view name = request->pszFilename;
    if (name.starts_with(variable))
        name = name.substr(variable.size(), name.find('"', variable.size()) - variable.size());
    std::error_code ignored;
    const bool is_local = std::filesystem::is_regular_file(name, ignored) &&
                          (name.starts_with('/') || name.find(':') == std::string_view::npos);
    return is_local || open_sessions == 0 ? open_any_netcdf(request) : nullptr;
}

GDALDriver* netcdf_driver() {
    return GDALDriver::FromHandle(GDAL(GDALGetDriverByName)("netCDF"));
}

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
    GDAL(CPLPushErrorHandler)(hear);
    GDAL(CPLErrorReset)();
    warnings_heard.clear();
    if (open_sessions++ == 0 && netcdf_driver())
        open_any_netcdf = std::exchange(netcdf_driver()->pfnOpen, open_local_netcdf);
}

// NOLINTNEXTLINE(bugprone-exception-escape): GDAL has loaded by now.
Session::~Session() {
    if (--open_sessions == 0 && netcdf_driver()) netcdf_driver()->pfnOpen = open_any_netcdf;
    GDAL(CPLPopErrorHandler)();
    GDAL(CPLHTTPPopFetchCallback)();
    if (outer_proj_network_) GDAL(OSRSetPROJEnableNetwork)(TRUE);
    GDAL(CPLSetThreadLocalConfigOptions)(outer_options_.get());
}

bool has_warned(std::string_view words) {
    return warnings_heard.find(words) != std::string::npos;
}

std::string last_error() {
    constexpr std::size_t longest = 200;
    const std::string message = text_of(GDAL(CPLGetLastErrorMsg)());
    return message.empty() ? "no cause given" : message.substr(0, std::min(message.find('\n'), longest));
}

}  // namespace tafoni::gis
