// What the generators of kits share. A kit is a set of consecutively numbered rocks or plants, its members.
#pragma once

#include "product/common_layers.h"

namespace tafoni {

/// Builds the scene nodes of one member, counted from 0 whatever the first one's number.
using NodeMaker = std::function<std::vector<Node>(int member, const Context& context)>;

struct Kit {
    std::string_view noun;  ///< What a member is, which is also the default `name`.
    std::string name;
    int count = 1;
    std::optional<int> first;
    double spacing = 1;          ///< The metres between members that share a file.
    std::size_t bytes_each = 0;  ///< The memory that making a member takes.

    /// Whether output files get numbered names, such as rock_003, in place of plain ones, such as mesh.
    [[nodiscard]] bool is_numbered() const { return count > 1 || first || name != noun; }
    [[nodiscard]] int index_of(int member) const { return first.value_or(0) + member; }
    [[nodiscard]] std::string name_of(int member) const;

    /// Calls `visit` with the first few members, on any threads, each with a context for its own use.
    void for_each(int members, const Context& context,
                  const std::function<void(int member, const Context& member_context)>& visit) const;
    [[nodiscard]] std::vector<std::vector<Node>> nodes_of(int members, const NodeMaker& make,
                                                          const Context& context) const;
    /// Every member, side by side along X.
    [[nodiscard]] Scene in_a_row(const NodeMaker& make, const Context& context) const;
    /// The same for the layer "mesh" in a single file, which holds only the first of several `levels`.
    [[nodiscard]] Scene in_one_file(const NodeMaker& make, std::size_t levels, double member_bytes,
                                    Request request) const;
    /// A layer of the nodes that `make` gives for each member. Saved to one file, the members stand in a row.
    /// Saved to a folder, a numbered kit gets a file for each member, such as colliders/rock_003.
    [[nodiscard]] Layer per_member_layer(const std::string& layer_name, const NodeMaker& make) const;
};

/// A sub-layer for one member, which becomes the file `name` in a folder.
Layer member_file(int member, std::string name, const NodeMaker& make);

/// `name`, with a suffix such as _LOD1 if there are several levels of detail.
std::string level_name(const std::string& name, std::size_t level, std::size_t levels);

/// Throws an Error of kind `bad_value` unless a kit's name can begin those of files.
void check_kit_name(const std::string& name);

}  // namespace tafoni
