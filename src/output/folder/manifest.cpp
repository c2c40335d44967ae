#include "output/folder/manifest.h"

#include "platform/utf8.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>

namespace tafoni::folder {

NLOHMANN_JSON_SERIALIZE_ENUM(RequestKind, {{RequestKind::named, "named"},
                                           {RequestKind::default_set, "set"},
                                           {RequestKind::layer, "layer"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ManifestEntry, hash, request, family, recipe, world, window)

namespace {

namespace fs = std::filesystem;

/// A manifest may come with a download, so its paths must not lead out of the folder.
bool stays_within(const fs::path& name) {
    return !name.has_root_path() && name.has_filename() && name == name.lexically_normal() &&
           *name.begin() != "..";
}

}  // namespace

std::string Manifest::text() const {
    nlohmann::json json = {{"about", "What Tafoni wrote here, and so may replace."},
                           {"files", nlohmann::json::object()}};
    for (const auto& [name, entry] : files) json["files"][to_generic_utf8(name)] = entry;
    return json.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

std::optional<Manifest> read_manifest(const fs::path& folder) try {
    std::error_code ignored;
    if (!fs::is_regular_file(folder / manifest_name, ignored)) return std::nullopt;
    const auto json = nlohmann::json::parse(std::ifstream(folder / manifest_name));
    Manifest manifest;
    for (const auto& item : json.at("files").items()) {
        const fs::path name = path_from_utf8(item.key());
        if (stays_within(name)) manifest.files[name] = item.value().get<ManifestEntry>();
    }
    return manifest;
} catch (const nlohmann::json::exception&) {
    return Manifest{.is_damaged = true};
}

}  // namespace tafoni::folder
