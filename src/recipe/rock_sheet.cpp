#include "recipe/rock_sheet.h"

#include "core/math.h"
#include "geometry/meshes.h"

#include <glm/gtc/quaternion.hpp>

namespace tafoni {
namespace {

/// The sheet is about this wide in pixels, and this many times as wide as high.
constexpr int sheet_width = 1920;
constexpr int most_cell_pixels = 1024;
constexpr double sheet_shape = 1.5;
/// The camera looks down by this many degrees, from so far off that every rock is seen alike.
constexpr double elevation = 28;
constexpr double distance_in_sheets = 40;
/// Rocks are turned about Y, so that an end shows as well as a side.
constexpr double turn_degrees = -28;
/// Fragments move out by this share of their distance from the middle.
constexpr double scatter = 0.85;
constexpr double margin = 1.16;

const glm::dvec3 towards_eye = {0, math::sin(math::radians(elevation)), math::cos(math::radians(elevation))};
const glm::dvec3 picture_up = {0, towards_eye.z, -towards_eye.y};

/// Turns a rock's pieces and draws them apart, keeping them above the ground. Returns their box in the
/// picture.
Box arrange(std::vector<Node>& pieces, double scale) {
    const double half_turn = math::radians(turn_degrees) / 2;
    Box whole;
    for (const Node& piece : pieces)
        whole.add(bounds_of(*piece.mesh).low), whole.add(bounds_of(*piece.mesh).high);
    Box seen;
    for (Node& piece : pieces) {
        const glm::dvec3 centre = bounds_of(*piece.mesh).centre();
        const glm::dvec3 outwards =
            pieces.size() == 1 ? glm::dvec3(0)
                               : scatter * (centre - whole.centre() + glm::dvec3(0, 0.3 * whole.size().y, 0));
        const glm::dvec3 step = outwards - glm::dvec3(whole.centre().x, whole.low.y, whole.centre().z);
        const glm::dquat rotation = {math::cos(half_turn), 0, math::sin(half_turn), 0};
        piece.transform = {rotation * step * scale, rotation, scale};
        for (const glm::dvec3 point : transformed({piece.mesh->positions}, piece.transform).positions)
            seen.add({point.x, glm::dot(point, picture_up), 0});
    }
    return seen;
}

Node ground(float reach) {
    Mesh mesh = {
        .positions = {{-reach, 0, -reach}, {-reach, 0, reach}, {reach, 0, reach}, {reach, 0, -reach}},
        .triangles = {{0, 1, 2}, {0, 2, 3}}};
    return {"ground", std::make_shared<const Mesh>(std::move(mesh)),
            std::make_shared<const Material>(Material{.color = {0.13F, 0.13F, 0.135F, 1}})};
}

}  // namespace

Shot contact_sheet(RockKit& kit, const Context& context) {
    const int count = std::min(kit.recipe().kit.count, most_rocks_on_a_sheet);
    const int rows = static_cast<int>(std::max(std::floor(std::sqrt(count / sheet_shape) + 0.5), 1.0));
    const int columns = (count + rows - 1) / rows;
    const int cell_pixels = std::min(sheet_width / columns, most_cell_pixels);
    // Any size of rock becomes one that suits the ray tracer's floats.
    const double scale = 1 / glm::length(bounds_of(*kit.at(0, context)->whole).size());

    std::vector<std::vector<Node>> rocks(count);
    std::vector<Box> boxes(count);
    kit.for_each(count, context, [&](int member, const Context& own) {
        rocks[member] = kit.painted(member, own, 2 * cell_pixels);
        boxes[member] = arrange(rocks[member], scale);
    });
    glm::dvec3 cell(0);
    for (const Box& box : boxes) cell = glm::max(cell, box.size() * margin);
    cell = {std::max(cell.x, 0.8 * cell.y), std::max(cell.y, 0.6 * cell.x), 0};

    const bool floats = kit.recipe().rock.shape.pose == RockPose::floating;
    const glm::dvec3 one_up = floats ? picture_up : glm::dvec3(0, 0, 1 / picture_up.z);
    Shot shot = {.pixels = {columns * cell_pixels, static_cast<int>(rows * cell_pixels * cell.y / cell.x)},
                 .sky = floats ? Sky::space : Sky::day};
    for (int member = 0; member < count; ++member) {
        const int row = member / columns;
        const glm::dvec3 place =
            glm::dvec3(member % columns - (columns - 1) / 2.0, (rows - 1) / 2.0 - row, 0) * cell -
            boxes[member].centre();
        const glm::dvec3 step = glm::dvec3(place.x, 0, 0) + one_up * place.y;
        for (Node& node : rocks[member]) {
            node.transform.translation += step;
            shot.scene.nodes.push_back(std::move(node));
        }
    }
    const double span = std::max(columns * cell.x, rows * cell.y);
    if (!floats) shot.scene.nodes.push_back(ground(static_cast<float>(1.5 * span)));
    const double distance = distance_in_sheets * span;
    shot.camera = {
        towards_eye * distance,
        {0, 0, 0},
        static_cast<float>(2 * math::atan(1.02 * rows * cell.y / 2 / distance) / math::radians(1))};
    return shot;
}

}  // namespace tafoni
