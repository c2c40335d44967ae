#pragma once

#include "io/survey.h"

namespace tafoni::io {

/// Voids what the file uses as no-data without saying so: the customary marks, and any lone value that lies
/// far from all other heights.
void void_undeclared_marks(Survey& survey, Intake& intake);

}  // namespace tafoni::io
