// A generator's parameters with one of every kind, for testing the loops over descriptors.
#pragma once

#include <tafoni/asset/heightfield.h>
#include <tafoni/recipe/catalogue.h>

#include "core/describe.h"

#include <glm/vec3.hpp>

namespace tafoni::test {

struct Tint {
    double strength = 0.5;

    static const Schema& schema() {
        static const Schema table = {{describe(&Tint::strength, {.name = "strength", .help = "How strong"})}};
        return table;
    }
};

struct Tower {
    double height = 10;
    Tint tint;
    int windows = 4;

    static const Schema& schema() {
        static const Schema table = {{
            describe(&Tower::height, {.name = "height", .help = "How tall", .unit = Unit::metres}),
            describe(&Tower::tint, {.name = "tint", .help = "Its colour"}),
            describe(&Tower::windows, {.name = "windows", .help = "How many", .since = 2, .implied = "0"}),
        }};
        return table;
    }
};

struct Toy {
    enum class Style { plain, ornate };

    ElevationInput ground;
    Seed seed = 1;
    bool walled = true;
    Style style = Style::plain;
    double wall_height = 3;
    Tint tint;
    std::vector<Tower> towers = {Tower{}};
    glm::dvec3 gate = {0, 0, 0};
    Range depths = {0, 1};
    Extent<int> plots = {8};
    std::optional<int> count = 5;
    std::optional<double> coverage;
    double moss = 0.25;

    static const Schema& schema() {
        constexpr Alternatives stop = {"stop"};
        static const Schema table = {{
            describe(&Toy::ground, {.name = "ground", .help = "What it stands on"}),
            describe(&Toy::seed, {.name = "seed", .help = "Any word"}),
            describe(&Toy::walled, {.name = "walled", .help = "Has a wall"}),
            describe(&Toy::style, {.name = "style", .help = "Its look", .choices = {"plain", "ornate"}}),
            describe(&Toy::wall_height, {.name = "wall-height", .help = "Of the wall", .unit = Unit::metres}),
            describe(&Toy::tint, {.name = "tint", .help = "Its colour"}),
            describe(&Toy::towers, {.name = "towers", .help = "Its towers"}),
            describe(&Toy::gate, {.name = "gate", .help = "The way in", .unit = Unit::metres}),
            describe(&Toy::depths, {.name = "depths", .help = "Of the moat", .unit = Unit::metres}),
            describe(&Toy::plots, {.name = "plots", .help = "Along each side", .limits = {1, 100}}),
            describe(&Toy::count, {.name = "count", .help = "Houses", .alternatives = stop}),
            describe(&Toy::coverage, {.name = "coverage", .help = "Share built on", .alternatives = stop}),
            describe(&Toy::moss, {.name = "moss", .help = "How green", .since = 2, .implied = "0"}),
        }};
        return table;
    }
};

inline const Generator& toy_generator() {
    static const Generator generator = {.name = "toy", .defaults = Parameters(Toy{})};
    return generator;
}

}  // namespace tafoni::test
