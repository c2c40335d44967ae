#include "product/rock_sheet.h"

#include "core/math.h"
#include "core/vector_math.h"
#include "geometry/meshes.h"

namespace tafoni {
namespace {

/// The image's approximate width, and the largest width of a cell, in pixels.
constexpr int sheet_width = 1920;
constexpr int max_cell_pixels = 1024;
constexpr double sheet_aspect = 1.5;  ///< The preferred ratio of columns to rows.
/// The camera looks down by this many degrees.
constexpr double camera_pitch = 28;
constexpr double distance_in_sheets = 40;  ///< In sheet sizes: so far that the view is almost orthographic.
/// Rocks are turned about Y, so that an end shows as well as a side.
constexpr double yaw_degrees = -28;
/// Fragments move out by this fraction of their distance from the middle.
constexpr double explode_fraction = 0.85;
/// Fragments move away from a point this fraction of the rock's height below its centre, which lifts them.
constexpr double explode_lift = 0.3;
/// The least width over height, and height over width, of a cell.
constexpr double min_cell_width = 0.8;
constexpr double min_cell_height = 0.6;
constexpr double view_margin = 1.02;  ///< The height in view over that of the grid.
constexpr double cell_margin = 1.16;  ///< A cell's size over that of the largest rock.

const glm::dvec3 towards_eye = {0, math::sin(math::radians(camera_pitch)),
                                math::cos(math::radians(camera_pitch))};
const glm::dvec3 image_up = {0, towards_eye.z, -towards_eye.y};

/// Sets the transforms of one rock's pieces: scaled, rotated by `yaw_degrees`, standing on the origin, and
/// spread out as in an exploded view. Returns their bounds in the image plane, where x is right and y is
/// along `image_up`.
Box rotate_and_explode(std::vector<Node>& pieces, double scale) {
    const double half_angle = math::radians(yaw_degrees) / 2;
    Box whole;
    for (const Node& piece : pieces)
        whole.add(bounds_of(*piece.mesh).low), whole.add(bounds_of(*piece.mesh).high);
    Box image_bounds;
    for (Node& piece : pieces) {
        const glm::dvec3 centre = bounds_of(*piece.mesh).centre();
        const glm::dvec3 outwards =
            pieces.size() == 1 ? glm::dvec3(0)
                               : explode_fraction * (centre - whole.centre() +
                                                     glm::dvec3(0, explode_lift * whole.size().y, 0));
        // Also move the middle of the rock's base to the origin.
        const glm::dvec3 offset = outwards - glm::dvec3(whole.centre().x, whole.low.y, whole.centre().z);
        const glm::dquat rotation = {math::cos(half_angle), 0, math::sin(half_angle), 0};
        piece.transform = {rotation * offset * scale, rotation, scale};
        for (const glm::dvec3 point : transformed({piece.mesh->positions}, piece.transform).positions)
            image_bounds.add({point.x, math::dot(point, image_up), 0});
    }
    return image_bounds;
}

Node ground_plane(float half_side) {
    Mesh mesh = {.positions = {{-half_side, 0, -half_side},
                               {-half_side, 0, half_side},
                               {half_side, 0, half_side},
                               {half_side, 0, -half_side}},
                 .triangles = {{0, 1, 2}, {0, 2, 3}}};
    return {"ground", std::make_shared<const Mesh>(std::move(mesh)),
            std::make_shared<const Material>(Material{.color = {0.13F, 0.13F, 0.135F, 1}})};
}

}  // namespace

Shot contact_sheet(RockKit& kit, const Context& context) {
    const int count = std::min(kit.recipe().kit.count, max_rocks_on_a_sheet);
    const int rows = static_cast<int>(std::max(std::floor(std::sqrt(count / sheet_aspect) + 0.5), 1.0));
    const int columns = (count + rows - 1) / rows;
    const int cell_pixels = std::min(sheet_width / columns, max_cell_pixels);
    // Scale the first rock's diagonal to 1, so that the ray tracer's floats are precise for rocks of any
    // size.
    const double scale = 1 / math::length(bounds_of(*kit.at(0, context)->whole).size());

    std::vector<std::vector<Node>> rocks(count);
    std::vector<Box> boxes(count);
    kit.for_each(count, context, [&](int member, const Context& own) {
        rocks[member] = kit.textured(member, own, 2 * cell_pixels);
        boxes[member] = rotate_and_explode(rocks[member], scale);
    });
    // One cell size, in the image plane, holds every rock, and is neither too narrow nor too flat.
    glm::dvec3 cell(0);
    for (const Box& box : boxes) cell = glm::max(cell, box.size() * cell_margin);
    cell = {std::max(cell.x, min_cell_width * cell.y), std::max(cell.y, min_cell_height * cell.x), 0};

    const bool is_in_space = kit.recipe().rock.shape.pose == RockPose::floating;
    // The world offset that moves a rock up the image by one unit. In space that is the camera's up vector.
    // On the ground, the rock slides away from the camera instead.
    const glm::dvec3 image_up_in_world = is_in_space ? image_up : glm::dvec3(0, 0, 1 / image_up.z);
    Shot shot = {.pixels = {columns * cell_pixels, static_cast<int>(rows * cell_pixels * cell.y / cell.x)},
                 .sky = is_in_space ? Sky::space : Sky::day};
    for (int member = 0; member < count; ++member) {
        const int row = member / columns;
        const glm::dvec3 image_position =
            glm::dvec3(member % columns - (columns - 1) / 2.0, (rows - 1) / 2.0 - row, 0) * cell -
            boxes[member].centre();
        const glm::dvec3 offset = glm::dvec3(image_position.x, 0, 0) + image_up_in_world * image_position.y;
        for (Node& node : rocks[member]) {
            node.transform.translation += offset;
            shot.scene.nodes.push_back(std::move(node));
        }
    }
    const double span = std::max(columns * cell.x, rows * cell.y);
    if (!is_in_space) shot.scene.nodes.push_back(ground_plane(static_cast<float>(1.5 * span)));
    const double distance = distance_in_sheets * span;
    shot.camera = {
        towards_eye * distance,
        {0, 0, 0},
        static_cast<float>(2 * math::atan(view_margin * rows * cell.y / 2 / distance) / math::radians(1))};
    return shot;
}

}  // namespace tafoni
