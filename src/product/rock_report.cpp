#include "product/rock_report.h"

#include <tafoni/rock/physics.h>

#include <fmt/format.h>

namespace tafoni {
namespace {

std::vector<double> numbers_of(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

void add_mass_facts(std::vector<Fact>& facts, const Mesh& mesh, double density) {
    const auto [volume, mass, centre, inertia, axes] = mass_properties(mesh, density);
    facts.insert(facts.end(), {{"mass", mass},
                               {"volume", volume},
                               {"axes", numbers_of(axes)},
                               {"centre-of-mass", numbers_of(centre)},
                               {"inertia", std::vector{inertia[0][0], inertia[1][1], inertia[2][2],
                                                       inertia[0][1], inertia[0][2], inertia[1][2]}}});
}

/// Lists of named values: one for the rock, and then one for each fragment.
std::vector<std::vector<Fact>> facts_of(const KitRock& made, double density, bool has_maps) {
    std::vector<std::vector<Fact>> items = {{{"name", made.name}}};
    std::vector<double> triangles = {static_cast<double>(made.whole->triangles.size())};
    if (made.rock) {
        items[0].push_back({"genome", made.rock->genome()});
        for (std::size_t level = 1; level < made.rock->levels(); ++level)
            triangles.push_back(static_cast<double>(made.rock->mesh(level)->triangles.size()));
    }
    add_mass_facts(items[0], *made.whole, density);
    items[0].push_back({"triangles", triangles});
    if (made.rock && has_maps) {
        const auto [low, high] = made.rock->fresh_uvs();
        items[0].push_back({"fresh-uvs", std::vector{low.x, low.y, high.x, high.y}});
    }
    if (made.pieces.size() == 1) return items;
    items[0].push_back({"fragments", std::ssize(made.pieces)});
    for (const Node& piece : made.pieces)
        add_mass_facts(items.emplace_back(std::vector<Fact>{{"name", piece.name}}), *piece.mesh, density);
    return items;
}

}  // namespace

Outcome outcome_of(RockKit& kit, const Context& context) {
    const RockRecipe& recipe = kit.recipe();
    // Indexed by rock, then by item (the rock itself, then its fragments), then by fact.
    std::vector<std::vector<std::vector<Fact>>> members(recipe.kit.count);
    kit.for_each(recipe.kit.count, context, [&](int member, const Context& own) {
        members[member] =
            facts_of(*kit.at(member, own), recipe.rock.stone.density, recipe.rock.detail.pixels > 0);
    });
    Outcome outcome = {{{"count", std::int64_t{recipe.kit.count}}}};
    for (const auto& items : members) {
        // `items` has the rock and then its fragments, or the rock alone if it is in one piece.
        const auto pieces = std::max<std::ptrdiff_t>(std::ssize(items) - 1, 1);
        if (pieces < recipe.mining.fragments) {
            outcome.shortfall = fmt::format(
                "Only {} of {} fragments could be cut in 32-bit floats. Ask for fewer, or move the mesh to "
                "the origin.",
                pieces, recipe.mining.fragments);
        }
        outcome.items.insert(outcome.items.end(), items.begin(), items.end());
    }
    // A single rock's facts become those of the whole result.
    if (recipe.kit.count == 1) {
        outcome.facts = std::move(outcome.items.front());
        outcome.items.erase(outcome.items.begin());
    }
    return outcome;
}

}  // namespace tafoni
