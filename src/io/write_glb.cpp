// Binary glTF 2.0. Unless the scene is instanced it has plain nodes and no extensions, which every importer
// reads alike.
#include "core/work.h"
#include "io/glb_container.h"
#include "io/kernels.h"
#include "io/png_encoder.h"
#include "io/scene_check.h"
#include "io/writers.h"

#include <fmt/core.h>
#include <tiny_gltf.h>
#include <glm/common.hpp>

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <sstream>

namespace tafoni::io {
namespace {

/// In tinygltf's model, in its JSON tree, and as text.
constexpr std::size_t bytes_per_node = 2500;
constexpr std::size_t bytes_per_instance = 200;
constexpr const char* instancing = "EXT_mesh_gpu_instancing";

/// Index 65535 restarts a primitive, so glTF forbids it.
bool has_short_indices(const Mesh& mesh) {
    return mesh.positions.size() <= std::numeric_limits<std::uint16_t>::max();
}

/// Of the geometry, and of the textures were they not to compress at all.
struct BufferSize {
    std::size_t geometry = 0;
    std::size_t textures = 0;
};

BufferSize buffer_size(const Scene& scene) {
    std::set<const void*> seen;
    BufferSize size;
    for (const Node& node : scene.nodes) {
        const Mesh& mesh = *node.mesh;
        for (const Image* map : maps_of(*node.material)) {
            if (seen.insert(map).second) size.textures += map->size() * sizeof(Pixel);
        }
        if (!seen.insert(&mesh).second) continue;
        size.geometry += std::span(mesh.positions).size_bytes() + std::span(mesh.normals).size_bytes() +
                         std::span(mesh.uvs).size_bytes() + std::span(mesh.tangents).size_bytes() +
                         std::span(mesh.triangles).size_bytes() / (has_short_indices(mesh) ? 2 : 1);
    }
    return size;
}

template <class T>
int append(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size() - 1);
}

/// What `make` gave when `key` was first seen.
template <class Key, class Value, class Make>
const Value& once(std::map<Key, Value>& made, const Key& key, const Make& make) {
    const auto found = made.find(key);
    return found != made.end() ? found->second : made.emplace(key, make()).first->second;
}

using Copies = std::vector<const Node*>;

/// The nodes that share a mesh and a material, in order of first use.
std::vector<Copies> copies_in(const Scene& scene) {
    std::map<std::pair<const Mesh*, const Material*>, int> numbers;
    std::vector<Copies> groups;
    for (const Node& node : scene.nodes) {
        const int group =
            once(numbers, {node.mesh.get(), node.material.get()}, [&] { return append(groups, {}); });
        groups[group].push_back(&node);
    }
    return groups;
}

/// Builds a model in which whatever nodes share is stored once.
class ModelBuilder {
public:
    /// `buffer` gets the data, and borrows from the nodes' meshes.
    ModelBuilder(GlbBuffer& buffer, Context context) : context_(std::move(context)), buffer_(buffer) {}

    void add_node(const Node& node) {
        tinygltf::Node added;
        added.name = node.name;
        added.mesh = once(meshes_, {node.mesh.get(), node.material.get()}, [&] { return add_mesh(node); });
        const auto& [move, turn, scale] = node.transform;
        if (move != Transform{}.translation) added.translation = {move.x, move.y, move.z};
        if (turn != Transform{}.rotation) added.rotation = {turn.x, turn.y, turn.z, turn.w};
        if (scale != 1) added.scale = {scale, scale, scale};
        scene_.nodes.push_back(append(model_.nodes, std::move(added)));
    }

    void add_copies(const Copies& copies) {
        if (copies.size() == 1) return add_node(*copies.front());
        std::vector<glm::vec3> moves;
        std::vector<glm::vec4> turns;
        std::vector<glm::vec3> scales;
        for (const Node* copy : copies) {
            const auto& [move, turn, scale] = copy->transform;
            moves.emplace_back(move);
            turns.emplace_back(turn.x, turn.y, turn.z, turn.w);
            scales.emplace_back(scale);
        }
        using tinygltf::Value;
        const Value::Object attributes = {{"TRANSLATION", Value(add_instances(moves))},
                                          {"ROTATION", Value(add_instances(turns))},
                                          {"SCALE", Value(add_instances(scales))}};
        add_node({copies.front()->name, copies.front()->mesh, copies.front()->material});
        model_.nodes.back().extensions[instancing] = Value(Value::Object{{"attributes", Value(attributes)}});
        model_.extensionsUsed = model_.extensionsRequired = {instancing};
    }

