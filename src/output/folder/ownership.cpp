#include "output/folder/ownership.h"

#include "io/file_hash.h"
#include "output/folder/infer_manifest.h"

namespace tafoni::folder {

namespace fs = std::filesystem;

Ownership::Ownership(fs::path folder, bool infers_manifest)
    : folder_(std::move(folder)), infers_manifest_(infers_manifest) {
    refresh();
}

void Ownership::refresh() {
    const std::optional<Manifest> manifest = read_manifest(folder_);
    has_manifest_ = manifest.has_value();
    manifest_ = manifest ? *manifest : infers_manifest_ ? infer_manifest(folder_) : Manifest();
}

const std::string& Ownership::hash_of(const fs::path& name, const Context& context) {
    const fs::file_time_type time = fs::last_write_time(folder_ / name);
    CachedHash& cached = hash_cache_[name];
    if (cached.hash.empty() || cached.time != time) cached = {time, file_hash(folder_ / name, context)};
    return cached.hash;
}

FileStatus Ownership::status_of(const fs::path& name, const Context& context) {
    std::error_code ignored;
    if (!fs::is_regular_file(folder_ / name, ignored)) return FileStatus::absent;
    const auto listed = manifest_.files.find(name);
    if (listed == manifest_.files.end()) return FileStatus::foreign;
    // An inferred manifest has no hashes, so the files that it lists count as unchanged.
    return !has_manifest_ || listed->second.hash == hash_of(name, context) ? FileStatus::generated
                                                                           : FileStatus::edited;
}

}  // namespace tafoni::folder
