#include "output/folder/ownership.h"

#include "io/file_hash.h"
#include "output/folder/unlisted.h"

namespace tafoni::folder {

namespace fs = std::filesystem;

Ownership::Ownership(fs::path folder, bool adopts) : folder_(std::move(folder)), adopts_(adopts) {
    refresh();
}

void Ownership::refresh() {
    const std::optional<Manifest> manifest = read_manifest(folder_);
    has_manifest_ = manifest.has_value();
    manifest_ = manifest ? *manifest : adopts_ ? infer_manifest(folder_) : Manifest();
}

const std::string& Ownership::hash_of(const fs::path& name, const Context& context) {
    const fs::file_time_type time = fs::last_write_time(folder_ / name);
    Reading& reading = readings_[name];
    if (reading.hash.empty() || reading.time != time) reading = {time, file_hash(folder_ / name, context)};
    return reading.hash;
}

Ownership::Verdict Ownership::judge(const fs::path& name, const Context& context) {
    std::error_code ignored;
    if (!fs::is_regular_file(folder_ / name, ignored)) return Verdict::absent;
    const auto listed = manifest_.files.find(name);
    if (listed == manifest_.files.end()) return Verdict::foreign;
    return !has_manifest_ || listed->second.hash == hash_of(name, context) ? Verdict::own : Verdict::edited;
}

}  // namespace tafoni::folder
