// From the plan of a run to the transaction that carries it out.
#pragma once

#include <tafoni/output/target.h>

#include "output/folder/transaction.h"
#include "output/plan.h"

namespace tafoni {

/// Each of `files`, and the inputs that are stored beside a recipe, in the order in which they are to arrive:
/// recipes last.
std::vector<folder::Arrival> arrivals_of(const Recipe& recipe, std::span<const PlannedFile> files);

/// It refers to its arguments.
folder::Identity identity_of(const Recipe& recipe, const Product& product, const Target& target,
                             std::span<const PlannedFile> files, const Context& context);

}  // namespace tafoni
