// OBJ and GLB files as triangles, read with none of the library's code.
#include "support/files.h"
#include "support/overlaps.h"

#include <tiny_gltf.h>
#include <glm/gtc/quaternion.hpp>

#include <cstring>
#include <sstream>

namespace tafoni::test {
namespace {

std::vector<Soup> read_obj(const std::filesystem::path& path) {
    std::vector<Soup> solids;
    std::vector<glm::dvec3> vertices;
    std::istringstream lines(read_file(path));
    for (std::string line, word; std::getline(lines, line);) {
        if (line.starts_with("o ") || (solids.empty() && line.starts_with("v "))) solids.emplace_back();
        if (!line.starts_with("v ") && !line.starts_with("f ")) continue;
        std::istringstream words(line.substr(2));
        std::vector<double> numbers;
        while (words >> word) numbers.push_back(std::stod(word));
        if (line[0] == 'v') vertices.emplace_back(glm::vec3(numbers[0], numbers[1], numbers[2]));
        const auto vertex = [&](std::size_t i) {
            return vertices.at(static_cast<std::size_t>(numbers[i]) - 1);
        };
        for (std::size_t i = 2; line[0] == 'f' && i < numbers.size(); ++i)
            solids.back().push_back({vertex(0), vertex(i - 1), vertex(i)});
    }
    return solids;
}

template <class T>
T element(const tinygltf::Model& model, int accessor, std::size_t index) {
    const tinygltf::BufferView& view = model.bufferViews[model.accessors[accessor].bufferView];
    T value;
    std::memcpy(&value, &model.buffers[0].data[view.byteOffset + index * sizeof(T)], sizeof(T));
    return value;
}

std::uint32_t vertex_number(const tinygltf::Model& model, int accessor, std::size_t corner) {
    const bool is_short = model.accessors[accessor].componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    return is_short ? element<std::uint16_t>(model, accessor, corner)
                    : element<std::uint32_t>(model, accessor, corner);
}

std::vector<Soup> read_glb(const std::filesystem::path& path) {
    tinygltf::Model model;
    std::string problem;
    if (!tinygltf::TinyGLTF().LoadBinaryFromFile(&model, &problem, &problem, path))
        throw std::runtime_error(problem);
    std::vector<Soup> solids;
    for (const tinygltf::Node& node : model.nodes) {
        const std::vector<double>& q = node.rotation;
        const glm::mat3 turn =
            q.empty() ? glm::mat3(1) : glm::mat3_cast(glm::quat(glm::dquat(q[3], q[0], q[1], q[2])));
        const glm::mat3 matrix = turn * static_cast<float>(node.scale.empty() ? 1 : node.scale[0]);
        const std::vector<double>& t = node.translation;
        const glm::vec3 move = t.empty() ? glm::vec3(0) : glm::vec3(t[0], t[1], t[2]);
        const tinygltf::Primitive& mesh = model.meshes[node.mesh].primitives[0];
        Soup& soup = solids.emplace_back(model.accessors[mesh.indices].count / 3);
        for (std::size_t i = 0; i < 3 * soup.size(); ++i) {
            const std::uint32_t vertex = vertex_number(model, mesh.indices, i);
            soup[i / 3][i % 3] =
                matrix * element<glm::vec3>(model, mesh.attributes.at("POSITION"), vertex) + move;
        }
    }
    return solids;
}

}  // namespace

std::vector<Soup> read_solids(const std::filesystem::path& path) {
    return path.extension() == ".glb" ? read_glb(path) : read_obj(path);
}

}  // namespace tafoni::test
