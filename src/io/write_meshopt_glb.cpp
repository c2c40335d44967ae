// Writes binary glTF 2.0 with KHR_mesh_quantization and EXT_meshopt_compression. Tafoni rounds the values,
// and meshoptimizer's codecs are lossless, so what a reader decodes does not depend on that library's
// version.
#include "io/glb_container.h"
#include "io/writers.h"

#include <meshoptimizer.h>
#include <tiny_gltf.h>
#include <glm/common.hpp>
#include <glm/gtc/type_precision.hpp>
#include <nlohmann/json.hpp>

#include <cmath>
#include <mutex>

namespace tafoni::io {
namespace {

using GltfJson = nlohmann::ordered_json;

constexpr const char* meshopt_extension = "EXT_meshopt_compression";

/// Rounds to nearest, whatever the rounding mode.
template <int size>
glm::vec<size, int> nearest_integers(const glm::vec<size, float>& values, double scale) {
    return glm::floor(glm::vec<size, double>(values) * scale + 0.5);
}

/// Positions for the extension's exponential filter: each coordinate is a signed 24-bit integer, times the
/// power of two in its top byte.
struct SteppedPositions {
    std::vector<glm::uvec3> words;
    glm::dvec3 low = glm::dvec3(INFINITY);
    glm::dvec3 high = glm::dvec3(-INFINITY);
};

SteppedPositions stepped_positions(const std::vector<glm::vec3>& positions, double max_step) {
    float largest = 0;
    for (const glm::vec3& position : positions)
        largest = std::max({largest, std::abs(position.x), std::abs(position.y), std::abs(position.z)});
    const int exponent = std::ilogb(std::max(max_step, std::ldexp(double{largest}, -21)));
    const double step = std::ldexp(1.0, exponent);
    SteppedPositions stepped;
    for (const glm::vec3& position : positions) {
        const glm::ivec3 steps = nearest_integers(position, 1 / step);
        stepped.words.push_back((glm::uvec3(steps) & 0xffffffU) | static_cast<std::uint32_t>(exponent) << 24);
        stepped.low = glm::min(stepped.low, glm::dvec3(steps) * step);
        stepped.high = glm::max(stepped.high, glm::dvec3(steps) * step);
    }
    return stepped;
}

/// Fills a GLB's buffer with compressed views, and lists them. Each decodes into a second buffer, which has
/// no bytes in the file.
class CompressedViews {
public:
    explicit CompressedViews(GlbBuffer& buffer) : buffer_(buffer) {
        // Later versions of the library default to a format that the extension does not have.
        static std::once_flag once;
        std::call_once(once, [] {
            meshopt_encodeVertexVersion(0);
            meshopt_encodeIndexVersion(1);
        });
    }

    template <class T>
    int add_attribute(const std::vector<T>& values, const char* filter = "NONE") {
        std::vector<unsigned char> bytes(meshopt_encodeVertexBufferBound(values.size(), sizeof(T)));
        bytes.resize(
            meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), values.data(), values.size(), sizeof(T)));
        const int view = add(bytes, values.size(), sizeof(T), "ATTRIBUTES", TINYGLTF_TARGET_ARRAY_BUFFER);
        views_[view]["byteStride"] = sizeof(T);
        views_[view]["extensions"][meshopt_extension]["filter"] = filter;
        return view;
    }

