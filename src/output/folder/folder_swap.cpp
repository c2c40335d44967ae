#include "output/folder/folder_swap.h"

#include "io/file_lock.h"
#include "platform/disk.h"
#include "platform/utf8.h"

#include <set>

namespace tafoni::folder {
namespace {

namespace fs = std::filesystem;
using SourcesByName = std::map<fs::path, fs::path>;

/// A folder with more unrelated files than this is not just Tafoni's output, and would be slow to mirror.
constexpr std::size_t max_other_files = 2000;

fs::path mirror_path_of(const fs::path& folder) {
    return folder.parent_path() / path_from_utf8("." + to_utf8(folder.filename()) + ".tafoni-twin");
}

/// Maps each name that the folder will hold to its source file. Empty if the folder has too many files, or an
/// unrelated subfolder that another program may be working in.
SourcesByName files_after_changes(const fs::path& folder, const SourcesByName& changes,
                                  const fs::path& workspace) {
    std::set<fs::path> subfolders;
    for (const auto& [name, source] : changes) subfolders.insert(name.parent_path());
    SourcesByName files = changes;
    for (fs::recursive_directory_iterator entry(folder); entry != end(entry); ++entry) {
        const fs::path name = entry->path().lexically_relative(folder);
        if (entry->path() == workspace) {
            entry.disable_recursion_pending();
        } else if (!fs::is_directory(entry->symlink_status())) {
            files.emplace(name, entry->path());
        } else if (!subfolders.contains(name)) {
            return {};
        }
        if (files.size() > changes.size() + max_other_files) return {};
    }
    std::erase_if(files, [](const auto& file) { return file.second.empty(); });
    return files;
}

fs::file_time_type modification_time(const fs::path& path) {
    std::error_code ignored;
    return fs::last_write_time(path, ignored);
}

}  // namespace

FolderSwap::FolderSwap(const fs::path& folder, const SourcesByName& changes, const fs::path& workspace)
    : folder_(folder), mirror_(mirror_path_of(folder)) {
    try {
        const SourcesByName files = files_after_changes(folder, changes, workspace);
        if (files.empty() || !fs::create_directory(mirror_, folder)) return;
        fs::permissions(mirror_, fs::status(folder).permissions());
        for (const auto& [name, source] : files) {
            fs::create_directories((mirror_ / name).parent_path());
            fs::create_hard_link(source, mirror_ / name);
            mirrored_files_.emplace(name, modification_time(source));
        }
        is_swapped_ = platform::exchange(folder_, mirror_);
    } catch (const fs::filesystem_error&) {
        // The file system has no hard links, or the parent folder is read-only or on another disk.
        is_swapped_ = false;
    }
}

FolderSwap::~FolderSwap() {
    // If the swap back fails, the mirror stays in place, and has the same contents.
    if (is_swapped_ && platform::exchange(folder_, mirror_)) rescue_new_files();
    std::error_code ignored;
    fs::remove_all(mirror_, ignored);
}

/// Moves into the real folder any file that another program saved into the mirror while it stood in.
void FolderSwap::rescue_new_files() const {
    std::error_code error;
    for (fs::directory_iterator entry(mirror_, error); !error && entry != end(entry);
         entry.increment(error)) {
        const fs::path name = entry->path().filename();
        // Paths sort by component, so this finds `name` itself or else the first linked file below it.
        const auto first_match = mirrored_files_.lower_bound(name);
        const bool is_subfolder = first_match != mirrored_files_.end() && first_match->first != name &&
                                  *first_match->first.begin() == name;
        const bool is_unchanged = first_match != mirrored_files_.end() && first_match->first == name &&
                                  first_match->second == modification_time(*entry);
        std::error_code ignored;
        if (!is_subfolder && !is_unchanged) fs::rename(*entry, folder_ / name, ignored);
    }
}

void FolderSwap::remove_abandoned_mirror(const fs::path& folder) {
    const fs::path mirror = mirror_path_of(folder);
    std::error_code ignored;
    // The killed run created the lock file after writing all its files, so any newer file is the user's.
    const fs::path lock = mirror / io::folder_lock_name;
    const fs::file_time_type lock_time =
        fs::exists(lock, ignored) ? modification_time(lock) : fs::file_time_type::max();
    // If the run was killed while the two were swapped, the directory at the mirror's path is the original
    // folder. A shell or an editor may have saved files there since, so rescue those.
    for (const fs::directory_entry& entry : fs::directory_iterator(mirror, ignored)) {
        const fs::path destination = folder / entry.path().filename();
        if (entry.is_regular_file(ignored) && !to_utf8(destination.filename()).starts_with(".tafoni") &&
            modification_time(entry) > std::max(lock_time, modification_time(destination)))
            fs::rename(entry, destination, ignored);
    }
    fs::remove_all(mirror, ignored);
}

}  // namespace tafoni::folder
