#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tafoni::test {

struct Finished {
    int status = 0;  ///< The exit status, or 128 plus the signal that ended it.
    std::string out;
    std::string err;
    long peak_kilobytes = 0;
};

/// Runs a program, found on the PATH, in `directory` and waits for it. No shell is involved.
Finished run_program(const std::vector<std::string>& command, const std::filesystem::path& directory = ".");

}  // namespace tafoni::test
