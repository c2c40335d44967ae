// What every program's `main` does around its work.
#pragma once

#include "arguments.h"

#include <functional>

namespace tafoni::cli {

/// Hands `work` the words after the program's name, prints what it throws, and gives the exit status.
int enter(int argc, char** argv, const std::function<void(Words)>& work);

}  // namespace tafoni::cli
