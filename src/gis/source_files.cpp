// GDAL is loaded at run time. GDAL(name) looks up one of its functions, and must be used within a
// `GdalSession`. `Owned` is a smart pointer for a GDAL handle.
#include "gis/source_files.h"

#include "core/fail.h"
#include "core/paths.h"
#include "core/text.h"
#include "gis/dataset.h"
#include "platform/paths.h"
#include "platform/utf8.h"

#include <cpl_minixml.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <set>

namespace tafoni::gis {
namespace {

namespace fs = std::filesystem;
using NameList = std::initializer_list<std::string_view>;

constexpr std::uintmax_t max_vrt_bytes = 16 << 20;
constexpr int max_vrt_depth = 32;

/// Finds sibling files case-insensitively, as GDAL does. Each folder's listing is cached.
class SiblingFinder {
public:
    /// The files beside `path` with one of the given endings. For dem.tif, ".msk" in `after_name` finds
    /// dem.tif.msk, and ".prj" in `after_stem` finds dem.prj.
    std::vector<fs::path> of(const fs::path& path, NameList after_name, NameList after_stem) {
        const Listing& listing = listing_of(path.parent_path());
        std::vector<fs::path> found;
        for (const auto& [start, endings] :
             {std::pair(path.filename(), after_name), {path.stem(), after_stem}}) {
            for (const std::string_view ending : endings) {
                const auto named = listing.find(lower_case(to_utf8(start)).append(ending));
                if (named == listing.end()) continue;
                for (const fs::path& name : named->second) found.push_back(path.parent_path() / name);
            }
        }
        std::erase(found, path);
        return found;
    }

private:
    /// File names, keyed by their lower case.
    using Listing = std::map<std::string, std::set<fs::path>>;

    const Listing& listing_of(const fs::path& folder) {
        const auto [listing, is_new] = listings_.try_emplace(folder);
        if (!is_new) return listing->second;
        std::error_code error;
        for (fs::directory_iterator entry(folder / ".", error); !error && entry != end(entry);
             entry.increment(error)) {
            std::error_code ignored;
            const fs::path name = entry->path().filename();
            if (entry->is_regular_file(ignored)) listing->second[lower_case(to_utf8(name))].insert(name);
        }
        return listing->second;
    }

    std::map<fs::path, Listing> listings_;
};

/// The sidecars that hold each format's coordinate system (.prj), placement (.tfw and the like), metadata
/// (.aux.xml), mask (.msk) or overflow data (.ige).
std::vector<fs::path> sidecars_among(SiblingFinder& siblings, const fs::path& path) {
    const std::string extension = extension_of(path);
    if (is_one_of(extension, {".asc", ".csv", ".shp", ".tsv", ".txt", ".xyz"}))
        return siblings.of(path, {}, {".prj"});
    if (extension == ".png") return siblings.of(path, {".aux.xml"}, {".pgw", ".pngw", ".wld", ".prj"});
    if (extension == ".img") return siblings.of(path, {".aux.xml", ".msk"}, {".ige"});
    if (!is_one_of(extension, {".tif", ".tiff"})) return siblings.of(path, {".aux.xml", ".msk"}, {});
    return siblings.of(path, {".aux.xml", ".msk"}, {".tfw", ".tifw", ".tiffw", ".wld", ".tab", ".prj"});
}

/// Recognises a VRT by its first bytes, as GDAL does.
bool is_vrt(const fs::path& path) {
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) return false;
    std::string file_start(1024, '\0');
    std::ifstream(path, std::ios::binary).read(file_start.data(), std::ssize(file_start));
    return file_start.find("<VRTDataset") != std::string::npos;
}

/// The text of an element or attribute, or of its child `name`. GDAL treats elements and attributes alike.
std::string xml_value(const CPLXMLNode& node, const std::string& name = "") {
    return GDAL(CPLGetXMLValue)(&node, name.c_str(), "");
}

/// Whether the text is a URL, a GDAL virtual path or a network share.
bool is_remote_path(std::string_view text) {
    const std::string plain = lower_case(trim(text));
    return plain.find("://") != std::string::npos || plain.find("/vsi") != std::string::npos ||
           plain.starts_with("//") || plain.starts_with(R"(\\)");
}

/// Whether a VRT source is copied without resampling: its source and destination rectangles have the same
/// size and integer offsets.
bool copies_whole_pixels(const CPLXMLNode& source) {
    const auto number = [&](const std::string& name) {
        return parse_number(xml_value(source, name)).value_or(0);
    };
    const auto is_whole = [&](const std::string& name) { return number(name) == std::floor(number(name)); };
    return std::ranges::all_of(std::array<std::string, 2>{"x", "y"}, [&](const std::string& axis) {
        return number("SrcRect." + axis + "Size") == number("DstRect." + axis + "Size") &&
               is_whole("SrcRect." + axis + "Off") && is_whole("DstRect." + axis + "Off");
    });
}

/// Walks a raster's sidecars and VRT sources recursively, collecting the files and rejecting unsafe ones.
class SourceChecker {
public:
    /// Checks a raster. It is added to the result's paths only if `is_listed` is set.
    void add_raster(const fs::path& path, int depth, bool is_listed) {
        if (depth > max_vrt_depth)
            fail(ErrorKind::bad_input, "It nests over {} deep. Convert it to a GeoTIFF.", max_vrt_depth);
        if (!seen_.insert(identity_of(path)).second) return;
        if (is_listed) {
            files_.paths.push_back(path);
            std::ranges::copy(sidecars_among(siblings_, path), std::back_inserter(files_.paths));
        }
        if (is_vrt(path)) add_vrt(path, depth);
        // GDAL opens masks and overviews as rasters in their own right, so one could be a VRT.
        for (const fs::path& each : siblings_.of(path, {".msk", ".ovr", ".aux"}, {".aux"})) {
            add_raster(each, depth + 1, false);
            if (const GisFormat* format = identify_format(safe_gdal_path(each), DatasetKind::raster))
                reject_overview_reference(safe_gdal_path(each), *format);
        }
    }

