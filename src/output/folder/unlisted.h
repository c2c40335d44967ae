// Folders with no manifest: those of Tafoni 0.1, and copies that left hidden files behind.
#pragma once

#include <filesystem>
#include <set>

namespace tafoni::folder {

/// Whether the file opens as a recipe that Tafoni saved does.
bool is_saved_recipe(const std::filesystem::path& path);

/// What the saved recipe in such a folder tells of the files beside it.
class UnlistedSet {
public:
    explicit UnlistedSet(std::filesystem::path folder);

    /// Those of the recipe's usual set that are there, and no newer than the recipe.
    [[nodiscard]] const std::set<std::filesystem::path>& files() const { return files_; }

    /// Whether a file was written while they were, as a layer of the same run is.
    [[nodiscard]] bool is_as_old(const std::filesystem::path& name) const;

private:
    std::filesystem::path folder_;
    std::set<std::filesystem::path> files_;
    std::filesystem::file_time_type first_time_ = std::filesystem::file_time_type::max();
    std::filesystem::file_time_type last_time_ = std::filesystem::file_time_type::min();
};

}  // namespace tafoni::folder
