#include "gis/source_files.h"

#include "core/fail.h"
#include "core/text.h"
#include "gis/dataset.h"

#include <cpl_minixml.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <set>

namespace tafoni::gis {
namespace {

namespace fs = std::filesystem;
using Names = std::initializer_list<std::string_view>;

constexpr std::uintmax_t largest_vrt_bytes = 16 << 20;
constexpr int deepest_nesting = 32;

bool is_among(std::string_view name, Names names) {
    return std::ranges::find(names, name) != names.end();
}

/// Finds files by their names in any case, as GDAL does, and lists each folder once.
class Siblings {
public:
    /// Those beside `path` that have one of the endings, after its name or after its stem.
    std::vector<fs::path> of(const fs::path& path, Names after_name, Names after_stem) {
        const Listing& listing = listing_of(path.parent_path());
        std::vector<fs::path> found;
        for (const auto& [start, endings] :
             {std::pair(path.filename(), after_name), {path.stem(), after_stem}}) {
            for (const std::string_view ending : endings) {
                const auto named = listing.find(lower_case(start.string()).append(ending));
                if (named == listing.end()) continue;
                for (const fs::path& name : named->second) found.push_back(path.parent_path() / name);
            }
        }
        std::erase(found, path);
        return found;
    }

private:
    /// Names, by their lower case.
    using Listing = std::map<std::string, std::set<fs::path>>;

    const Listing& listing_of(const fs::path& folder) {
        const auto [listing, is_new] = listings_.try_emplace(folder);
        if (!is_new) return listing->second;
        std::error_code error;
        for (fs::directory_iterator entry(folder / ".", error); !error && entry != end(entry);
             entry.increment(error)) {
            std::error_code ignored;
            const fs::path name = entry->path().filename();
            if (entry->is_regular_file(ignored)) listing->second[lower_case(name.string())].insert(name);
        }
        return listing->second;
    }

    std::map<fs::path, Listing> listings_;
};

std::vector<fs::path> sidecars_among(Siblings& siblings, const fs::path& path) {
    const std::string extension = extension_of(path);
    if (is_among(extension, {".asc", ".csv", ".shp", ".tsv", ".txt", ".xyz"}))
        return siblings.of(path, {}, {".prj"});
    if (extension == ".png") return siblings.of(path, {".aux.xml"}, {".pgw", ".pngw", ".wld", ".prj"});
    if (extension == ".img") return siblings.of(path, {".aux.xml", ".msk"}, {".ige"});
    if (!is_among(extension, {".tif", ".tiff"})) return siblings.of(path, {".aux.xml", ".msk"}, {});
    return siblings.of(path, {".aux.xml", ".msk"}, {".tfw", ".tifw", ".tiffw", ".wld", ".tab", ".prj"});
}

/// By its opening bytes, as GDAL tells.
bool is_vrt(const fs::path& path) {
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) return false;
    std::string opening(1024, '\0');
    std::ifstream(path, std::ios::binary).read(opening.data(), std::ssize(opening));
    return opening.find("<VRTDataset") != std::string::npos;
}

/// An element's or attribute's own text, or that of its child `name`. GDAL takes either for the other.
std::string value_of(const CPLXMLNode& node, const std::string& name = "") {
    return GDAL(CPLGetXMLValue)(&node, name.c_str(), "");
}

bool is_address(std::string_view text) {
    const std::string plain = lower_case(trim(text));
    return plain.find("://") != std::string::npos || plain.find("/vsi") != std::string::npos ||
           plain.starts_with("//") || plain.starts_with(R"(\\)");
}

bool copies_whole_pixels(const CPLXMLNode& source) {
    const auto number = [&](const std::string& name) {
        return parse_number(value_of(source, name)).value_or(0);
    };
    const auto is_whole = [&](const std::string& name) { return number(name) == std::floor(number(name)); };
    return std::ranges::all_of(std::array<std::string, 2>{"x", "y"}, [&](const std::string& axis) {
        return number("SrcRect." + axis + "Size") == number("DstRect." + axis + "Size") &&
               is_whole("SrcRect." + axis + "Off") && is_whole("DstRect." + axis + "Off");
    });
}

class Vetting {
public:
    /// Only a raster that `counts` is among the paths.
    void add_raster(const fs::path& path, int depth, bool counts) {
        if (depth > deepest_nesting)
            fail(ErrorKind::bad_input, "It nests over {} deep. Convert it to a GeoTIFF.", deepest_nesting);
        if (!seen_.insert(identity_of(path)).second) return;
        if (counts) {
            files_.paths.push_back(path);
            std::ranges::copy(sidecars_among(siblings_, path), std::back_inserter(files_.paths));
        }
        if (is_vrt(path)) add_vrt(path, depth);
        // GDAL opens masks and overviews as rasters in their own right, so one could be a VRT.
        for (const fs::path& each : siblings_.of(path, {".msk", ".ovr", ".aux"}, {".aux"})) {
            add_raster(each, depth + 1, false);
            if (const Format* format = identify(plain_name(each), DataKind::raster))
                check_overviews(plain_name(each), *format);
        }
    }

