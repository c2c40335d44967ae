#include <tafoni/plant/plant.h>

#include "asset/detail.h"
#include "core/fail.h"
#include "geometry/submeshes.h"
#include "plant/decay.h"
#include "plant/impostor.h"
#include "plant/levels.h"
#include "plant/maps.h"
#include "platform/float_mode.h"

namespace tafoni {
namespace {

/// A player pushes through stems thinner than this radius, in metres.
constexpr double sturdy_radius = 0.03;
/// In place of an impostor, a plant without foliage or maps has a mesh with this fraction of the last level's
/// budget.
constexpr double leafless_share = 0.45;

Random random_of(const PlantParams& params) {
    return Random(params.seed).fork("plant").fork(params.kind.family);
}

plant::Skeleton grow(const plant::Habit& habit, RandomStream& random) {
    // In the order of `GrowthForm`.
    constexpr std::array methods = {plant::grow_spreading, plant::grow_whorled, plant::grow_rosette,
                                    plant::grow_columnar, plant::grow_tussock};
    return methods[static_cast<std::size_t>(habit.shape.form)](habit, random);
}

std::shared_ptr<const Mesh> joined(plant::PlantMeshes meshes) {
    append_submesh(meshes.wood, meshes.foliage);
    return std::make_shared<const Mesh>(std::move(meshes.wood));
}

/// The farthest from the axis that the mesh reaches below this height.
double reach_below(const Mesh& mesh, double height) {
    double reach = 0;
    for (const glm::dvec3 position : mesh.positions) {
        if (position.y < height) reach = std::max(reach, math::length(glm::dvec2(position.x, position.z)));
    }
    return reach;
}

}  // namespace

struct Plant::Built {
    std::vector<std::shared_ptr<const Mesh>> levels;
    std::optional<plant::Impostor> impostor;
    bool has_wood = false;
    Mesh collider;
    double height = 0;
    double foot_radius = 0;
};

void check_plant(const PlantParams& params) {
    validate(params);
    const PlantDetail& detail = params.kind.detail;
    if (detail.triangles.empty()) fail(ErrorKind::bad_value, "triangles: give at least one level of detail.");
    check_detail(detail.triangles, detail.pixels);
}

PlantMaterials plant_materials(const PlantParams& params, const Context& context) {
    const StandardFloatMode mode;
    check_plant(params);
    const Random random = random_of(params);
    const int pixels = params.kind.detail.pixels;
    PlantMaterials materials = {plant::paint_bark(params, pixels, random.fork("bark"), context),
                                plant::paint_foliage(params, pixels, random.fork("foliage"), context)};
    const std::string prefix = params.kind.family.empty() ? "plant" : params.kind.family;
    materials.bark.name = prefix + (params.life.state == PlantState::living ? "_bark" : "_dead_bark");
    materials.foliage.name = prefix + "_foliage";
    return materials;
}

Plant::Plant(const PlantParams& params, std::int64_t index) {
    const StandardFloatMode mode;
    check_plant(params);
    const PlantKind& kind = params.kind;
    RandomStream random(random_of(params).fork("growth", index));
    const plant::Habit habit = plant::habit_of(params, random);
    plant::Skeleton skeleton = grow(habit, random);
    Built built = {.has_wood = !skeleton.joints.empty()};
    // The height is drawn in any case, so that choosing one changes nothing but the size.
    const double chosen = random.within(params.height.value_or(Range{}));
    built.height = params.height ? chosen : habit.height;
    plant::scale_skeleton(skeleton, built.height / plant::top_of(skeleton));
    if (params.life.state == PlantState::dead) skeleton = plant::dead_skeleton(skeleton, kind.shape, random);
    if (params.life.state == PlantState::fallen) skeleton = plant::fallen_skeleton(skeleton, random);

    plant::LevelMaker maker(skeleton, params, habit.shape.flare);
    plant::PlantMeshes finest = maker.level(kind.detail.triangles.front());
    const double ankle = params.life.state == PlantState::fallen ? INFINITY : 0.01 * built.height;
    built.foot_radius = reach_below(built.has_wood ? finest.wood : finest.foliage, ankle);
    built.levels.push_back(joined(std::move(finest)));
    for (const int budget : std::span(kind.detail.triangles).subspan(1))
        built.levels.push_back(joined(maker.level(budget)));

    if (kind.detail.impostor && (maker.foliage().is_empty() || kind.detail.pixels == 0)) {
        built.levels.push_back(joined(
            maker.level(std::max(static_cast<int>(leafless_share * kind.detail.triangles.back()), 20))));
    } else if (kind.detail.impostor) {
        built.levels.push_back(
            std::make_shared<const Mesh>(built.impostor.emplace(*built.levels.front()).mesh()));
    }
    if (built.has_wood && maker.stems().front().radius >= sturdy_radius)
        built.collider = params.life.state == PlantState::fallen
                             ? plant::log_collider(maker.stems().front())
                             : plant::trunk_collider(maker.stems().front());
    built_ = std::make_shared<const Built>(std::move(built));
}

std::size_t Plant::levels() const {
    return built_->levels.size();
}

std::shared_ptr<const Mesh> Plant::mesh(std::size_t level) const {
    if (level >= levels())
        fail(ErrorKind::bad_value, "The plant has {} levels of detail, and none numbered {}.", levels(),
             level);
    return built_->levels[level];
}

Material Plant::material(std::size_t level, const PlantMaterials& materials) const {
    const StandardFloatMode mode;
    const std::shared_ptr<const Mesh>& own = mesh(level);
    if (built_->impostor && own == built_->levels.back()) {
        if (!materials.foliage.albedo) return materials.foliage;
        Material drawn = built_->impostor->material(*mesh(0), material(0, materials),
                                                    materials.foliage.albedo->height() / 2);
        drawn.name = materials.foliage.name + "_impostor";
        return drawn;
    }
    if (!built_->has_wood) return materials.foliage;
    Material both = materials.bark;
    if (submesh_count(*own) > 1) both.submaterials = {std::make_shared<const Material>(materials.foliage)};
    return both;
}

bool Plant::has_impostor() const {
    return built_->impostor.has_value();
}

const Mesh& Plant::collider() const {
    return built_->collider;
}

double Plant::height() const {
    return built_->height;
}

double Plant::foot_radius() const {
    return built_->foot_radius;
}

}  // namespace tafoni
