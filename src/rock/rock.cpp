#include <tafoni/rock/rock.h>

#include "core/fail.h"
#include "core/float_mode.h"
#include "core/math.h"
#include "rock/bake.h"
#include "rock/detail.h"
#include "rock/skeleton/evolve.h"

namespace tafoni {
namespace {

using namespace rock;

constexpr int least_coarse_pixels = 128;
/// A user's genome whose axes differ by more than this factor from those drawn keeps its own.
constexpr double widest_trim = 1.25;

/// Longest first, as shares of the longest.
glm::dvec3 sorted_axes(const Proportions& given) {
    const glm::dvec3 axes = longest_first({given.a, given.b, given.c});
    return axes / axes.x;
}

glm::dvec3 wanted_axes(const RockShape& shape, Dice dice) {
    if (shape.axes) return sorted_axes(*shape.axes);
    const double breadth = dice.within(shape.breadth);
    return {1, breadth, std::max(breadth * dice.within(shape.thickness), thinnest_rock)};
}

/// As many rocks fall in each doubling of size.
double wanted_size(const Range& sizes, Dice dice) {
    return sizes.low * math::pow(sizes.high / sizes.low, dice.uniform());
}

Genome genome_for(const RockShape& shape, const glm::dvec3& axes, const Random& random) {
    if (!shape.genome.empty()) return parse_genome(shape.genome);
    return evolve({axes, shape.chunkiness, shape.roundness, shape.implode}, random).genome;
}

/// A genome taken from a report is trimmed as it was then, and so gives the same rock.
std::optional<glm::dvec3> final_axes(const RockShape& shape, const glm::dvec3& wanted,
                                     const Skeleton& skeleton) {
    const glm::dvec3 trim = wanted * skeleton.stretch().x / skeleton.stretch();
    const bool is_near = std::max({trim.y, trim.z, 1 / trim.y, 1 / trim.z}) <= widest_trim;
    return shape.genome.empty() || shape.axes || is_near ? std::optional(wanted) : std::nullopt;
}

int pixels_of(const RockDetail& detail, std::size_t level) {
    return std::max(detail.pixels >> level, std::min(detail.pixels, least_coarse_pixels));
}

template <class T>
std::size_t bytes_of(const std::vector<T>& values) {
    return values.capacity() * sizeof(T);
}

}  // namespace

void check_rock(const RockParams& params) {
    validate(params);
    if (params.shape.axes && sorted_axes(*params.shape.axes).z < thinnest_rock * (1 - 1e-9))
        fail(ErrorKind::bad_value,
             "axes: the longest is more than {:g} times the shortest. Bring them closer.", 1 / thinnest_rock);
    if (!params.shape.genome.empty()) parse_genome(params.shape.genome);
    check_detail(params.detail.triangles, params.detail.pixels);
}

struct Rock::Built {
    Built(const RockParams& params, const Random& random, const Context& context)
        : axes(wanted_axes(params.shape, Dice(random.fork("axes")))),
          genome(genome_for(params.shape, axes, random.fork("evolve"))),
          skeleton(genome, params.shape, random.fork("erode")),
          skin(skeleton, params.shape, params.relief, random.fork("skin")),
          painter(params.stone, skin.bedding(), Dice(random.fork("paint"))),
          flat(params.detail.flat) {
        const RockDetail& detail = params.detail;
        const Mesh first = mesh_skin(skin, detail.triangles.front(), context);
        const Pose pose(stretched(first, skin), wanted_size(params.shape.size, Dice(random.fork("size"))),
                        final_axes(params.shape, axes, skeleton), params.shape.pose);
        skeleton_placing = pose.rigid_placing();
        for (std::size_t i = 0; i < detail.triangles.size(); ++i)
            levels.push_back(finish_level(i == 0 ? first : mesh_skin(skin, detail.triangles[i], context),
                                          skin, pose, pixels_of(detail, i), flat, context));
    }

    [[nodiscard]] const Level& level(std::size_t index) const {
        if (index >= levels.size())
            fail(ErrorKind::bad_value,
                 "The rock has no level {}. Ask for one from 0 to {}, or give it more budgets of triangles.",
                 index, levels.size() - 1);
        return levels[index];
    }

    glm::dvec3 axes;
    Genome genome;
    Skeleton skeleton;
    Skin skin;
    Painter painter;
    bool flat;
    Affine skeleton_placing;
    std::vector<Level> levels;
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

Material Rock::material(std::size_t level, std::optional<int> most_pixels, const Context& context) const {
    const StandardFloatMode mode;
    const Level& own = built_->level(level);
    if (own.pixels == 0 || most_pixels == 0) return built_->painter.plain();
    const int pixels = std::min(own.pixels, std::max(most_pixels.value_or(own.pixels), least_pixels));
    return bake(own, built_->skin, built_->painter, pixels, context).material(built_->flat);
}

Rectangle Rock::fresh_uvs() const {
    return built_->levels.front().fresh_uvs;
}

Mesh Rock::skeleton() const {
    const StandardFloatMode mode;
    return mapped(built_->skeleton.mesh(), built_->skeleton_placing);
}

std::size_t Rock::bytes() const {
    constexpr std::size_t skeleton_and_skin = 80000;
    std::size_t bytes = skeleton_and_skin;
    for (const Level& level : built_->levels) {
        const Mesh& mesh = level.mesh;
        bytes += bytes_of(mesh.positions) + bytes_of(mesh.normals) + bytes_of(mesh.uvs) +
                 bytes_of(mesh.tangents) + bytes_of(mesh.triangles);
    }
    return bytes;
}

}  // namespace tafoni
