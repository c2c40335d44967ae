// The helper that the fill tests share.
#pragma once

#include <tafoni/fill/fill.h>

namespace tafoni::test {

/// Plans and places a filling.
inline Filling fill_with(const FillParams& params, int threads = 1) {
    const Context context = {make_executor(threads)};
    return fill_space(FillPlan(params, context), context);
}

}  // namespace tafoni::test
