// GDAL is loaded at run time. GDAL(name) looks up one of its functions, and must be used within a
// `GdalSession`. `Owned` is a smart pointer for a GDAL handle.
#include "gis/coordinate_system.h"

#include "core/fail.h"
#include "core/math.h"
#include "core/text.h"
#include "gis/dataset.h"
#include "gis/source_files.h"
#include "platform/utf8.h"

#include <array>
#include <cmath>
#include <limits>

namespace tafoni::gis {
namespace {

using SpatialReference = Owned<OGRSpatialReferenceH>;

/// Takes ownership of a reference, and sets its axis order to x then y, whatever its authority prescribes.
SpatialReference own_reference(OGRSpatialReferenceH reference) {
    GDAL(OSRSetAxisMappingStrategy)(reference, OAMS_TRADITIONAL_GIS_ORDER);
    return {reference, GDAL(OSRDestroySpatialReference)};
}

SpatialReference parse_reference(const std::string& name) {
    SpatialReference reference = own_reference(GDAL(OSRNewSpatialReference)(nullptr));
    // Accept only WKT, an OGC URL or a code. GDAL would treat any other text as a path or URL, and open it.
    const std::string start = lower_case(name.substr(0, name.find_first_of("/\\[")));
    // WKT has a '[' before any slash. A code has a colon, but no slash or bracket.
    const bool is_wkt = name.find('[') == start.size();
    const bool is_code = start.size() == name.size() && start.find(':') != std::string::npos;
    const bool is_definition = is_wkt || name.starts_with("http://www.opengis.net/def/crs/") || is_code;
    if (!is_definition || GDAL(OSRSetFromUserInput)(reference.get(), name.c_str()) != OGRERR_NONE)
        fail(ErrorKind::bad_input, "Its coordinate system '{:.60}' is unknown. Name one such as EPSG:32632.",
             name);
    return reference;
}

/// Snaps a unit to exactly 1, a foot or a survey foot, which files and versions of PROJ round differently.
double exact_unit(double unit) {
    for (const double exact : {1.0, foot, survey_foot}) {
        if (std::abs(unit / exact - 1) < 1e-7) return exact;
    }
    return unit;
}

/// Metres per unit of height, negative if the axis points down. Empty if the system has no vertical part.
std::optional<double> vertical_unit_of(OGRSpatialReferenceH system) {
    if (!GDAL(OSRIsVertical)(system)) return std::nullopt;
    OGRAxisOrientation direction = OAO_Up;
    GDAL(OSRGetAxis)(system, "VERT_CS", 0, &direction);
    return exact_unit(GDAL(OSRGetTargetLinearUnits)(system, "VERT_CS", nullptr)) *
           (direction == OAO_Down ? -1 : 1);
}

/// The Earth's ellipsoids differ by too little to matter, so WGS 84 stands for them all.
Ellipsoid ellipsoid_of(OGRSpatialReferenceH system) {
    constexpr double earth_radius_tolerance = 0.002;
    const double radius = GDAL(OSRGetSemiMajor)(system, nullptr);
    const double inverse_flattening = GDAL(OSRGetInvFlattening)(system, nullptr);
    if (std::abs(radius / Ellipsoid().radius - 1) < earth_radius_tolerance) return {};
    return {radius, inverse_flattening > 0 ? 1 / inverse_flattening : 0};
}

/// Reads the Zunits line of an ArcInfo .prj, which GDAL ignores.
std::optional<double> arcinfo_height_unit(const char* const* lines) {
    constexpr std::string_view keyword = "zunits";
    for (; *lines; ++lines) {
        if (const std::string line = lower_case(*lines); line.starts_with(keyword))
            return parse_length_unit(line.substr(keyword.size()));
    }
    return std::nullopt;
}

std::string wkt_of(OGRSpatialReferenceH system, const char* dialect = "FORMAT=WKT2_2019") {
    const std::array<const char*, 2> format = {dialect};
    char* text = nullptr;
    GDAL(OSRExportToWktEx)(system, &text, format.data());
    return text_of(Owned<char*>(text, GDAL(VSIFree)).get());
}

}  // namespace

std::optional<CoordinateSystem> describe_system(OGRSpatialReferenceH system) {
    using enum CoordinateSystem::Kind;
    if (!system) return std::nullopt;
    const SpatialReference horizontal = own_reference(GDAL(OSRClone)(system));
    GDAL(OSRDemoteTo2D)(horizontal.get(), nullptr);
    CoordinateSystem described = {.kind = GDAL(OSRIsProjected)(system)    ? projected
                                          : GDAL(OSRIsGeographic)(system) ? geographic
                                                                          : local,
                                  .name = text_of(GDAL(OSRGetName)(horizontal.get())),
                                  .definition = wkt_of(horizontal.get()),
                                  .height_unit = vertical_unit_of(system)};
    // GeoPackage uses such names for an unknown system.
    if (described.name.starts_with("Undefined ")) return std::nullopt;
    if (described.name == "unknown" || described.name == "unnamed") described.name = "its own system";
    described.unit = exact_unit(described.kind == geographic
                                    ? GDAL(OSRGetAngularUnits)(horizontal.get(), nullptr) / math::radians(1)
                                    : GDAL(OSRGetLinearUnits)(horizontal.get(), nullptr));
    if (described.kind != local) described.ellipsoid = ellipsoid_of(system);
    if (text_of(GDAL(OSRGetAuthorityName)(horizontal.get(), nullptr)) == "EPSG")
        described.epsg = parse_number(text_of(GDAL(OSRGetAuthorityCode)(horizontal.get(), nullptr)));
    return described;
}

CoordinateSystem wgs84() {
    return {CoordinateSystem::Kind::geographic, "WGS 84", "EPSG:4326", 4326};
}

CoordinateSystem parse_system(const std::string& name) {
    const GdalSession session;
    return describe_system(parse_reference(name).get()).value_or(CoordinateSystem());
}

std::optional<CoordinateSystem> read_prj_sidecar(const std::filesystem::path& path) {
    constexpr int max_lines = 1000;
    constexpr int max_line_length = 100000;
    for (const std::filesystem::path& sidecar : sidecars_of(path)) {
        if (extension_of(sidecar) != ".prj") continue;
        const GdalSession session;
        const Owned<char**> lines(
            GDAL(CSLLoad2)(safe_gdal_path(sidecar).c_str(), max_lines, max_line_length, nullptr),
            GDAL(CSLDestroy));
        const SpatialReference system = own_reference(GDAL(OSRNewSpatialReference)(nullptr));
        // ArcGIS writes a GUID for a system that is unknown.
        if (!lines || !*lines || **lines == '{') continue;
        const std::optional<double> height_unit = arcinfo_height_unit(lines.get());
        if (GDAL(OSRImportFromESRI)(system.get(), lines.get()) == OGRERR_NONE) {
            std::optional<CoordinateSystem> described = describe_system(system.get());
            if (described && height_unit) described->height_unit = height_unit;
            return described;
        }
        fail(ErrorKind::bad_input,
             "{} names no coordinate system that GDAL knows. Export it again, or delete it.",
             to_utf8(sidecar.filename()));
    }
    return std::nullopt;
}

std::optional<double> parse_length_unit(std::string_view name) {
    const std::string word = lower_case(trim(name));
    if (word == "m" || word.starts_with("met")) return 1;
    if (word == "ft" || word == "foot" || word == "feet" || word == "international foot") return foot;
    if (word.starts_with("us survey f") || word == "us-ft" || word == "ftus" || word == "foot_us")
        return survey_foot;
    if (word == "km" || word.starts_with("kilomet")) return 1000;
    if (word == "dm" || word.starts_with("decimet")) return 0.1;
    if (word == "cm" || word.starts_with("centimet")) return 0.01;
    if (word == "mm" || word.starts_with("millimet")) return 0.001;
    return std::nullopt;
}

bool are_same(const CoordinateSystem& a, const CoordinateSystem& b) {
    if (a.definition == b.definition) return true;
    const GdalSession session;
    return GDAL(OSRIsSame)(parse_reference(a.definition).get(), parse_reference(b.definition).get()) != 0;
}

CoordinateSystem geographic_system_of(const CoordinateSystem& system) {
    const GdalSession session;
    const SpatialReference degrees =
        own_reference(GDAL(OSRCloneGeogCS)(parse_reference(system.definition).get()));
    const double radius = GDAL(OSRGetSemiMajor)(degrees.get(), nullptr);
    const double inverse_flattening = GDAL(OSRGetInvFlattening)(degrees.get(), nullptr);
    // Build a new system, since the original's angles may be in grads or run west.
    const SpatialReference plain = own_reference(GDAL(OSRNewSpatialReference)(nullptr));
    GDAL(OSRImportFromProj4)
    (plain.get(), fmt::format("+proj=longlat +a={} {}", radius,
                              inverse_flattening > 0 ? fmt::format("+rf={}", inverse_flattening) : "+f=0")
                      .c_str());
    return describe_system(plain.get()).value();
}

void reproject(std::span<glm::dvec2> points, const CoordinateSystem& from, const CoordinateSystem& to) {
    if (from.definition == to.definition) return;
    const GdalSession session;
    OGRCoordinateTransformationH handle = GDAL(OCTNewCoordinateTransformation)(
        parse_reference(from.definition).get(), parse_reference(to.definition).get());
    const Owned<OGRCoordinateTransformationH> transform(handle, GDAL(OCTDestroyCoordinateTransformation));
    for (glm::dvec2& point : points) {
        if (!handle || !GDAL(OCTTransform)(handle, 1, &point.x, &point.y, nullptr) ||
            !std::isfinite(point.x + point.y))
            point = glm::dvec2(std::numeric_limits<double>::quiet_NaN());
    }
}

std::string prj_text(const CoordinateSystem& system) {
    const GdalSession session;
    std::string text = wkt_of(parse_reference(system.definition).get(), "FORMAT=WKT1_ESRI");
    if (text.empty()) return system.definition;
    // State the vertical unit: on a map in feet, heights would otherwise be read as feet too.
    if (system.likely_height_unit() != 1) {
        text += R"(,VERTCS["Unknown",VDATUM["Unknown"],PARAMETER["Vertical_Shift",0.0],)"
                R"(PARAMETER["Direction",1.0],UNIT["Meter",1.0]])";
    }
    return text;
}

std::string geotiff_template(const CoordinateSystem& system) {
    const GdalSession session;
    const MemoryFile file("system.tif");
    GDAL(CPLSetThreadLocalConfigOption)("GDAL_PAM_ENABLED", "NO");
    GDALDatasetH dataset =
        GDAL(GDALCreate)(GDAL(GDALGetDriverByName)("GTiff"), file.path(), 1, 1, 1, GDT_Byte, nullptr);
    if (!dataset) fail(ErrorKind::bad_output, "GDAL cannot write a GeoTIFF's keys ({}).", last_error());
    GDAL(GDALSetMetadataItem)(dataset, GDALMD_AREA_OR_POINT, GDALMD_AOP_POINT, nullptr);
    GDAL(GDALSetProjection)(dataset, wkt_of(parse_reference(system.definition).get()).c_str());
    GDAL(GDALClose)(dataset);
    vsi_l_offset size = 0;
    const GByte* bytes = GDAL(VSIGetMemFileBuffer)(file.path(), &size, FALSE);
    return {bytes, bytes + size};
}

}  // namespace tafoni::gis
