#include "blender.h"

#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>

namespace tafoni::bench {

double blender_seconds(std::string_view script, int count) {
    constexpr std::string_view mark = "seconds ";
    const std::string command =
        fmt::format("blender --background --factory-startup --threads 1 --python '{}/{}' -- {}",
                    TAFONI_BENCH_FOLDER, script, count);
    // NOLINTNEXTLINE(bugprone-command-processor): the command is our own.
    const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(command.c_str(), "r"), pclose);
    for (std::array<char, 256> line{}; output && std::fgets(line.data(), line.size(), output.get());) {
        if (std::string_view(line.data()).starts_with(mark)) return std::strtod(&line[mark.size()], nullptr);
    }
    fmt::print(stderr, "Blender gave no time. Check that this runs:\n{}\n", command);
    std::exit(1);
}

}  // namespace tafoni::bench
