#include "io/mesh_materials.h"

#include "io/figure_readers.h"

#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>

#include <map>

namespace tafoni::io {
namespace {

template <class T>
T property(const aiMaterial& material, const char* key, unsigned type, unsigned index, T otherwise) {
    material.Get(key, type, index, otherwise);
    return otherwise;
}

std::string name_of(const aiMaterial& material) {
    const std::string name = property(material, AI_MATKEY_NAME, aiString()).C_Str();
    return name == AI_DEFAULT_MATERIAL_NAME ? "" : name;
}

class GlbMaterialReader {
public:
    GlbMaterialReader(const aiScene& scene, bool has_uvs, ReadState& state)
        : scene_(scene), has_uvs_(has_uvs), state_(state) {}

    Material read(const aiMaterial& given) {
        const aiColor4D color = property(given, AI_MATKEY_BASE_COLOR, aiColor4D(1));
        const std::string alpha_mode = property(given, AI_MATKEY_GLTF_ALPHAMODE, aiString()).C_Str();
        Material material = {.name = name_of(given),
                             .color = {color.r, color.g, color.b, alpha_mode == "BLEND" ? color.a : 1},
                             .roughness = property(given, AI_MATKEY_ROUGHNESS_FACTOR, 1.0F),
                             .metalness = property(given, AI_MATKEY_METALLIC_FACTOR, 0.0F),
                             .albedo = texture(given, aiTextureType_DIFFUSE),
                             .normal = texture(given, aiTextureType_NORMALS),
                             .orm = orm_of(given),
                             .is_tileable = true,
                             .is_two_sided = property(given, AI_MATKEY_TWOSIDED, 0) != 0};
        note_what_is_lost(given);
        if (!material.albedo || is_opaque(*material.albedo)) return material;
        // Blended leaves cannot be sorted among thousands of instances, so they are cut out too.
        if (alpha_mode != "OPAQUE") material.alpha_cutoff = property(given, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5F);
        if (material.alpha_cutoff <= 0) material.albedo = with_channel(*material.albedo, &Pixel::alpha);
        return material;
    }

private:
    void note_what_is_lost(const aiMaterial& given) {
        const bool is_remapped =
            property(given, AI_MATKEY_UVWSRC_DIFFUSE(0), 0) != 0 ||
            property(given, AI_MATKEY_UVTRANSFORM_DIFFUSE(0), aiUVTransform()).mScaling != aiVector2D(1, 1);
        const bool glows = !property(given, AI_MATKEY_COLOR_EMISSIVE, aiColor3D()).IsBlack();
        if (is_remapped || glows)
            state_.notes.push_back(fmt::format(
                "The material '{}' loses its emission, and has its textures on the first UVs, untransformed.",
                name_of(given)));
    }

    /// A copy with one channel full.
    static std::shared_ptr<const Image> with_channel(Image image, std::uint8_t Pixel::*channel) {
        for (Pixel& pixel : image) pixel.*channel = 255;
        return std::make_shared<const Image>(std::move(image));
    }

    /// glTF's map of roughness and metal has occlusion in red only if it is the occlusion map too.
    std::shared_ptr<const Image> orm_of(const aiMaterial& given) {
        auto map = texture(given, aiTextureType_UNKNOWN);
        return !map || map == texture(given, aiTextureType_LIGHTMAP) ? map : with_channel(*map, &Pixel::red);
    }

    std::shared_ptr<const Image> texture(const aiMaterial& given, aiTextureType type) {
        aiString name;
        if (!has_uvs_ || given.GetTexture(type, 0, &name) != aiReturn_SUCCESS) return nullptr;
        const auto [entry, is_new] = images_.try_emplace(name.C_Str());
        if (!is_new) return entry->second;
        const aiTexture* embedded = scene_.GetEmbeddedTexture(name.C_Str());
        // An embedded file's width is its length in bytes.
        const std::string_view bytes =
            embedded ? std::string_view(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth)
                     : "";
        if (bytes.starts_with(png_signature))
            return entry->second = std::make_shared<const Image>(read_png_image(bytes, state_));
        if (bytes.starts_with(jpeg_signature))
            return entry->second = std::make_shared<const Image>(read_jpeg(bytes, state_));
        state_.notes.emplace_back("A texture is left out, since it is not a PNG or JPEG within the file.");
        return nullptr;
    }

    const aiScene& scene_;
    bool has_uvs_;
    ReadState& state_;
    std::map<std::string, std::shared_ptr<const Image>> images_;
};

}  // namespace

std::shared_ptr<const Material> read_materials(const aiScene& scene, std::span<const unsigned> indices,
                                               bool has_uvs, std::string_view extension, ReadState& state) {
    const bool is_glb = extension == ".glb";
    GlbMaterialReader reader(scene, has_uvs, state);
    std::vector<std::shared_ptr<const Material>> materials;
    bool has_any = false;
    for (const unsigned index : indices) {
        const aiMaterial& given = *scene.mMaterials[index];
        // Assimp puts glTF's default material last, and gives it no name.
        const bool is_default = name_of(given).empty() && (!is_glb || index + 1 == scene.mNumMaterials);
        has_any = has_any || !is_default;
        materials.push_back(std::make_shared<const Material>(
            is_glb && !is_default ? reader.read(given)
                                  : Material{.name = name_of(given), .is_two_sided = true}));
    }
    if (!has_any) return nullptr;
    if (!is_glb)
        state.notes.emplace_back(
            "Its materials keep only their names. For their colours and textures, give a GLB.");
    Material first = *materials.front();
    first.submaterials.assign(materials.begin() + 1, materials.end());
    return std::make_shared<const Material>(std::move(first));
}

}  // namespace tafoni::io
