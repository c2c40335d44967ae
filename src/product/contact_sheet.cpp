#include "product/contact_sheet.h"

#include "core/math.h"
#include "core/vector_math.h"
#include "geometry/meshes.h"

#include <fmt/format.h>

namespace tafoni {
namespace {

/// The image's approximate width, its greatest height, and the limits on the width of a cell, in pixels.
constexpr int sheet_width = 1920;
constexpr int max_sheet_height = 1440;
constexpr int min_cell_pixels = 32;
constexpr int max_cell_pixels = 1024;
constexpr double sheet_aspect = 1.5;  ///< The preferred ratio of columns to rows.
constexpr int max_members_on_a_sheet = 60;
constexpr double distance_in_sheets = 40;  ///< In sheet sizes: so far that the view is almost orthographic.
/// Members are turned about Y, so that an end shows as well as a side.
constexpr double yaw_degrees = -28;
/// Fragments move out by this fraction of their distance from the middle.
constexpr double explode_fraction = 0.85;
/// Fragments move away from a point this fraction of the rock's height below its centre, which lifts them.
constexpr double explode_lift = 0.3;
/// The least width over height, and height over width, of a cell.
constexpr double min_cell_width = 0.8;
constexpr double min_cell_height = 0.6;
constexpr double view_margin = 1.02;  ///< The height in view over that of the grid.
constexpr double cell_margin = 1.16;  ///< A cell's size over that of the largest member.

/// The columns and rows of a sheet of `count`.
glm::ivec2 sheet_grid(int count) {
    const int rows = static_cast<int>(std::max(std::floor(std::sqrt(count / sheet_aspect) + 0.5), 1.0));
    return {(count + rows - 1) / rows, rows};
}

Box bounds_of_pieces(const std::vector<Node>& pieces) {
    Box whole;
    for (const Node& piece : pieces) {
        const Box own = bounds_of(*piece.mesh);
        whole.add(own.low);
        whole.add(own.high);
    }
    return whole;
}

/// Sets the transforms of one member's pieces: scaled, rotated by `yaw_degrees`, standing on the origin, and
/// spread out as in an exploded view. Returns their bounds in the image plane, where x is right and y is
/// along `image_up`.
Box rotate_and_explode(std::vector<Node>& pieces, double scale, const glm::dvec3& image_up, bool is_rooted) {
    const double half_angle = math::radians(yaw_degrees) / 2;
    const Box whole = bounds_of_pieces(pieces);
    Box image_bounds;
    for (Node& piece : pieces) {
        const glm::dvec3 centre = bounds_of(*piece.mesh).centre();
        const glm::dvec3 outwards =
            pieces.size() == 1 ? glm::dvec3(0)
                               : explode_fraction * (centre - whole.centre() +
                                                     glm::dvec3(0, explode_lift * whole.size().y, 0));
        // Also move the middle of the member's base to the origin.
        const glm::dvec3 offset =
            outwards - glm::dvec3(whole.centre().x, is_rooted ? 0 : whole.low.y, whole.centre().z);
        const glm::dquat rotation = {math::cos(half_angle), 0, math::sin(half_angle), 0};
        piece.transform = {rotation * offset * scale, rotation, scale};
        for (const glm::dvec3 point : transformed({piece.mesh->positions}, piece.transform).positions)
            image_bounds.add({point.x, math::dot(point, image_up), 0});
    }
    return image_bounds;
}

Node ground_plane(float half_side, const glm::vec3& color) {
    Mesh mesh = {.positions = {{-half_side, 0, -half_side},
                               {-half_side, 0, half_side},
                               {half_side, 0, half_side},
                               {half_side, 0, -half_side}},
                 .triangles = {{0, 1, 2}, {0, 2, 3}}};
    return {"ground", std::make_shared<const Mesh>(std::move(mesh)),
            std::make_shared<const Material>(Material{.color = {color, 1}})};
}

}  // namespace

int members_on_a_sheet(int count, std::string_view noun, const LayerRequest& request) {
    if (count > max_members_on_a_sheet)
        request.remark(fmt::format("The preview shows the first {} {}. For others, set --first.",
                                   max_members_on_a_sheet, noun));
    return std::min(count, max_members_on_a_sheet);
}

int sheet_cell_pixels(int count, std::optional<int> thumbnail_side) {
    return std::clamp(thumbnail_side.value_or(sheet_width) / sheet_grid(count).x, min_cell_pixels,
                      max_cell_pixels);
}

Shot contact_sheet(std::vector<std::vector<Node>> members, const SheetStyle& style) {
    const auto count = static_cast<int>(members.size());
    const int columns = sheet_grid(count).x;
    const int rows = sheet_grid(count).y;
    const double pitch = math::radians(style.camera_pitch);
    const glm::dvec3 towards_eye = {0, math::sin(pitch), math::cos(pitch)};
    const glm::dvec3 image_up = {0, towards_eye.z, -towards_eye.y};
    // Scale the first member's diagonal to 1, so that the ray tracer's floats are precise at any size.
    const double scale = 1 / math::length(bounds_of_pieces(members.front()).size());
    std::vector<Box> boxes;
    boxes.reserve(count);
    for (std::vector<Node>& pieces : members)
        boxes.push_back(rotate_and_explode(pieces, scale, image_up, style.is_rooted));
    // One cell size, in the image plane, holds every member, and is neither too narrow nor too flat.
    glm::dvec3 cell(0);
    for (const Box& box : boxes) cell = glm::max(cell, box.size() * cell_margin);
    cell = {std::max(cell.x, min_cell_width * cell.y), std::max(cell.y, min_cell_height * cell.x), 0};

    const bool is_in_space = style.is_in_space;
    // The world offset that moves a member up the image by one unit. In space that is the camera's up vector.
    // On the ground, the member slides away from the camera instead.
    const glm::dvec3 image_up_in_world = is_in_space ? image_up : glm::dvec3(0, 0, 1 / image_up.z);
    const int cell_pixels =
        std::min(sheet_cell_pixels(count), static_cast<int>(max_sheet_height * cell.x / (rows * cell.y)));
    Shot shot = {.pixels = {columns * cell_pixels, static_cast<int>(rows * cell_pixels * cell.y / cell.x)},
                 .sky = is_in_space ? Sky::space : Sky::day};
    for (int member = 0; member < count; ++member) {
        const int row = member / columns;
        const glm::dvec3 image_position =
            glm::dvec3(member % columns - (columns - 1) / 2.0, (rows - 1) / 2.0 - row, 0) * cell -
            boxes[member].centre();
        const glm::dvec3 offset = glm::dvec3(image_position.x, 0, 0) + image_up_in_world * image_position.y;
        for (Node& node : members[member]) {
            node.transform.translation += offset;
            shot.scene.nodes.push_back(std::move(node));
        }
    }
    const double span = std::max(columns * cell.x, rows * cell.y);
    // The ground fills the picture, however low the camera.
    const auto ground_reach = static_cast<float>(span * std::max(1.5, 0.7 / towards_eye.y));
    if (!is_in_space) shot.scene.nodes.push_back(ground_plane(ground_reach, style.ground_color));
    const double distance = distance_in_sheets * span;
    shot.camera = {
        towards_eye * distance,
        {0, 0, 0},
        static_cast<float>(2 * math::atan(view_margin * rows * cell.y / 2 / distance) / math::radians(1))};
    return shot;
}

}  // namespace tafoni
