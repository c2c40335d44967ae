// Writes binary glTF 2.0. By default the file has plain nodes and no extensions, which every importer reads
// alike. With `Scene::is_instanced`, nodes that share a mesh and material become one GPU-instanced node.
#include "core/work.h"
#include "geometry/submeshes.h"
#include "io/glb_container.h"
#include "io/scene_check.h"
#include "io/splat_pieces.h"
#include "io/writers.h"

#include <fmt/format.h>
#include <tiny_gltf.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cassert>
#include <deque>
#include <limits>
#include <map>
#include <set>
#include <sstream>

namespace tafoni::io {
namespace {

/// Estimated memory per node and per instance, in tinygltf's model, its JSON tree and the text together.
constexpr std::size_t gltf_bytes_per_node = 2500;
constexpr std::size_t gltf_bytes_per_instance = 200;
constexpr const char* instancing_extension = "EXT_mesh_gpu_instancing";

/// The memory for each vertex of ground that is written in pieces, with what cutting it takes.
constexpr std::size_t splat_bytes_per_vertex = 140;

/// Which way textures repeat. By default they clamp, since repeating would bleed a terrain's far edge into
/// its near one. A globe's repeat along u.
enum class Repeat { none, along_u, both_ways };

Repeat repeat_of(const Material& material) {
    if (material.is_tileable) return Repeat::both_ways;
    return material.wraps ? Repeat::along_u : Repeat::none;
}

/// Whether 16-bit indices suffice. glTF forbids index 65535, which restarts a primitive.
bool has_short_indices(const Mesh& mesh) {
    return mesh.positions.size() <= std::numeric_limits<std::uint16_t>::max();
}

bool has_splat(const Node& node) {
    return node.material->splat && node.material->albedo && !node.mesh->normals.empty();
}

/// The bytes of the geometry, and of the textures before compression.
struct GlbBufferSize {
    std::size_t geometry = 0;
    std::size_t textures = 0;
};

GlbBufferSize glb_buffer_size(const Scene& scene) {
    std::set<const void*> seen;
    GlbBufferSize size;
    for (const Node& node : scene.nodes) {
        const Mesh& mesh = *node.mesh;
        for (const Image* map : textures_of(*node.material)) {
            if (seen.insert(map).second) size.textures += map->size() * sizeof(Pixel);
        }
        if (!seen.insert(&mesh).second) continue;
        if (has_splat(node)) size.geometry += splat_bytes_per_vertex * mesh.positions.size();
        size.geometry += std::span(mesh.positions).size_bytes() + std::span(mesh.normals).size_bytes() +
                         std::span(mesh.uvs).size_bytes() + std::span(mesh.tangents).size_bytes() +
                         std::span(mesh.colors).size_bytes() + std::span(mesh.wind).size_bytes() +
                         std::span(mesh.triangles).size_bytes() / (has_short_indices(mesh) ? 2 : 1);
    }
    return size;
}

/// Appends an item and returns its index, by which glTF refers to it.
template <class T>
int push_indexed(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size() - 1);
}

/// Returns the cached value for `key`, calling `make` the first time.
template <class Key, class Value, class Make>
const Value& get_or_make(std::map<Key, Value>& cache, const Key& key, const Make& make) {
    const auto found = cache.find(key);
    return found != cache.end() ? found->second : cache.emplace(key, make()).first->second;
}

using InstanceGroup = std::vector<const Node*>;

/// Groups the nodes that share a mesh and a material, in order of first use.
std::vector<InstanceGroup> instance_groups(const Scene& scene) {
    std::map<std::pair<const Mesh*, const Material*>, int> group_indices;
    std::vector<InstanceGroup> groups;
    for (const Node& node : scene.nodes) {
        const int group = get_or_make(group_indices, {node.mesh.get(), node.material.get()},
                                      [&] { return push_indexed(groups, {}); });
        groups[group].push_back(&node);
    }
    return groups;
}

/// Builds a tinygltf model that stores each shared mesh, material and texture once. The private add_
/// functions return the new item's index in the model, except for `add_geometry`.
class GltfBuilder {
public:
    /// `buffer` receives the binary data. It points into the nodes' meshes, which must outlive it.
    /// `origin` is the world position of the scene's (0, 0, 0).
    GltfBuilder(GlbBuffer& buffer, const glm::dvec3& origin, Context context)
        : context_(std::move(context)), origin_(origin), buffer_(buffer) {}

