// Rules about the code itself: what may include what, and what may call the C library's mathematics.
#include "support/files.h"
#include "support/process.h"

#include "core/text.h"

#include <gmock/gmock.h>

#include <map>
#include <set>

namespace tafoni {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

const std::map<std::string, int, std::less<>> floors = {
    {"platform", 0}, {"core", 1},    {"asset", 2},   {"geometry", 3}, {"relief", 4}, {"gis", 4},
    {"rock", 5},     {"plant", 5},   {"terrain", 5}, {"planet", 6},   {"io", 5},     {"render", 5},
    {"fill", 6},     {"pile", 6},    {"scatter", 6}, {"landing", 7},  {"belt", 7},   {"stream", 7},
    {"recipe", 8},   {"product", 9}, {"output", 10}, {"cli", 11},     {"capi", 11},  {"viewer", 12},
    {"godot", 12},   {"studio", 13},
};

bool may_include(std::string_view module, std::string_view other) {
    // A game links everything up to product without the file and ray-tracing libraries.
    const bool heavy = other == "gis" || other == "io" || other == "render";
    const int ceiling = floors.find(module)->second;
    if (heavy && ceiling < floors.at("output")) return module == other || (module == "io" && other == "gis");
    return module == other || floors.find(other)->second < ceiling;
}

/// The lines of `source`, a file of `module`, that include what it may not.
Names forbidden_includes(std::string_view module, std::string_view source, bool is_public) {
    Names lines;
    for (const std::string_view line : split(source, "\n")) {
        const bool internal = line.starts_with("#include \"");
        if (!internal && !line.starts_with("#include <tafoni/")) continue;
        const std::string_view other = split(line.substr(line.find(internal ? '"' : '/') + 1), "/")[0];
        const bool sees_terrain = internal && module == "scatter" && other == "terrain";
        const bool climbs = other == ".." || (floors.contains(other) && !may_include(module, other));
        if (climbs || sees_terrain || (internal && is_public)) lines.emplace_back(line);
    }
    return lines;
}

TEST(Floors, EveryModuleIncludesOnlyFromBelow) {
    int files = 0;
    for (const char* top : {"include/tafoni", "src", "apps"}) {
        for (const auto& directory : fs::directory_iterator(test::source_directory() / top)) {
            const std::string module = directory.path().filename();
            ASSERT_TRUE(floors.contains(module)) << module << " has no floor";
            for (const auto& file : fs::recursive_directory_iterator(directory)) {
                if (!file.is_regular_file()) continue;
                EXPECT_EQ(forbidden_includes(module, test::read_file(file), top[0] == 'i'), Names{})
                    << file.path();
                ++files;
            }
        }
    }
    EXPECT_GT(files, 50);
}

TEST(Floors, TheCheckSeesEachKindOfBreach) {
    EXPECT_EQ(
        forbidden_includes("asset", "#include <tafoni/core/error.h>\n#include \"asset/blocks.h\"", false),
        Names{});
    EXPECT_EQ(forbidden_includes("core", "#include <tafoni/asset/grid.h>", false).size(), 1);
    EXPECT_EQ(forbidden_includes("scatter", "#include \"terrain/sampler.h\"", false).size(), 1);
    EXPECT_EQ(forbidden_includes("io", "#include \"terrain/world.h\"", false).size(), 1);
    EXPECT_EQ(forbidden_includes("recipe", "#include <tafoni/io/write.h>", false).size(), 1);
    EXPECT_EQ(forbidden_includes("terrain", "#include \"gis/gdal.h\"", false).size(), 1);
    EXPECT_EQ(forbidden_includes("asset", "#include \"core/math.h\"", true).size(), 1);
}

/// Those of `words` that `source` contains.
Names words_in(std::string_view source, const Names& words) {
    Names found;
    for (const std::string& word : words) {
        if (source.find(word) != std::string_view::npos) found.push_back(word);
    }
    return found;
}

/// Expects none of `words` in the folders, except in files whose path has one of the `exempt` parts.
void expect_absent(const Names& words, const Names& folders, const Names& exempt) {
    for (const std::string& folder : folders) {
        for (const auto& file : fs::recursive_directory_iterator(test::source_directory() / folder)) {
            const std::string name = file.path().lexically_relative(test::source_directory());
            if (!file.is_regular_file() || !words_in(name, exempt).empty()) continue;
            EXPECT_EQ(words_in(test::read_file(file), words), Names{}) << name;
        }
    }
}

const Names platform_words = {"__attribute__", "__builtin",       "__asm",     "[[gnu::",   "#pragma GCC",
                              "__x86_64__",    "__aarch64__",     "__linux__", "_WIN32",    "<unistd.h>",
                              "<fcntl.h>",     "<dlfcn.h>",       "<sys/",     "<csignal>", "/proc/",
                              ".string()",     "generic_string()"};

const Names glm_sums = {"glm::dot(",       "glm::cross(",         "glm::length(",      "glm::distance(",
                        "glm::normalize(", "glm::inverse(",       "glm::determinant(", "glm::mat3_cast(",
                        "glm::quat_cast(", "glm::mix(",           "glm::reflect(",     "glm::slerp(",
                        "<glm/geometric",  "<glm/gtc/quaternion", "<glm/matrix",       "<glm/gtx/"};

TEST(Platform, OneModuleKnowsCompilersAndSystems) {
    expect_absent(platform_words, {"src", "apps", "include/tafoni"}, {"src/platform/"});
}

TEST(Platform, NoResultPassesThroughASumOfGlms) {
    expect_absent(glm_sums, {"src"}, {"src/render/", "src/core/vector_math.h"});
}

TEST(Platform, TheCheckSeesTheExemptFiles) {
    const fs::path source = test::source_directory() / "src";
    EXPECT_THAT(words_in(test::read_file(source / "platform/posix/disk.cpp"), platform_words),
                testing::Contains("<unistd.h>"));
    EXPECT_THAT(words_in(test::read_file(source / "core/vector_math.h"), glm_sums),
                testing::Contains("<glm/matrix"));
}

/// The functions that a library imports whose last bit differs between C libraries.
Names inexact_imports(const std::string& library) {
    static const std::set<std::string, std::less<>> inexact = {
        "exp",   "exp2", "exp10", "expm1",  "log",   "log2", "log10", "log1p",  "pow",   "cbrt",
        "hypot", "sin",  "cos",   "sincos", "tan",   "asin", "acos",  "atan",   "atan2", "sinh",
        "cosh",  "tanh", "asinh", "acosh",  "atanh", "erf",  "erfc",  "tgamma", "lgamma"};
    const test::Finished listing = test::run_program({"nm", "--undefined-only", "--portability", library});
    EXPECT_EQ(listing.status, 0) << listing.err;
    Names found;
    for (const std::string_view line : split(listing.out, "\n")) {
        const std::string_view name = line.substr(0, line.find_first_of(" @"));
        const bool suffixed = name.ends_with('f') || name.ends_with('l');
        if (inexact.contains(name) || (suffixed && inexact.contains(name.substr(0, name.size() - 1)))) {
            found.emplace_back(name);
        }
    }
    return found;
}

TEST(PortableMaths, NoLibraryThatShapesResultsImportsTheCLibrarys) {
    for (const std::string_view library : split(TAFONI_EXACT_LIBRARIES, ",")) {
        EXPECT_EQ(inexact_imports(std::string(library)), Names{}) << library;
    }
}

TEST(PortableMaths, TheCheckSeesAProgramThatDoes) {
    EXPECT_THAT(inexact_imports(TAFONI_LIBM_USER), testing::Contains("cos"));
}

}  // namespace
}  // namespace tafoni
