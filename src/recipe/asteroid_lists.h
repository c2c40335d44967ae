// Asteroids as columns.
#pragma once

#include <tafoni/asset/placements.h>
#include <tafoni/asset/table.h>
#include <tafoni/belt/belt.h>

#include <span>

namespace tafoni {

/// Asteroids that look alike share it.
std::string shape_name(const Belt& belt, std::int64_t id);

Placements placements_of(const Belt& belt, std::span<const Asteroid> asteroids);

Table spins_of(std::span<const Asteroid> asteroids);

}  // namespace tafoni