    void add_node(const Node& node) {
        tinygltf::Node added;
        added.name = node.name;
        added.mesh =
            get_or_make(meshes_, {node.mesh.get(), node.material.get()}, [&] { return add_mesh(node); });
        const auto& [translation, rotation, scale] = node.transform;
        if (translation != Transform{}.translation)
            added.translation = {translation.x, translation.y, translation.z};
        if (rotation != Transform{}.rotation)
            added.rotation = {rotation.x, rotation.y, rotation.z, rotation.w};
        if (scale != 1) added.scale = {scale, scale, scale};
        scene_.nodes.push_back(push_indexed(model_.nodes, std::move(added)));
    }

    void add_instance_group(const InstanceGroup& instances) {
        assert(!instances.empty());
        if (instances.size() == 1) return add_node(*instances.front());
        std::vector<glm::vec3> translations;
        std::vector<glm::vec4> rotations;
        std::vector<glm::vec3> scales;
        for (const Node* instance : instances) {
            const auto& [translation, rotation, scale] = instance->transform;
            translations.emplace_back(translation);
            rotations.emplace_back(rotation.x, rotation.y, rotation.z, rotation.w);
            scales.emplace_back(scale);
        }
        using tinygltf::Value;
        const Value::Object attributes = {{"TRANSLATION", Value(add_instance_attribute(translations))},
                                          {"ROTATION", Value(add_instance_attribute(rotations))},
                                          {"SCALE", Value(add_instance_attribute(scales))}};
        add_node({instances.front()->name, instances.front()->mesh, instances.front()->material});
        model_.nodes.back().extensions[instancing_extension] =
            Value(Value::Object{{"attributes", Value(attributes)}});
        model_.extensionsUsed = model_.extensionsRequired = {instancing_extension};
    }

    /// Returns the model. The builder must outlive the buffer's use, which may point into it.
    tinygltf::Model finish() {
        using tinygltf::Value;
        model_.asset.generator = "Tafoni";
        // glTF allows no empty scene, and Godot warns of a file that has none.
        if (scene_.nodes.empty()) {
            tinygltf::Node nothing;
            nothing.name = "empty";
            scene_.nodes.push_back(push_indexed(model_.nodes, std::move(nothing)));
        }
        // The origin goes in `extras`: as a translation, a distant origin would cost importers their float
        // precision.
        const Value::Array coordinates = {Value(origin_.x), Value(origin_.y), Value(origin_.z)};
        scene_.extras = Value(Value::Object{{"origin", Value(coordinates)}});
        model_.defaultScene = push_indexed(model_.scenes, std::move(scene_));
        return std::move(model_);
    }

private:
    /// The target of a buffer view that holds neither vertices nor indices.
    static constexpr int no_target = 0;

    int add_mesh(const Node& node) {
        tinygltf::Mesh mesh;
        mesh.name = node.name;
        const Material& material = *node.material;
        if (has_splat(node)) {
            for (SplatPiece& piece : splat_pieces(*node.mesh, material, origin_, context_)) {
                const SplatPiece& kept = pieces_.emplace_back(std::move(piece));
                mesh.primitives.push_back(add_geometry(kept.mesh).front());
                mesh.primitives.back().material = add_material(kept.material);
            }
        } else {
            mesh.primitives =
                get_or_make(geometries_, node.mesh.get(), [&] { return add_geometry(*node.mesh); });
            for (std::size_t i = 0; i < mesh.primitives.size(); ++i) {
                const Material& own = submesh_material(material, i);
                mesh.primitives[i].material =
                    get_or_make(materials_, &own, [&] { return add_material(own); });
            }
        }
        return push_indexed(model_.meshes, std::move(mesh));
    }