    SourceFiles take() && { return std::move(files_); }

private:
    /// A link to a file has sidecars of its own, so only links among folders are followed.
    static fs::path identity_of(const fs::path& path) {
        return fs::weakly_canonical(fs::absolute(path).parent_path()) / path.filename();
    }

    void add_source(const fs::path& path, int depth) {
        std::error_code ignored;
        if (!fs::is_regular_file(path, ignored))
            fail(ErrorKind::bad_input, "Its source {} is missing. Put it back, or correct its path.",
                 path.string());
        if (seen_.contains(identity_of(path))) return;
        add_raster(path, depth, true);
        const Format* format = identify(plain_name(path), DataKind::raster);
        if (!format) {
            fail(ErrorKind::bad_input,
                 "Its source {} is of no format that Tafoni reads. Convert it to a GeoTIFF.", path.string());
        }
        open_dataset(plain_name(path), *format);
    }

    void add_vrt(const fs::path& path, int depth) {
        if (fs::file_size(path) > largest_vrt_bytes)
            fail(ErrorKind::bad_input, "It is over {}, the limit for a VRT. Crop it.",
                 bytes_text(largest_vrt_bytes));
        const Owned<CPLXMLNode*> root(GDAL(CPLParseXMLFile)(plain_name(path).c_str()),
                                      GDAL(CPLDestroyXMLNode));
        if (!root) fail(ErrorKind::bad_input, "It is a damaged VRT ({}). Build it again.", last_error());
        add_nodes(root.get(), fs::canonical(path).parent_path(), depth);
    }

    void add_nodes(const CPLXMLNode* node, const fs::path& folder, int depth) {
        for (; node; node = node->psNext) {
            if (node->eType != CXT_Element && node->eType != CXT_Attribute) continue;
            const std::string name = lower_case(node->pszValue);
            if (name == "metadata" || name.starts_with("xmlns")) continue;
            check_node(name, value_of(*node));
            if (is_among(name, {"sourcefilename", "sourcedataset"}))
                add_source(source_in(*node, folder), depth + 1);
            files_.are_resampled |=
                is_among(name, {"gdalwarpoptions", "kernel", "lut", "exponent", "scaleratio"}) ||
                (name.ends_with("source") && !copies_whole_pixels(*node));
            add_nodes(node->psChild, folder, depth);
        }
    }

    static void check_node(std::string_view name, const std::string& value) {
        // The remarks in a WKT may cite a web page.
        const bool is_wkt = name.ends_with("srs") && value.find('[') < value.find_first_of("/:\\");
        if (!is_wkt && is_address(value)) {
            fail(ErrorKind::bad_input,
                 "It names the address '{:.100}', and Tafoni opens only local files. Download or unpack that "
                 "first.",
                 trim(value));
        }
        const bool is_plain =
            name == "subclass"
                ? is_among(lower_case(value),
                           {"vrtsourcedrasterband", "vrtwarpeddataset", "vrtwarpedrasterband"})
                : !name.starts_with("pixelfunction") &&
                      !is_among(name, {"openoptions", "rpctransformer", "geoloctransformer", "group"});
        if (is_plain) return;
        fail(
            ErrorKind::bad_input,
            "It uses {:.40}, and Tafoni reads only a VRT that joins or warps files. Convert it to a GeoTIFF.",
            name == "subclass" ? std::string_view(value) : name);
    }

    static fs::path source_in(const CPLXMLNode& node, const fs::path& folder) {
        const std::string name = value_of(node);
        // Past a drive's letter, a colon makes the name a driver's own syntax.
        if (name.find(':', 2) != std::string::npos || name.find('<') != std::string::npos)
            fail(ErrorKind::bad_input, "Its source '{:.100}' is no plain path. Convert that to a GeoTIFF.",
                 name);
        const std::string relative = value_of(node, "relativeToVRT");
        if (!is_among(relative, {"", "0", "1"}))
            fail(ErrorKind::bad_input, "It has '{:.40}' for relativeToVRT. Give 0 or 1.", relative);
        return relative == "1" ? folder / name : fs::path(name);
    }

    Session session_;
    Siblings siblings_;
    SourceFiles files_;
    std::set<fs::path> seen_;
};

}  // namespace

std::vector<fs::path> sidecars_of(const fs::path& path) {
    Siblings siblings;
    return sidecars_among(siblings, path);
}

SourceFiles vetted_sources(const fs::path& raster) {
    Vetting vetting;
    vetting.add_raster(raster, 0, true);
    return std::move(vetting).take();
}

std::vector<fs::path> source_paths(const fs::path& path) {
    if (is_vrt(path)) return vetted_sources(path).paths;
    std::vector<fs::path> paths = sidecars_of(path);
    paths.insert(paths.begin(), path);
    return paths;
}

}  // namespace tafoni::gis