    tinygltf::Model finish(const glm::dvec3& origin) && {
        using tinygltf::Value;
        model_.asset.generator = "Tafoni";
        // glTF allows no empty scene.
        if (scene_.nodes.empty()) return std::move(model_);
        // As a translation, a far origin would cost every importer its float precision.
        const Value::Array coordinates = {Value(origin.x), Value(origin.y), Value(origin.z)};
        scene_.extras = Value(Value::Object{{"origin", Value(coordinates)}});
        model_.defaultScene = append(model_.scenes, std::move(scene_));
        return std::move(model_);
    }

private:
    /// Of a view that holds neither vertices nor indices.
    static constexpr int no_target = 0;

    int add_mesh(const Node& node) {
        tinygltf::Primitive primitive =
            once(geometries_, node.mesh.get(), [&] { return add_geometry(*node.mesh); });
        primitive.material =
            once(materials_, node.material.get(), [&] { return add_material(*node.material); });
        tinygltf::Mesh mesh;
        mesh.name = node.name;
        mesh.primitives.push_back(std::move(primitive));
        return append(model_.meshes, std::move(mesh));
    }

    tinygltf::Primitive add_geometry(const Mesh& mesh) {
        tinygltf::Primitive primitive;
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.attributes["POSITION"] = add_positions(mesh.positions);
        if (!mesh.normals.empty()) primitive.attributes["NORMAL"] = add_attribute(mesh.normals);
        if (!mesh.uvs.empty()) primitive.attributes["TEXCOORD_0"] = add_attribute(mesh.uvs);
        if (!mesh.tangents.empty()) primitive.attributes["TANGENT"] = add_attribute(mesh.tangents);
        primitive.indices = add_indices(mesh);
        return primitive;
    }

    int add_positions(const std::vector<glm::vec3>& positions) {
        glm::vec3 low = positions.front();
        glm::vec3 high = low;
        for (const glm::vec3& position : positions) {
            low = glm::min(low, position);
            high = glm::max(high, position);
        }
        const int index = add_attribute(positions);
        model_.accessors[index].minValues = {low.x, low.y, low.z};
        model_.accessors[index].maxValues = {high.x, high.y, high.z};
        return index;
    }

    template <int size>
    int add_attribute(const std::vector<glm::vec<size, float>>& vectors) {
        buffer_.borrow(std::span(vectors));
        return add_vector_accessor(end_view(TINYGLTF_TARGET_ARRAY_BUFFER), vectors.size(), size);
    }

    template <int size>
    int add_instances(const std::vector<glm::vec<size, float>>& vectors) {
        buffer_.copy(std::span(vectors));
        return add_vector_accessor(end_view(no_target), vectors.size(), size);
    }

    int add_vector_accessor(int view, std::size_t count, int size) {
        constexpr std::array types = {TINYGLTF_TYPE_VEC2, TINYGLTF_TYPE_VEC3, TINYGLTF_TYPE_VEC4};
        return add_accessor(view, count, types[size - 2], TINYGLTF_COMPONENT_TYPE_FLOAT);
    }