    /// A primitive for each submesh. They share their vertices.
    std::vector<tinygltf::Primitive> add_geometry(const Mesh& mesh) {
        tinygltf::Primitive shared;
        shared.mode = TINYGLTF_MODE_TRIANGLES;
        shared.attributes["POSITION"] = add_positions(mesh.positions);
        if (!mesh.normals.empty()) shared.attributes["NORMAL"] = add_attribute(mesh.normals);
        if (!mesh.uvs.empty()) shared.attributes["TEXCOORD_0"] = add_attribute(mesh.uvs);
        if (!mesh.tangents.empty()) shared.attributes["TANGENT"] = add_attribute(mesh.tangents);
        if (!mesh.colors.empty()) shared.attributes["COLOR_0"] = add_attribute(mesh.colors);
        // Every engine imports a second set of UVs, and few import an attribute of our own. glTF allows a
        // second only beside a first.
        if (!mesh.wind.empty() && !mesh.uvs.empty())
            shared.attributes["TEXCOORD_1"] = add_attribute(mesh.wind);
        std::vector<tinygltf::Primitive> primitives(submesh_count(mesh), shared);
        for (std::size_t i = 0; i < primitives.size(); ++i)
            primitives[i].indices = add_indices(submesh_triangles(mesh, i), has_short_indices(mesh));
        return primitives;
    }

