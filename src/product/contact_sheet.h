// The preview of a kit (a set of rocks or plants): a contact sheet, with each member in a cell of a grid.
#pragma once

#include <tafoni/asset/layer.h>

namespace tafoni {

struct SheetStyle {
    double camera_pitch = 28;  ///< The camera looks down by this many degrees.
    bool is_in_space = false;
    /// Whether the members stand on their origins, and not on their lowest points.
    bool is_rooted = false;
    glm::vec3 ground_color = {0.13F, 0.13F, 0.135F};
};

/// How many of a kit's members a sheet shows, with a remark if that is not all. `noun` is a plural.
int members_on_a_sheet(int count, std::string_view noun, const LayerRequest& request);

/// The width in pixels of each cell of a sheet of `count`, or of its thumbnail.
int sheet_cell_pixels(int count, std::optional<int> thumbnail_side = {});

/// The members in rows, in reading order and to one scale. A member's pieces are drawn a little apart.
Shot contact_sheet(std::vector<std::vector<Node>> members, const SheetStyle& style);

}  // namespace tafoni
