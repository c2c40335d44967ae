// The catalogue's generators. Each is defined in NAME_entry.cpp.
#pragma once

#include <tafoni/recipe/catalogue.h>

namespace tafoni {

/// Adds a warning for a seed such as "1..5" or "-3", which looks numeric but is hashed as a word.
void remark_on_seeds(const Parameters& parameters, std::vector<std::string>& remarks);

/// For `Generator::make`: calls `make`, and adds the warnings that all generators share.
template <auto make>
Product with_common_remarks(const Parameters& parameters, const Context& context) {
    Product product = make(parameters, context);
    remark_on_seeds(parameters, product.remarks);
    return product;
}

Generator terrain_entry();
Generator planet_entry();
Generator rock_entry();
Generator plant_entry();
Generator pile_entry();
Generator fill_entry();
/// `rocks` is the rock generator, whose preset "asteroid" is the belt's default kind of rock.
Generator belt_entry(const Generator& rocks);

}  // namespace tafoni
