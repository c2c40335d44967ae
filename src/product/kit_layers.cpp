#include "product/kit_layers.h"

#include "core/fail.h"
#include "core/work.h"

#include <algorithm>

namespace tafoni {

std::string Kit::name_of(int member) const {
    return fmt::format("{}_{:03}", name, index_of(member));
}

void Kit::for_each(int members, const Context& context,
                   const std::function<void(int member, const Context& member_context)>& visit) const {
    make_each(context, fmt::format("making {}s", noun), members, bytes_each,
              [&](std::size_t member, const Context& own) { visit(static_cast<int>(member), own); });
}

std::vector<std::vector<Node>> Kit::nodes_of(int members, const NodeMaker& make,
                                             const Context& context) const {
    std::vector<std::vector<Node>> nodes(members);
    for_each(members, context, [&](int member, const Context& own) { nodes[member] = make(member, own); });
    return nodes;
}

Scene Kit::in_a_row(const NodeMaker& make, const Context& context) const {
    std::vector<std::vector<Node>> members = nodes_of(count, make, context);
    Scene scene;
    for (int member = 0; member < count; ++member) {
        for (Node& node : members[member]) {
            node.transform.translation.x = spacing * member;
            scene.nodes.push_back(std::move(node));
        }
    }
    return scene;
}

Scene Kit::in_one_file(const NodeMaker& make, std::size_t levels, double member_bytes,
                       Request request) const {
    if (count > 1)
        require_memory(request.context, member_bytes * count,
                       fmt::format("One file of {} {}s, in place of a folder,", count, noun));
    if (levels > 1)
        request.remark(fmt::format(
            "A file holds the first level of detail. For all of them, name a folder: -o {}s/.", noun));
    return in_a_row(make, request.context);
}

Layer Kit::per_member_layer(const std::string& layer_name, const NodeMaker& make) const {
    Layer layer = {layer_name,
                   [kit = *this, make](Request request) { return kit.in_a_row(make, request.context); }};
    for (int member = 0; member < count && is_numbered(); ++member)
        layer.parts.push_back(member_file(member, fmt::format("{}s/{}", layer_name, name_of(member)), make));
    return layer;
}

Layer member_file(int member, std::string name, const NodeMaker& make) {
    return {std::move(name), [=](Request request) { return Scene{make(member, request.context)}; }};
}

std::string level_name(const std::string& name, std::size_t level, std::size_t levels) {
    return levels > 1 ? fmt::format("{}_LOD{}", name, level) : name;
}

void check_kit_name(const std::string& name) {
    const auto is_unsafe = [](unsigned char letter) {
        return letter < ' ' ||
               std::string_view("/\\:*?\"<>|").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (name.empty() || name.size() > 100 || std::ranges::any_of(name, is_unsafe))
        fail(ErrorKind::bad_value,
             "name: '{}' cannot begin a file's name. Give up to 100 letters, digits, hyphens and spaces.",
             name);
}

}  // namespace tafoni
