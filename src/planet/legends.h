#pragma once

#include <tafoni/asset/categories.h>

namespace tafoni::planet {

/// In the order of `Koppen`.
inline std::vector<Category> koppen_legend() {
    return {{"sea", {226, 236, 244, 255}},          {"A tropical", {30, 96, 220, 255}},
            {"B arid", {240, 150, 60, 255}},        {"C temperate", {110, 200, 80, 255}},
            {"D continental", {130, 90, 180, 255}}, {"E polar", {150, 150, 150, 255}}};
}

}  // namespace tafoni::planet
