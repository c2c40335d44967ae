// The fixture for end-to-end tests of the `tafoni` program.
#pragma once

#include "core/text.h"
#include "support/external_checkers.h"
#include "support/files.h"
#include "support/process.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace tafoni::test {

/// Runs the real program in a temporary folder.
class Program : public testing::Test {
protected:
    Program() { write_file(folder / "in/hill.csv", "1,20,3,9\n40,90,60,8\n7,80,9,7\n5,6,7,8\n"); }

    /// Runs a shell script in the test's folder, with the program on its PATH.
    Finished shell(const std::string& script) {
        return run_program({"sh", "-c", R"(PATH="$0:$PATH"; )" + script, TAFONI_PROGRAM_FOLDER},
                           folder.path());
    }

    /// Standard output of a run that must succeed.
    std::string succeed(const std::string& arguments) {
        const Finished run = shell("tafoni " + arguments);
        EXPECT_EQ(run.status, 0) << arguments << "\n" << run.err;
        return run.out;
    }

    void expect_failure(const std::string& arguments, int status, const std::string& words) {
        const auto before = files_in(".");
        const Finished run = shell("tafoni " + arguments);
        EXPECT_EQ(run.status, status) << arguments;
        EXPECT_THAT(run.err, testing::AllOf(testing::StartsWith("tafoni: "), testing::HasSubstr(words)))
            << arguments;
        EXPECT_LE(std::count(run.err.begin(), run.err.end(), '\n'), 2) << run.err;
        EXPECT_THAT(run.out, testing::IsEmpty()) << arguments;
        EXPECT_EQ(files_in("."), before) << arguments;
    }

    void expect_valid(const std::string& name) {
        const GltfReport findings = validate_gltf(folder / name);
        EXPECT_EQ(findings.errors + findings.warnings, 0) << name << "\n" << findings.messages;
    }

    /// The output of a Blender script in tests/tools, run on `files`, which the shell expands.
    std::string import_in_blender(const std::string& files,
                                  const std::string& tool = "import_in_blender.py") {
        const std::string script = source_directory() / "tests/tools" / tool;
        return shell("blender --background --factory-startup --python '" + script + "' -- " + files).out;
    }

    /// Each file's name, and a hash of its bytes. Manifests are skipped, since they have tests of their own.
    std::map<std::string, std::size_t> files_in(std::string_view name) {
        std::map<std::string, std::size_t> files;
        for (const std::filesystem::path& path :
             std::filesystem::recursive_directory_iterator(folder / name)) {
            if (!std::filesystem::is_regular_file(path) || path.filename() == ".tafoni") continue;
            files[path.lexically_relative(folder / name)] = std::hash<std::string>()(read_file(path));
        }
        return files;
    }

    /// Evaluates a JavaScript expression in Node.js, with the parsed JSON as `report`.
    std::string from_json(const std::string& json, const std::string& expression) {
        const TemporaryDirectory scratch;
        write_file(scratch / "report.json", json);
        const Finished run =
            run_program({"node", "-p", "const report = require('./report.json'); String(" + expression + ")"},
                        scratch.path());
        return std::string(trim(run.out + run.err));
    }

    /// The same for an expression that gives a list of numbers.
    std::vector<double> numbers_from(const std::string& json, const std::string& expression) {
        const std::string list = from_json(json, expression);
        std::vector<double> numbers;
        for (const std::string_view word : split(list, ","))
            numbers.push_back(parse_number(word).value_or(NAN));
        return numbers;
    }

    TemporaryDirectory folder;
};

}  // namespace tafoni::test
