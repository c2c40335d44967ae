// Reads OBJ, STL, PLY and GLB through Assimp, as one triangle mesh in the file's own coordinates.
#include "core/text.h"
#include "core/work.h"
#include "geometry/closed_figure.h"
#include "geometry/submeshes.h"
#include "io/figure_readers.h"
#include "io/mesh_materials.h"

#include <assimp/SceneCombiner.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>

#include <algorithm>
#include <array>
#include <cassert>
#include <map>

namespace tafoni::io {
namespace {

/// An estimate of the memory that Assimp and vertex welding need.
constexpr double mesh_bytes_per_file_byte = 6;

/// Keeps Assimp from opening the materials, textures and buffers that a file names.
class NullFileSystem final : public Assimp::IOSystem {
public:
    bool Exists(const char* /*path*/) const override { return false; }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* /*path*/, const char* /*mode*/) override { return nullptr; }
    void Close(Assimp::IOStream* /*stream*/) override {}
};

/// Cancels an import. Assimp ignores the result of `Update`, but an exception makes it stop and free its
/// data.
class StopCheck final : public Assimp::ProgressHandler {
public:
    explicit StopCheck(const Context& context) : context_(context) {}

    bool Update(float /*done*/) override {
        throw_if_stopped(context_);
        return true;
    }

private:
    const Context& context_;
};

/// Limits the triangle count after instancing, since a small file can instance a mesh too often for memory.
void check_instanced_triangles(const aiScene& scene) {
    std::size_t triangles = 0;
    for (std::vector<const aiNode*> pending = {scene.mRootNode}; !pending.empty();) {
        const aiNode& node = *pending.back();
        pending.pop_back();
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes))
            triangles += scene.mMeshes[mesh]->mNumFaces;
        pending.insert(pending.end(), node.mChildren, node.mChildren + node.mNumChildren);
    }
    check_triangle_count(triangles, ErrorKind::bad_input);
}

/// Pointers to the nodes' mesh indices: first for unmirrored nodes, then for mirrored ones.
std::array<std::vector<unsigned*>, 2> instances_by_handedness(const aiScene& scene) {
    std::array<std::vector<unsigned*>, 2> instances;
    for (std::vector<std::pair<aiNode*, bool>> pending = {{scene.mRootNode, false}}; !pending.empty();) {
        const auto [node, is_parent_mirrored] = pending.back();
        pending.pop_back();
        const bool is_mirrored = is_parent_mirrored != (node->mTransformation.Determinant() < 0);
        for (aiNode* child : std::span(node->mChildren, node->mNumChildren))
            pending.emplace_back(child, is_mirrored);
        for (unsigned& index : std::span(node->mMeshes, node->mNumMeshes))
            instances[is_mirrored ? 1 : 0].push_back(&index);
    }
    return instances;
}

/// Reverses the winding of meshes under mirroring transforms, which would otherwise turn them inside out. A
/// mesh that unmirrored nodes also use is copied first. Returns the fraction of instances that are mirrored.
double reverse_mirrored_meshes(aiScene& scene) {
    const auto [unmirrored, mirrored] = instances_by_handedness(scene);
    if (mirrored.empty()) return 0;
    std::vector<aiMesh*> meshes(scene.mMeshes, scene.mMeshes + scene.mNumMeshes);
    std::vector<bool> is_shared(meshes.size());
    for (const unsigned* index : unmirrored) is_shared[*index] = true;
    std::map<unsigned, unsigned> reversed;  // From a mesh's index to that of its reversed version.
    for (unsigned* index : mirrored) {
        const auto [entry, is_new] = reversed.emplace(*index, is_shared[*index] ? meshes.size() : *index);
        if (is_new && is_shared[*index])
            Assimp::SceneCombiner::Copy(&meshes.emplace_back(), scene.mMeshes[*index]);
        *index = entry->second;
        if (!is_new) continue;
        for (aiFace& face : std::span(meshes[*index]->mFaces, meshes[*index]->mNumFaces))
            std::reverse(face.mIndices + 1, face.mIndices + face.mNumIndices);
    }
    // Replace the scene's array of meshes with one that includes the copies.
    delete[] std::exchange(scene.mMeshes, new aiMesh*[meshes.size()]);
    scene.mNumMeshes = std::ranges::copy(meshes, scene.mMeshes).out - scene.mMeshes;
    return static_cast<double>(mirrored.size()) / static_cast<double>(mirrored.size() + unmirrored.size());
}

void append_assimp_mesh(Mesh& mesh, const aiMesh& part) {
    const std::uint32_t first = mesh.positions.size();
    for (const aiVector3D& vertex : std::span(part.mVertices, part.mNumVertices))
        mesh.positions.emplace_back(vertex.x, vertex.y, vertex.z);
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
        if (face.mNumIndices != 3) continue;
        mesh.triangles.push_back(
            {first + face.mIndices[0], first + face.mIndices[1], first + face.mIndices[2]});
    }
}

