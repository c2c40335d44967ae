// The catalogue's generators. Each is defined in NAME_entry.cpp.
#pragma once

#include <tafoni/recipe/catalogue.h>

namespace tafoni {

/// Tells of a seed that looks like a range, a list or a number, and is taken as one word.
void remark_on_seeds(const Parameters& parameters, std::vector<std::string>& remarks);

/// For `Generator::make`: a generator's own, with the remarks that all of them share.
template <auto make>
Product with_common_remarks(const Parameters& parameters, const Context& context) {
    Product product = make(parameters, context);
    remark_on_seeds(parameters, product.remarks);
    return product;
}

Generator terrain_entry();
Generator planet_entry();
Generator rock_entry();
Generator pile_entry();
Generator fill_entry();
/// `rocks` is the generator whose preset "asteroid" it starts from.
Generator belt_entry(const Generator& rocks);

}  // namespace tafoni
