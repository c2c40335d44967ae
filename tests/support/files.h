#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tafoni::test {

std::filesystem::path source_directory();

/// A real input file, such as "elevation/volcano.csv". These live beside the repository, not in it.
std::filesystem::path data_file(std::string_view name);

#define SKIP_WITHOUT_DATA() \
    if (!std::filesystem::exists(::tafoni::test::data_file(""))) GTEST_SKIP() << "../shared/data is absent"

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// A new folder that is removed with its contents at the end of the test.
class TemporaryDirectory {
public:
    TemporaryDirectory();
    ~TemporaryDirectory();
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

}  // namespace tafoni::test
