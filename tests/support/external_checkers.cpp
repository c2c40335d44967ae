#include "support/external_checkers.h"

#include "support/files.h"
#include "support/process.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>

#include <cstring>
#include <sstream>
#include <stdexcept>

namespace tafoni::test {
namespace {

namespace fs = std::filesystem;

std::string output_of(const std::vector<std::string>& command) {
    const Finished finished = run_program(command);
    if (finished.status != 0 || !finished.err.empty())
        throw std::runtime_error(command[0] + ": " + finished.err);
    return finished.out;
}

/// From a line such as "samples = 257".
int envi_number(const std::string& header, const std::string& key) {
    return std::stoi(header.substr(header.find('=', header.find('\n' + key)) + 1));
}

}  // namespace

Grid<float> read_with_gdal(const fs::path& path, int band) {
    const TemporaryDirectory scratch;
    output_of({"gdal_translate", "-q", "-of", "ENVI", "-ot", "Float32", "-b", std::to_string(band), path,
               scratch / "band.bin"});
    const std::string header = read_file(scratch / "band.hdr");
    const std::string samples = read_file(scratch / "band.bin");
    Grid<float> grid(envi_number(header, "samples"), envi_number(header, "lines"));
    if (samples.size() != grid.size() * sizeof(float)) throw std::runtime_error("GDAL wrote an odd size");
    std::memcpy(grid.data(), samples.data(), samples.size());
    return grid;
}

Grid<float> read_with_openexr(const fs::path& path, const char* channel) {
    Imf::InputFile file(path.c_str());
    if (file.header().channels()[channel].type != Imf::FLOAT) throw std::runtime_error("it holds no floats");
    const Imath::Box2i window = file.header().dataWindow();
    Grid<float> grid(window.size().x + 1, window.size().y + 1);
    Imf::FrameBuffer frame;
    frame.insert(channel, Imf::Slice::Make(Imf::FLOAT, grid.data(), window));
    file.setFrameBuffer(frame);
    file.readPixels(window.min.y, window.max.y);
    return grid;
}

GltfReport validate_gltf(const fs::path& path) {
    std::istringstream report(output_of({"node", source_directory() / "tests/tools/validate_gltf.js", path}));
    GltfReport findings;
    if (!(report >> findings.errors >> findings.warnings))
        throw std::runtime_error("the validator gave no report");
    std::getline(report >> std::ws, findings.messages, '\0');
    return findings;
}

}  // namespace tafoni::test
