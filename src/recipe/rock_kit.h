#pragma once

#include <tafoni/recipe/rock_recipe.h>
#include <tafoni/rock/rock.h>

#include "core/cache.h"

#include <tuple>

namespace tafoni {

/// With its share of the vertices and their attributes.
inline constexpr int bytes_per_rock_triangle = 60;

/// One member of a kit.
struct KitRock {
    std::string name;
    /// None for the user's own mesh.
    std::optional<Rock> rock;
    std::shared_ptr<const Mesh> whole;
    /// The fragments, or the whole alone. They have no material yet.
    std::vector<Node> pieces;

    [[nodiscard]] std::size_t bytes() const;
};

/// The rocks of a recipe, made when they are first asked for and kept while there is room.
class RockKit {
public:
    RockKit(RockRecipe recipe, const Context& context);

    [[nodiscard]] const RockRecipe& recipe() const { return recipe_; }
    /// Whether files are named after members.
    [[nodiscard]] bool is_numbered() const {
        return recipe_.kit.count > 1 || recipe_.kit.first || recipe_.kit.name != KitParams{}.name;
    }
    [[nodiscard]] std::string name_of(int member) const;
    [[nodiscard]] std::size_t levels() const {
        return recipe_.kit.mesh.value ? 1 : recipe_.rock.detail.triangles.size();
    }

    /// `member` counts from 0, whatever the first rock's number.
    std::shared_ptr<const KitRock> at(int member, const Context& context);

    /// Calls `visit` with the first `count` members, on any threads, each with a context for its own use.
    void for_each(int count, const Context& context,
                  const std::function<void(int member, const Context& own)>& visit) const;

    /// A member's pieces with their material, and maps of at most `most_pixels`.
    std::vector<Node> painted(int member, const Context& context, std::optional<int> most_pixels = {});
    /// One level of a member, unbroken.
    Node painted_level(int member, std::size_t level, const Context& context,
                       std::optional<int> most_pixels = {});
    std::vector<Node> colliders(int member, const Context& context);

private:
    [[nodiscard]] KitRock make(int member, const Context& context) const;

    struct Painted {
        Material material;

        [[nodiscard]] std::size_t bytes() const;
    };

    RockRecipe recipe_;
    Cache<int, KitRock> members_;
    /// By member, level and most pixels. A mesh, its fragments, loose maps and the preview share them.
    Cache<std::tuple<int, std::size_t, int>, Painted> materials_;
};

}  // namespace tafoni
