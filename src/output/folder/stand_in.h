#pragma once

#include <filesystem>
#include <map>

namespace tafoni::folder {

/// Hides the renames that change a folder. A twin of hard links, which has the new files already, takes the
/// folder's place in one step, and gives it back in another. So a process that is killed between them leaves
/// the whole new set, and one that is not leaves the very folder that a shell or an editor has open.
class StandIn {
public:
    /// `changes` leads from a name in the folder to its new file, or to an empty path if it goes. Stays away
    /// where the system cannot do this, or where the folder has subfolders that the changes do not touch.
    StandIn(const std::filesystem::path& folder,
            const std::map<std::filesystem::path, std::filesystem::path>& changes,
            const std::filesystem::path& workspace);
    ~StandIn();
    StandIn(const StandIn&) = delete;
    StandIn& operator=(const StandIn&) = delete;

    /// Where the real folder is meanwhile.
    [[nodiscard]] const std::filesystem::path& real_folder() const { return is_in_place_ ? twin_ : folder_; }

    /// Removes the twin that a killed process left. The folder's lock must be held.
    static void sweep(const std::filesystem::path& folder);

private:
    void rescue_new_files() const;

    std::filesystem::path folder_;
    std::filesystem::path twin_;
    /// Every file of the twin, and when it was last written.
    std::map<std::filesystem::path, std::filesystem::file_time_type> linked_;
    bool is_in_place_ = false;
};

}  // namespace tafoni::folder