    int add_indices(const Mesh& mesh) {
        const bool narrow = has_short_indices(mesh);
        if (narrow) {
            std::vector<std::uint16_t> indices;
            for (const Triangle& triangle : mesh.triangles)
                indices.insert(indices.end(), triangle.begin(), triangle.end());
            buffer_.copy(std::span(indices));
        } else {
            buffer_.borrow(std::span(mesh.triangles));
        }
        return add_accessor(
            end_view(TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER), 3 * mesh.triangles.size(), TINYGLTF_TYPE_SCALAR,
            narrow ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT : TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
    }

    int add_accessor(int view, std::size_t count, int type, int component_type) {
        tinygltf::Accessor accessor;
        accessor.bufferView = view;
        accessor.count = count;
        accessor.type = type;
        accessor.componentType = component_type;
        return append(model_.accessors, std::move(accessor));
    }

    int add_material(const Material& material) {
        const Image* albedo = material.albedo.get();
        const glm::vec4 color = glm::clamp(material.color, 0.0F, 1.0F);
        tinygltf::Material added;
        added.name =
            material.name.empty() ? fmt::format("material_{}", model_.materials.size()) : material.name;
        if (color.a < 1 || (albedo && !is_opaque(*albedo))) added.alphaMode = "BLEND";
        tinygltf::PbrMetallicRoughness& pbr = added.pbrMetallicRoughness;
        pbr.baseColorFactor = {color.r, color.g, color.b, color.a};
        pbr.roughnessFactor = std::clamp(material.roughness, 0.0F, 1.0F);
        pbr.metallicFactor = std::clamp(material.metalness, 0.0F, 1.0F);
        pbr.baseColorTexture.index = texture_index(albedo, material.wraps);
        added.normalTexture.index = texture_index(material.normal.get(), material.wraps);
        added.occlusionTexture.index = pbr.metallicRoughnessTexture.index =
            texture_index(material.orm.get(), material.wraps);
        return append(model_.materials, std::move(added));
    }

    /// -1 for none.
    int texture_index(const Image* image, bool wraps) {
        return image ? once(textures_, image, [&] { return add_texture(*image, wraps); }) : -1;
    }

    int add_texture(const Image& image, bool wraps) {
        const bool with_alpha = !is_opaque(image);
        PngEncoder png([&](std::string_view bytes) { buffer_.copy(std::span(bytes)); },
                       {image.width(), image.height()}, with_alpha ? PngPixel::rgba : PngPixel::rgb,
                       context_);
        png.add_rows(image.height(),
                     [&](int row, std::uint8_t* bytes) { pack_pixels(image.row(row), with_alpha, bytes); });
        tinygltf::Image embedded;
        embedded.mimeType = "image/png";
        embedded.bufferView = end_view(no_target);

        tinygltf::Texture texture;
        texture.source = append(model_.images, std::move(embedded));
        texture.sampler = sampler_for(wraps);
        return append(model_.textures, std::move(texture));
    }

    /// Clamped unless it `wraps`, since repeating would bleed a terrain's far edge into its near one.
    int sampler_for(bool wraps) {
        tinygltf::Sampler sampler;
        sampler.magFilter = TINYGLTF_TEXTURE_FILTER_LINEAR;
        sampler.minFilter = TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
        sampler.wrapS = wraps ? TINYGLTF_TEXTURE_WRAP_REPEAT : TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
        sampler.wrapT = TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
        const auto known = std::ranges::find(model_.samplers, sampler.wrapS, &tinygltf::Sampler::wrapS);
        if (known != model_.samplers.end()) return static_cast<int>(known - model_.samplers.begin());
        return append(model_.samplers, std::move(sampler));
    }

    /// Makes a view of what was stored since the last one, and aligns the next to four bytes.
    int end_view(int target) {
        tinygltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = view_start_;
        view.byteLength = buffer_.size() - view_start_;
        view.target = target;
        buffer_.align();
        view_start_ = buffer_.size();
        return append(model_.bufferViews, std::move(view));
    }

    Context context_;
    tinygltf::Model model_;
    tinygltf::Scene scene_;
    GlbBuffer& buffer_;
    std::size_t view_start_ = 0;
    std::map<std::pair<const Mesh*, const Material*>, int> meshes_;
    std::map<const Mesh*, tinygltf::Primitive> geometries_;
    std::map<const Material*, int> materials_;
    std::map<const Image*, int> textures_;
};

}  // namespace

void write_glb(OutputFile& file, const Scene& scene, const Context& context) {
    const BufferSize size = buffer_size(scene);
    require_glb_fit(size.geometry);
    const std::size_t bytes = size.geometry + size.textures +
                              (scene.is_instanced ? bytes_per_instance : bytes_per_node) * scene.nodes.size();
    require_memory(context, static_cast<double>(bytes), "This GLB file");

    GlbBuffer buffer;
    ModelBuilder builder(buffer, context);
    if (scene.is_instanced) {
        for (const Copies& copies : copies_in(scene)) {
            throw_if_stopped(context);
            builder.add_copies(copies);
        }
    } else {
        for (const Node& node : scene.nodes) {
            throw_if_stopped(context);
            builder.add_node(node);
        }
    }
    const tinygltf::Model model = std::move(builder).finish(scene.origin);
    std::ostringstream json;
    if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, json, /*prettyPrint=*/false,
                                                     /*writeBinary=*/false))
        file.give_up("The scene could not be turned into glTF.");
    write_glb_container(file, std::move(json).str(), buffer, context);
}

}  // namespace tafoni::io
