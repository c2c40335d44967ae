// File system helpers shared by the code that writes output folders and tile pyramids.
#pragma once

#include "io/output_file.h"

#include <filesystem>

namespace tafoni::folder {

/// The same absolute path for every spelling of one location, whether or not a file exists there yet. Throws
/// an Error of kind `bad_output` if the system cannot resolve it.
std::filesystem::path canonical_path(const std::filesystem::path& path);

/// The absolute path `folder` if it exists, or else its nearest ancestor that does.
std::filesystem::path nearest_existing_folder(std::filesystem::path folder);

/// Removes the temporary files that killed processes left, among those that a plain or recursive directory
/// iterator visits.
template <class DirectoryIterator>
void remove_unfinished_files(DirectoryIterator entry) {
    std::error_code ignored;
    for (; entry != end(entry); entry.increment(ignored)) {
        if (io::has_temporary_name(*entry) && entry->is_regular_file(ignored))
            std::filesystem::remove(*entry, ignored);
    }
}

}  // namespace tafoni::folder