    SourceFiles take() && { return std::move(files_); }

private:
    /// The key by which a file is recognised as already seen. Symbolic links are resolved only in the folder
    /// part, since a link to a file has its own sidecars.
    static fs::path identity_of(const fs::path& path) {
        return resolved(platform::absolute_path(path).parent_path()) / path.filename();
    }

    /// Checks a file that a VRT names. It must exist and open with an allowed driver.
    void add_source(const fs::path& path, int depth) {
        std::error_code ignored;
        if (!fs::is_regular_file(path, ignored))
            fail(ErrorKind::bad_input, "Its source {} is missing. Put it back, or correct its path.",
                 to_utf8(path));
        if (seen_.contains(identity_of(path))) return;
        add_raster(path, depth, true);
        const GisFormat* format = identify_format(safe_gdal_path(path), DatasetKind::raster);
        if (!format) {
            fail(ErrorKind::bad_input,
                 "Its source {} is of no format that Tafoni reads. Convert it to a GeoTIFF.", to_utf8(path));
        }
        open_dataset(safe_gdal_path(path), *format);
    }

    void add_vrt(const fs::path& path, int depth) {
        if (fs::file_size(path) > max_vrt_bytes)
            fail(ErrorKind::bad_input, "It is over {}, the limit for a VRT. Crop it.",
                 bytes_text(max_vrt_bytes));
        const Owned<CPLXMLNode*> root(GDAL(CPLParseXMLFile)(safe_gdal_path(path).c_str()),
                                      GDAL(CPLDestroyXMLNode));
        if (!root) fail(ErrorKind::bad_input, "It is a damaged VRT ({}). Build it again.", last_error());
        add_nodes(root.get(), resolved(path).parent_path(), depth);
    }

    /// Checks an XML node, its later siblings and their descendants. `folder` is the VRT's own.
    void add_nodes(const CPLXMLNode* node, const fs::path& folder, int depth) {
        for (; node; node = node->psNext) {
            if (node->eType != CXT_Element && node->eType != CXT_Attribute) continue;
            const std::string name = lower_case(node->pszValue);
            if (name == "metadata" || name.starts_with("xmlns")) continue;
            check_node(name, xml_value(*node));
            if (is_one_of(name, {"sourcefilename", "sourcedataset"}))
                add_source(source_path(*node, folder), depth + 1);
            files_.are_resampled |=
                is_one_of(name, {"gdalwarpoptions", "kernel", "lut", "exponent", "scaleratio"}) ||
                (name.ends_with("source") && !copies_whole_pixels(*node));
            add_nodes(node->psChild, folder, depth);
        }
    }

    /// Rejects remote paths, and VRT features that can run code or open other files.
    static void check_node(std::string_view name, const std::string& value) {
        // The remarks in a coordinate system's WKT (well-known text) may cite a web page.
        const bool is_wkt = name.ends_with("srs") && value.find('[') < value.find_first_of("/:\\");
        if (!is_wkt && is_remote_path(value)) {
            fail(ErrorKind::bad_input,
                 "It names the address '{:.100}', and Tafoni opens only local files. Download or unpack that "
                 "first.",
                 trim(value));
        }
        // Allow only the subclasses that mosaic or warp. Forbid pixel functions (which are code), open
        // options, transformers that read other files, and multidimensional groups.
        const bool is_allowed =
            name == "subclass"
                ? is_one_of(lower_case(value),
                            {"vrtsourcedrasterband", "vrtwarpeddataset", "vrtwarpedrasterband"})
                : !name.starts_with("pixelfunction") &&
                      !is_one_of(name, {"openoptions", "rpctransformer", "geoloctransformer", "group"});
        if (is_allowed) return;
        fail(
            ErrorKind::bad_input,
            "It uses {:.40}, and Tafoni reads only a VRT that joins or warps files. Convert it to a GeoTIFF.",
            name == "subclass" ? std::string_view(value) : name);
    }

    static fs::path source_path(const CPLXMLNode& node, const fs::path& folder) {
        const std::string name = xml_value(node);
        // After a drive letter, a colon marks a driver's own syntax, such as NETCDF:file.
        if (name.find(':', 2) != std::string::npos || name.find('<') != std::string::npos)
            fail(ErrorKind::bad_input, "Its source '{:.100}' is no plain path. Convert that to a GeoTIFF.",
                 name);
        const std::string relative = xml_value(node, "relativeToVRT");
        if (!is_one_of(relative, {"", "0", "1"}))
            fail(ErrorKind::bad_input, "It has '{:.40}' for relativeToVRT. Give 0 or 1.", relative);
        return relative == "1" ? folder / path_from_utf8(name) : path_from_utf8(name);
    }

    GdalSession session_;
    SiblingFinder siblings_;
    SourceFiles files_;
    std::set<fs::path> seen_;  ///< By `identity_of`.
};

}  // namespace

std::vector<fs::path> sidecars_of(const fs::path& path) {
    SiblingFinder siblings;
    return sidecars_among(siblings, path);
}

SourceFiles checked_sources(const fs::path& raster) {
    SourceChecker checker;
    checker.add_raster(raster, 0, true);
    return std::move(checker).take();
}

std::vector<fs::path> source_paths(const fs::path& path) {
    if (is_vrt(path)) return checked_sources(path).paths;
    std::vector<fs::path> paths = sidecars_of(path);
    paths.insert(paths.begin(), path);
    return paths;
}

}  // namespace tafoni::gis
