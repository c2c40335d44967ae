#include "gis/coordinate_system.h"

#include "core/fail.h"
#include "core/math.h"
#include "core/text.h"
#include "gis/dataset.h"
#include "gis/source_files.h"

#include <array>
#include <cmath>
#include <limits>

namespace tafoni::gis {
namespace {

using Reference = Owned<OGRSpatialReferenceH>;

Reference own(OGRSpatialReferenceH reference) {
    GDAL(OSRSetAxisMappingStrategy)(reference, OAMS_TRADITIONAL_GIS_ORDER);
    return {reference, GDAL(OSRDestroySpatialReference)};
}

Reference reference_to(const std::string& name) {
    Reference reference = own(GDAL(OSRNewSpatialReference)(nullptr));
    // GDAL would take any other name for that of a file or an address, and open it.
    const std::string start = lower_case(name.substr(0, name.find_first_of("/\\[")));
    const bool is_definition = name.find('[') == start.size() ||
                               name.starts_with("http://www.opengis.net/def/crs/") ||
                               (start.size() == name.size() && start.find(':') != std::string::npos);
    if (!is_definition || GDAL(OSRSetFromUserInput)(reference.get(), name.c_str()) != OGRERR_NONE)
        fail(ErrorKind::bad_input, "Its coordinate system '{:.60}' is unknown. Name one such as EPSG:32632.",
             name);
    return reference;
}

/// Files and versions of PROJ round these differently.
double exact_unit(double unit) {
    for (const double exact : {1.0, foot, survey_foot}) {
        if (std::abs(unit / exact - 1) < 1e-7) return exact;
    }
    return unit;
}

std::optional<double> height_unit_of(OGRSpatialReferenceH system) {
    if (!GDAL(OSRIsVertical)(system)) return std::nullopt;
    OGRAxisOrientation direction = OAO_Up;
    GDAL(OSRGetAxis)(system, "VERT_CS", 0, &direction);
    return exact_unit(GDAL(OSRGetTargetLinearUnits)(system, "VERT_CS", nullptr)) *
           (direction == OAO_Down ? -1 : 1);
}

/// The Earth's ellipsoids differ by too little to matter, so one stands for all.
Ellipsoid ellipsoid_of(OGRSpatialReferenceH system) {
    const double radius = GDAL(OSRGetSemiMajor)(system, nullptr);
    const double inverse_flattening = GDAL(OSRGetInvFlattening)(system, nullptr);
    if (std::abs(radius / Ellipsoid().radius - 1) < 0.002) return {};
    return {radius, inverse_flattening > 0 ? 1 / inverse_flattening : 0};
}

/// ArcInfo's form of .prj has a line for it, which GDAL passes over.
std::optional<double> height_unit_among(const char* const* lines) {
    constexpr std::string_view keyword = "zunits";
    for (; *lines; ++lines) {
        if (const std::string line = lower_case(*lines); line.starts_with(keyword))
            return unit_named(line.substr(keyword.size()));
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
    const Reference flat = own(GDAL(OSRClone)(system));
    GDAL(OSRDemoteTo2D)(flat.get(), nullptr);
    CoordinateSystem described = {.kind = GDAL(OSRIsProjected)(system)    ? projected
                                          : GDAL(OSRIsGeographic)(system) ? geographic
                                                                          : local,
                                  .name = text_of(GDAL(OSRGetName)(flat.get())),
                                  .definition = wkt_of(flat.get()),
                                  .height_unit = height_unit_of(system)};
    // GeoPackage has names for systems that it does not know.
    if (described.name.starts_with("Undefined ")) return std::nullopt;
    if (described.name == "unknown" || described.name == "unnamed") described.name = "its own system";
    described.unit = exact_unit(described.kind == geographic
                                    ? GDAL(OSRGetAngularUnits)(flat.get(), nullptr) / math::radians(1)
                                    : GDAL(OSRGetLinearUnits)(flat.get(), nullptr));
    if (described.kind != local) described.ellipsoid = ellipsoid_of(system);
    if (text_of(GDAL(OSRGetAuthorityName)(flat.get(), nullptr)) == "EPSG")
        described.epsg = parse_number(text_of(GDAL(OSRGetAuthorityCode)(flat.get(), nullptr)));
    return described;
}

CoordinateSystem wgs84() {
    return {CoordinateSystem::Kind::geographic, "WGS 84", "EPSG:4326", 4326};
}

CoordinateSystem system_named(const std::string& name) {
    const Session session;
    return describe_system(reference_to(name).get()).value_or(CoordinateSystem());
}

std::optional<CoordinateSystem> system_beside(const std::filesystem::path& path) {
    constexpr int most_lines = 1000;
    constexpr int longest_line = 100000;
    for (const std::filesystem::path& sidecar : sidecars_of(path)) {
        if (extension_of(sidecar) != ".prj") continue;
        const Session session;
        const Owned<char**> lines(
            GDAL(CSLLoad2)(plain_name(sidecar).c_str(), most_lines, longest_line, nullptr), GDAL(CSLDestroy));
        const Reference system = own(GDAL(OSRNewSpatialReference)(nullptr));
        // ArcGIS writes a GUID for a system that is unknown.
        if (!lines || !*lines || **lines == '{') continue;
        const std::optional<double> height_unit = height_unit_among(lines.get());
        if (GDAL(OSRImportFromESRI)(system.get(), lines.get()) == OGRERR_NONE) {
            std::optional<CoordinateSystem> described = describe_system(system.get());
            if (described && height_unit) described->height_unit = height_unit;
            return described;
        }
        fail(ErrorKind::bad_input,
             "{} names no coordinate system that GDAL knows. Export it again, or delete it.",
             sidecar.filename().string());
    }
    return std::nullopt;
}

std::optional<double> unit_named(std::string_view name) {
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
    const Session session;
    return GDAL(OSRIsSame)(reference_to(a.definition).get(), reference_to(b.definition).get()) != 0;
}

CoordinateSystem degrees_of(const CoordinateSystem& system) {
    const Session session;
    const Reference degrees = own(GDAL(OSRCloneGeogCS)(reference_to(system.definition).get()));
    const double radius = GDAL(OSRGetSemiMajor)(degrees.get(), nullptr);
    const double inverse_flattening = GDAL(OSRGetInvFlattening)(degrees.get(), nullptr);
    // The system's own angles may be grads, or run west.
    const Reference plain = own(GDAL(OSRNewSpatialReference)(nullptr));
    GDAL(OSRImportFromProj4)
    (plain.get(), fmt::format("+proj=longlat +a={} {}", radius,
                              inverse_flattening > 0 ? fmt::format("+rf={}", inverse_flattening) : "+f=0")
                      .c_str());
    return describe_system(plain.get()).value();
}

void reproject(std::span<glm::dvec2> points, const CoordinateSystem& from, const CoordinateSystem& to) {
    if (from.definition == to.definition) return;
    const Session session;
    OGRCoordinateTransformationH handle = GDAL(OCTNewCoordinateTransformation)(
        reference_to(from.definition).get(), reference_to(to.definition).get());
    const Owned<OGRCoordinateTransformationH> transform(handle, GDAL(OCTDestroyCoordinateTransformation));
    for (glm::dvec2& point : points) {
        if (!handle || !GDAL(OCTTransform)(handle, 1, &point.x, &point.y, nullptr) ||
            !std::isfinite(point.x + point.y))
            point = glm::dvec2(std::numeric_limits<double>::quiet_NaN());
    }
}

std::string prj_naming(const CoordinateSystem& system) {
    const Session session;
    std::string text = wkt_of(reference_to(system.definition).get(), "FORMAT=WKT1_ESRI");
    if (text.empty()) return system.definition;
    // On a map in feet, heights would be taken to be in feet too.
    if (system.likely_height_unit() != 1) {
        text += R"(,VERTCS["Unknown",VDATUM["Unknown"],PARAMETER["Vertical_Shift",0.0],)"
                R"(PARAMETER["Direction",1.0],UNIT["Meter",1.0]])";
    }
    return text;
}

std::string geotiff_naming(const CoordinateSystem& system) {
    const Session session;
    const MemoryFile file("system.tif");
    GDAL(CPLSetThreadLocalConfigOption)("GDAL_PAM_ENABLED", "NO");
    GDALDatasetH dataset =
        GDAL(GDALCreate)(GDAL(GDALGetDriverByName)("GTiff"), file.path(), 1, 1, 1, GDT_Byte, nullptr);
    if (!dataset) fail(ErrorKind::bad_output, "GDAL cannot write a GeoTIFF's keys ({}).", last_error());
    GDAL(GDALSetMetadataItem)(dataset, GDALMD_AREA_OR_POINT, GDALMD_AOP_POINT, nullptr);
    GDAL(GDALSetProjection)(dataset, wkt_of(reference_to(system.definition).get()).c_str());
    GDAL(GDALClose)(dataset);
    vsi_l_offset size = 0;
    const GByte* bytes = GDAL(VSIGetMemFileBuffer)(file.path(), &size, FALSE);
    return {bytes, bytes + size};
}

}  // namespace tafoni::gis
