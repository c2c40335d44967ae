// The rock pipeline: evolve a genome (the rules of a 3D L-system), grow it into a skeleton (a rough shape of
// 64³ voxels), cover that with a skin (a detailed procedural surface), and mesh the skin for each level of
// detail. The skeleton follows SpeedRock (Dart, De Rossi and Togelius, 2011).
#include <tafoni/rock/rock.h>

#include "asset/detail.h"
#include "core/fail.h"
#include "core/math.h"
#include "platform/float_mode.h"
#include "rock/bake.h"
#include "rock/skeleton/evolve.h"

namespace tafoni {
namespace {

using namespace rock;

/// The texture width at which coarser levels of detail stop halving it.
constexpr int min_coarse_lod_pixels = 128;
/// A mesh grown from a genome that the user gave is rescaled to the wanted proportions only if that changes
/// no axis by more than this factor, unless the user gave axes too.
constexpr double max_proportion_correction = 1.25;

/// The proportions, longest first, as fractions of the longest.
glm::dvec3 sorted_proportions(const Proportions& proportions) {
    const glm::dvec3 lengths = longest_first({proportions.a, proportions.b, proportions.c});
    return lengths / lengths.x;
}

/// The proportions that `shape` gives, or else ones sampled from its ranges.
glm::dvec3 wanted_proportions(const RockShape& shape, RandomStream rng) {
    if (shape.axes) return sorted_proportions(*shape.axes);
    const double breadth = rng.within(shape.breadth);
    return {1, breadth, std::max(breadth * rng.within(shape.thickness), thinnest_rock)};
}

/// Log-uniform, so that each doubling of size gets as many rocks.
double wanted_size(const Range& sizes, RandomStream rng) {
    return sizes.low * math::pow(sizes.high / sizes.low, rng.uniform());
}

Genome genome_for(const RockShape& shape, const glm::dvec3& proportions, const Random& random) {
    if (!shape.genome.empty()) return parse_genome(shape.genome);
    return evolve({proportions, shape.chunkiness, shape.roundness, shape.implode}, random).genome;
}

/// The proportions to scale the mesh to. They are `wanted` if the genome was evolved here, if the user gave
/// axes, or if the user's genome is already near `wanted`, so that a saved genome reproduces its rock.
/// Otherwise there are none, and the skeleton keeps its own.
std::optional<glm::dvec3> final_proportions(const RockShape& shape, const glm::dvec3& wanted,
                                            const Skeleton& skeleton) {
    // The wanted proportions over the skeleton's own, which are `stretch()`.
    const glm::dvec3 correction = wanted * skeleton.stretch().x / skeleton.stretch();
    const bool is_near = std::max({correction.y, correction.z, 1 / correction.y, 1 / correction.z}) <=
                         max_proportion_correction;
    return shape.genome.empty() || shape.axes || is_near ? std::optional(wanted) : std::nullopt;
}

/// The maps' width halves with each level of detail, down to a minimum.
int lod_pixels(const RockDetail& detail, std::size_t level) {
    return std::max(detail.pixels >> level, std::min(detail.pixels, min_coarse_lod_pixels));
}

template <class T>
std::size_t capacity_bytes(const std::vector<T>& values) {
    return values.capacity() * sizeof(T);
}

}  // namespace

void check_rock(const RockParams& params) {
    validate(params);
    if (params.shape.axes && sorted_proportions(*params.shape.axes).z < thinnest_rock * (1 - 1e-9))
        fail(ErrorKind::bad_value,
             "axes: the longest is more than {:g} times the shortest. Bring them closer.", 1 / thinnest_rock);
    if (!params.shape.genome.empty()) parse_genome(params.shape.genome);
    check_detail(params.detail.triangles, params.detail.pixels);
}

/// The immutable data that copies of a `Rock` share.
struct Rock::Built {
    Built(const RockParams& params, const Random& random, const Context& context)
        : proportions(wanted_proportions(params.shape, RandomStream(random.fork("axes")))),
          genome(genome_for(params.shape, proportions, random.fork("evolve"))),
          skeleton(genome, params.shape, random.fork("erode")),
          skin(skeleton, params.shape, params.relief, random.fork("skin")),
          shader(params.stone, skin.bedding(), RandomStream(random.fork("paint"))),
          flat(params.detail.flat) {
        const RockDetail& detail = params.detail;
        const Mesh finest = mesh_skin(skin, detail.triangles.front(), context);
        const PoseTransform pose(stretched(finest, skin),
                                 wanted_size(params.shape.size, RandomStream(random.fork("size"))),
                                 final_proportions(params.shape, proportions, skeleton), params.shape.pose);
        skeleton_transform = pose.similarity_transform();
        for (std::size_t i = 0; i < detail.triangles.size(); ++i)
            levels.push_back(finish_lod(i == 0 ? finest : mesh_skin(skin, detail.triangles[i], context), skin,
                                        pose, lod_pixels(detail, i), flat, context));
    }

    [[nodiscard]] const RockLod& level(std::size_t index) const {
        if (index >= levels.size())
            fail(ErrorKind::bad_value,
                 "The rock has no level {}. Ask for one from 0 to {}, or give it more budgets of triangles.",
                 index, levels.size() - 1);
        return levels[index];
    }

    glm::dvec3 proportions;  ///< The wanted proportions, as fractions of the longest axis.
    Genome genome;
    Skeleton skeleton;
    Skin skin;
    RockShader shader;
    bool flat;                  ///< Whether shading is flat.
    Affine skeleton_transform;  ///< Places the skeleton's mesh as the rock is placed.
    std::vector<RockLod> levels;
};

Rock::Rock(const RockParams& params, std::int64_t index, const Context& context) {
    const StandardFloatMode mode;
    check_rock(params);
    built_ = std::make_shared<const Built>(
        params, Random(params.seed).fork(params.family).fork("rock", index), context);
}

std::string Rock::genome() const {
    return genome_text(built_->genome);
}

std::size_t Rock::levels() const {
    return built_->levels.size();
}

std::shared_ptr<const Mesh> Rock::mesh(std::size_t level) const {
    return {built_, &built_->level(level).mesh};
}

Material Rock::material(std::size_t level, std::optional<int> max_pixels, const Context& context) const {
    const StandardFloatMode mode;
    const RockLod& lod = built_->level(level);
    if (lod.pixels == 0 || max_pixels == 0) return built_->shader.plain();
    const int pixels = std::min(lod.pixels, std::max(max_pixels.value_or(lod.pixels), min_pixels));
    return bake(lod, built_->skin, built_->shader, pixels, context).material(built_->flat);
}

Rectangle Rock::fresh_uvs() const {
    return built_->levels.front().fresh_uvs;
}

Mesh Rock::skeleton() const {
    const StandardFloatMode mode;
    return apply_affine(built_->skeleton.mesh(), built_->skeleton_transform);
}

std::size_t Rock::bytes() const {
    constexpr std::size_t skeleton_and_skin_bytes = 80000;
    std::size_t bytes = skeleton_and_skin_bytes;
    for (const RockLod& level : built_->levels) {
        const Mesh& mesh = level.mesh;
        bytes += capacity_bytes(mesh.positions) + capacity_bytes(mesh.normals) + capacity_bytes(mesh.uvs) +
                 capacity_bytes(mesh.tangents) + capacity_bytes(mesh.triangles);
    }
    return bytes;
}

}  // namespace tafoni