/// The scene belongs to `importer`.
const aiScene& import_scene(Assimp::Importer& importer, std::string_view bytes, std::string_view extension,
                            bool is_solid, ReadState& state) {
    assert(extension.starts_with('.'));
    // Strip a byte order mark only from text: a binary STL may start with any bytes.
    const std::string_view text = without_byte_order_mark(bytes);
    if (extension == ".obj" || text.starts_with("ply") || text.starts_with("solid")) bytes = text;
    state.check_budget(mesh_bytes_per_file_byte * static_cast<double>(bytes.size()));
    importer.SetProgressHandler(new StopCheck(state.context));
    importer.SetIOHandler(new NullFileSystem);  // The importer deletes both.
    const std::string hint(extension.substr(1));
    const aiScene* scene = importer.ReadFileFromMemory(
        bytes.data(), bytes.size(), aiProcess_ValidateDataStructure | aiProcess_Triangulate, hint.c_str());
    if (scene) {
        check_instanced_triangles(*scene);
        // Tafoni 0.1 did not reverse mirrored meshes. That was harmless only for a closed solid that was
        // mirrored as a whole.
        if (const double mirrored_fraction = reverse_mirrored_meshes(const_cast<aiScene&>(*scene));
            mirrored_fraction > 0 && (mirrored_fraction < 1 || !is_solid))
            state.note_misreading_in_v0_1("it turned mirrored parts inside out");
        scene = importer.ApplyPostProcessing(aiProcess_PreTransformVertices);
    }
    report_progress(state.context, reading_stage, 0.5);
    if (!scene) {
        const std::string_view cause = trim(importer.GetErrorString());
        reject("It is not a valid {} file ({}). Export it again.", extension,
               cause.substr(0, cause.find('\n')));
    }
    return *scene;
}

void require_faces(const Mesh& mesh) {
    if (mesh.triangles.empty()) reject("It has no faces. Export a solid, not points or lines.");
}

/// One part with its vertex attributes. It gets blank ones where it lacks what others have.
Mesh attributed_mesh(const aiMesh& part, const aiScene& scene) {
    const std::span parts(scene.mMeshes, scene.mNumMeshes);
    const bool has_normals = std::ranges::all_of(parts, &aiMesh::HasNormals);
    const bool has_uvs =
        std::ranges::any_of(parts, [](const aiMesh* each) { return each->HasTextureCoords(0); });
    const bool has_colors =
        std::ranges::any_of(parts, [](const aiMesh* each) { return each->HasVertexColors(0); });
    const bool has_second_uvs =
        std::ranges::all_of(parts, [](const aiMesh* each) { return each->HasTextureCoords(1); });
    Mesh mesh;
    append_assimp_mesh(mesh, part);
    for (unsigned i = 0; i < part.mNumVertices; ++i) {
        // Assimp's V runs upwards.
        const aiVector3D uv = part.HasTextureCoords(0) ? part.mTextureCoords[0][i] : aiVector3D();
        const aiColor4D color = part.HasVertexColors(0) ? part.mColors[0][i] : aiColor4D(1);
        if (has_normals)
            mesh.normals.emplace_back(part.mNormals[i].x, part.mNormals[i].y, part.mNormals[i].z);
        if (has_uvs) mesh.uvs.emplace_back(uv.x, 1 - uv.y);
        if (has_second_uvs)
            mesh.wind.emplace_back(part.mTextureCoords[1][i].x, 1 - part.mTextureCoords[1][i].y);
        if (has_colors) mesh.colors.emplace_back(color.r, color.g, color.b);
    }
    return mesh;
}

}  // namespace

Mesh read_mesh(std::string_view bytes, std::string_view extension, bool is_solid, ReadState& state) {
    Assimp::Importer importer;
    const aiScene& scene = import_scene(importer, bytes, extension, is_solid, state);
    Mesh mesh;
    for (const aiMesh* part : std::span(scene.mMeshes, scene.mNumMeshes)) append_assimp_mesh(mesh, *part);
    require_faces(mesh);
    return mesh;
}

MeshWithMaterial read_mesh_with_material(std::string_view bytes, std::string_view extension,
                                         ReadState& state) {
    Assimp::Importer importer;
    import_scene(importer, bytes, extension, /*is_solid=*/false, state);
    // An OBJ arrives with a vertex for each corner.
    const aiScene* joined = importer.ApplyPostProcessing(aiProcess_JoinIdenticalVertices);
    if (!joined) reject("Its vertices cannot be read. Export it again.");
    const aiScene& scene = *joined;
    MeshWithMaterial result;
    std::vector<unsigned> material_indices;
    for (const aiMesh* part : std::span(scene.mMeshes, scene.mNumMeshes)) {
        // The parts of a GLB may each come with the vertices of all.
        const Mesh submesh = extract_submesh(attributed_mesh(*part, scene), 0);
        if (!submesh.triangles.empty()) material_indices.push_back(part->mMaterialIndex);
        append_submesh(result.mesh, submesh);
    }
    require_faces(result.mesh);
    result.material =
        read_materials(scene, material_indices, /*has_uvs=*/!result.mesh.uvs.empty(), extension, state);
    return result;
}

}  // namespace tafoni::io
