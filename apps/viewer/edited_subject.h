// Makes a subject quickly from the last one, where only the recipe's landmarks have changed.
#pragma once

#include <tafoni/terrain/landmark.h>

#include "viewer/subject.h"

namespace tafoni::viewer {

/// The landmarks of a terrain's or a planet's parameters. Null for any other generator.
std::vector<Landmark>* landmarks_in(Parameters& parameters);

bool differs_only_in_landmarks(const Subject& subject, const Recipe& recipe);

/// It shares the land, the models and the textures of `subject`.
Subject edited_subject(const Subject& subject, const Recipe& recipe, const Context& context);

}  // namespace tafoni::viewer
