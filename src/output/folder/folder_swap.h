// Makes a series of renames in a folder look atomic to other processes. While they happen, a mirror stands in
// the folder's place: a hidden sibling folder of hard links, which already shows the end result.
#pragma once

#include <filesystem>
#include <map>

namespace tafoni::folder {

/// The constructor builds the mirror and atomically exchanges it with the folder. The caller then renames
/// files in the real folder, and the destructor exchanges the two back. If the process is killed in between,
/// the mirror stays in place with the complete new files. Swapping back matters because a shell or an editor
/// may have the original directory open.
class FolderSwap {
public:
    /// `changes` maps a name in the folder to its new file, or to an empty path if it is to be removed.
    /// `workspace` is the subfolder in which the new files wait, and is not mirrored. Does nothing if the
    /// system cannot swap folders, or if the folder has subfolders that the changes do not touch.
    FolderSwap(const std::filesystem::path& folder,
               const std::map<std::filesystem::path, std::filesystem::path>& changes,
               const std::filesystem::path& workspace);
    ~FolderSwap();
    FolderSwap(const FolderSwap&) = delete;
    FolderSwap& operator=(const FolderSwap&) = delete;

    /// Where the real folder is while this object lives.
    [[nodiscard]] const std::filesystem::path& real_folder() const { return is_swapped_ ? mirror_ : folder_; }

    /// Removes the mirror that a killed process left. The folder's lock must be held.
    static void remove_abandoned_mirror(const std::filesystem::path& folder);

private:
    void rescue_new_files() const;

    std::filesystem::path folder_;
    std::filesystem::path mirror_;
    /// Every file of the mirror, with its modification time.
    std::map<std::filesystem::path, std::filesystem::file_time_type> mirrored_files_;
    bool is_swapped_ = false;
};

}  // namespace tafoni::folder