    /// They decode to 16 bits.
    int add_indices(const Mesh& mesh) {
        const std::size_t count = 3 * mesh.triangles.size();
        std::vector<unsigned char> bytes(meshopt_encodeIndexBufferBound(count, mesh.positions.size()));
        bytes.resize(
            meshopt_encodeIndexBuffer(bytes.data(), bytes.size(), mesh.triangles.front().data(), count));
        return add(bytes, count, sizeof(std::uint16_t), "TRIANGLES", TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
    }

    int add_png(const Image& image, const Context& context) {
        const std::size_t start = buffer_.size();
        buffer_.add_png(image, context);
        views_.push_back({{"buffer", 0}, {"byteOffset", start}, {"byteLength", buffer_.size() - start}});
        buffer_.align();
        return static_cast<int>(views_.size() - 1);
    }

    void list_in(GltfJson& gltf) const {
        gltf["bufferViews"] = views_;
        gltf["buffers"] = {
            {{"byteLength", buffer_.size()}},
            {{"byteLength", decoded_bytes_}, {"extensions", {{meshopt_extension, {{"fallback", true}}}}}}};
    }

private:
    int add(std::span<const unsigned char> bytes, std::size_t count, std::size_t stride, const char* mode,
            int target) {
        const GltfJson source = {{"buffer", 0},
                                 {"byteOffset", buffer_.size()},
                                 {"byteLength", bytes.size()},
                                 {"byteStride", stride},
                                 {"count", count},
                                 {"mode", mode}};
        views_.push_back({{"buffer", 1},
                          {"byteOffset", decoded_bytes_},
                          {"byteLength", count * stride},
                          {"target", target},
                          {"extensions", {{meshopt_extension, source}}}});
        decoded_bytes_ += (count * stride + 3) / 4 * 4;
        buffer_.copy(bytes);
        buffer_.align();
        return static_cast<int>(views_.size() - 1);
    }

    GlbBuffer& buffer_;
    GltfJson views_ = GltfJson::array();
    std::size_t decoded_bytes_ = 0;
};

GltfJson json_of(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

/// Those of the positions, normals, UVs and indices, in that order.
GltfJson compressed_accessors(const Mesh& mesh, double max_step, CompressedViews& views) {
    const SteppedPositions positions = stepped_positions(mesh.positions, max_step);
    std::vector<glm::i8vec4> normals;
    normals.reserve(mesh.normals.size());
    for (const glm::vec3& normal : mesh.normals) normals.emplace_back(nearest_integers(normal, 127), 0);
    std::vector<glm::u16vec2> uvs;
    uvs.reserve(mesh.uvs.size());
    for (const glm::vec2& uv : mesh.uvs) uvs.emplace_back(nearest_integers(uv, 65535));

    GltfJson list = GltfJson::array();
    const auto add = [&](int view, std::size_t count, const char* type, int component) -> GltfJson& {
        return list.emplace_back(
            GltfJson{{"bufferView", view}, {"count", count}, {"type", type}, {"componentType", component}});
    };
    const std::size_t vertices = mesh.positions.size();
    add(views.add_attribute(positions.words, "EXPONENTIAL"), vertices, "VEC3", TINYGLTF_COMPONENT_TYPE_FLOAT)
        .update({{"min", json_of(positions.low)}, {"max", json_of(positions.high)}});
    add(views.add_attribute(normals), vertices, "VEC3", TINYGLTF_COMPONENT_TYPE_BYTE)["normalized"] = true;
    add(views.add_attribute(uvs), vertices, "VEC2", TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT)["normalized"] =
        true;
    add(views.add_indices(mesh), 3 * mesh.triangles.size(), "SCALAR", TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
    return list;
}

}  // namespace

void write_meshopt_glb(OutputFile& file, const Scene& scene, double max_step, const Context& context) {
    const Node& node = scene.nodes.front();
    assert(scene.nodes.size() == 1 && node.mesh->positions.size() < 0xffff && node.transform.scale == 1);
    GltfJson gltf = GltfJson::parse(R"({
        "asset": {"version": "2.0", "generator": "Tafoni"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [
            {"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}],
        "textures": [{"source": 0, "sampler": 0}]
    })");
    gltf["extensionsUsed"] = GltfJson::array({meshopt_extension, "KHR_mesh_quantization"});
    gltf["extensionsRequired"] = GltfJson(gltf["extensionsUsed"]);
    gltf["scenes"][0]["extras"]["origin"] = json_of(scene.origin);
    const glm::dquat& rotation = node.transform.rotation;
    gltf["nodes"][0].update({{"name", node.name},
                             {"translation", json_of(node.transform.translation)},
                             {"rotation", {rotation.x, rotation.y, rotation.z, rotation.w}}});
    gltf["samplers"] = {{{"magFilter", TINYGLTF_TEXTURE_FILTER_LINEAR},
                         {"minFilter", TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR},
                         {"wrapS", TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE},
                         {"wrapT", TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE}}};
    GlbBuffer buffer;
    CompressedViews views(buffer);
    gltf["accessors"] = compressed_accessors(*node.mesh, max_step, views);
    gltf["images"] = {
        {{"mimeType", "image/png"}, {"bufferView", views.add_png(*node.material->albedo, context)}}};
    views.list_in(gltf);
    write_glb_container(file, gltf.dump(), buffer, context);
}

}  // namespace tafoni::io