    int add_positions(const std::vector<glm::vec3>& positions) {
        assert(!positions.empty());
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
    int add_instance_attribute(const std::vector<glm::vec<size, float>>& vectors) {
        buffer_.copy(std::span(vectors));
        return add_vector_accessor(end_view(no_target), vectors.size(), size);
    }

    int add_vector_accessor(int view, std::size_t count, int size) {
        constexpr std::array types = {TINYGLTF_TYPE_VEC2, TINYGLTF_TYPE_VEC3, TINYGLTF_TYPE_VEC4};
        return add_accessor(view, count, types[size - 2], TINYGLTF_COMPONENT_TYPE_FLOAT);
    }

    int add_indices(std::span<const Triangle> triangles, bool is_16_bit) {
        if (is_16_bit) {
            std::vector<std::uint16_t> indices;
            for (const Triangle& triangle : triangles)
                indices.insert(indices.end(), triangle.begin(), triangle.end());
            buffer_.copy(std::span(indices));
        } else {
            buffer_.borrow(triangles);
        }
        return add_accessor(
            end_view(TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER), 3 * triangles.size(), TINYGLTF_TYPE_SCALAR,
            is_16_bit ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT : TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
    }

    int add_accessor(int view, std::size_t count, int type, int component_type) {
        tinygltf::Accessor accessor;
        accessor.bufferView = view;
        accessor.count = count;
        accessor.type = type;
        accessor.componentType = component_type;
        return push_indexed(model_.accessors, std::move(accessor));
    }

    int add_material(const Material& material) {
        const Repeat repeat = repeat_of(material);
        const Image* albedo = material.albedo.get();
        const glm::vec4 color = glm::clamp(material.color, 0.0F, 1.0F);
        tinygltf::Material added;
        added.name =
            material.name.empty() ? fmt::format("material_{}", model_.materials.size()) : material.name;
        if (material.alpha_cutoff > 0) {
            added.alphaMode = "MASK";
            added.alphaCutoff = material.alpha_cutoff;
        } else if (color.a < 1 || (albedo && !is_opaque(*albedo))) {
            added.alphaMode = "BLEND";
        }
        added.doubleSided = material.is_two_sided;
        tinygltf::PbrMetallicRoughness& pbr = added.pbrMetallicRoughness;
        pbr.baseColorFactor = {color.r, color.g, color.b, color.a};
        pbr.roughnessFactor = std::clamp(material.roughness, 0.0F, 1.0F);
        pbr.metallicFactor = std::clamp(material.metalness, 0.0F, 1.0F);
        pbr.baseColorTexture.index = texture_index(albedo, repeat);
        added.normalTexture.index = texture_index(material.normal.get(), repeat);
        // `orm` packs occlusion, roughness and metalness into red, green and blue.
        added.occlusionTexture.index = pbr.metallicRoughnessTexture.index =
            texture_index(material.orm.get(), repeat);
        return push_indexed(model_.materials, std::move(added));
    }

    /// Returns -1 if `image` is null.
    int texture_index(const Image* image, Repeat repeat) {
        return image ? get_or_make(textures_, image, [&] { return add_texture(*image, repeat); }) : -1;
    }

    int add_texture(const Image& image, Repeat repeat) {
        buffer_.add_png(image, context_);
        tinygltf::Image embedded;
        embedded.mimeType = "image/png";
        embedded.bufferView = end_view(no_target);

        tinygltf::Texture texture;
        texture.source = push_indexed(model_.images, std::move(embedded));
        texture.sampler = sampler_for(repeat);
        return push_indexed(model_.textures, std::move(texture));
    }

    int sampler_for(Repeat repeat) {
        tinygltf::Sampler sampler;
        sampler.magFilter = TINYGLTF_TEXTURE_FILTER_LINEAR;
        sampler.minFilter = TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
        const auto mode = [](bool repeats) {
            return repeats ? TINYGLTF_TEXTURE_WRAP_REPEAT : TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
        };
        sampler.wrapS = mode(repeat != Repeat::none);
        sampler.wrapT = mode(repeat == Repeat::both_ways);
        const auto known = std::find(model_.samplers.begin(), model_.samplers.end(), sampler);
        if (known != model_.samplers.end()) return static_cast<int>(known - model_.samplers.begin());
        return push_indexed(model_.samplers, std::move(sampler));
    }

    /// Makes a buffer view of the bytes added since the last view, and aligns the next one to four bytes.
    int end_view(int target) {
        tinygltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = view_start_;
        view.byteLength = buffer_.size() - view_start_;
        view.target = target;
        buffer_.align();
        view_start_ = buffer_.size();
        return push_indexed(model_.bufferViews, std::move(view));
    }

    Context context_;
    glm::dvec3 origin_;
    std::deque<SplatPiece> pieces_;  ///< The buffer points into these, and a deque never moves its elements.
    tinygltf::Model model_;
    tinygltf::Scene scene_;
    GlbBuffer& buffer_;
    std::size_t view_start_ = 0;  ///< The byte offset of the buffer view being filled.
    // What has been added to the model so far, by the address of its source.
    std::map<std::pair<const Mesh*, const Material*>, int> meshes_;
    std::map<const Mesh*, std::vector<tinygltf::Primitive>> geometries_;
    std::map<const Material*, int> materials_;
    std::map<const Image*, int> textures_;
};

}  // namespace

void write_glb(OutputFile& file, const Scene& scene, const Context& context) {
    const GlbBufferSize size = glb_buffer_size(scene);
    require_glb_fit(size.geometry);
    const std::size_t bytes =
        size.geometry + size.textures +
        (scene.is_instanced ? gltf_bytes_per_instance : gltf_bytes_per_node) * scene.nodes.size();
    require_memory(context, static_cast<double>(bytes), "This GLB file");

    GlbBuffer buffer;
    GltfBuilder builder(buffer, scene.origin, context);
    if (scene.is_instanced) {
        for (const InstanceGroup& instances : instance_groups(scene)) {
            throw_if_stopped(context);
            builder.add_instance_group(instances);
        }
    } else {
        for (const Node& node : scene.nodes) {
            throw_if_stopped(context);
            builder.add_node(node);
        }
    }
    const tinygltf::Model model = builder.finish();
    std::ostringstream json;
    if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, json, /*prettyPrint=*/false,
                                                     /*writeBinary=*/false))
        file.fail_with("The scene could not be turned into glTF.");
    std::string text = std::move(json).str();
    // tinygltf would list only a buffer that it holds, and glTF allows no empty one.
    if (buffer.size() > 0)
        text.insert(text.rfind('}'), fmt::format(R"(,"buffers":[{{"byteLength":{}}}])", buffer.size()));
    write_glb_container(file, std::move(text), buffer, context);
}

}  // namespace tafoni::io
