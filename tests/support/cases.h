#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

namespace tafoni::test {

/// `usual`, unless TAFONI_SEEDS asks for a longer run.
inline int seed_count(int usual) {
    const char* asked = std::getenv("TAFONI_SEEDS");
    return asked ? std::stoi(asked) : usual;
}

/// A preset's name as GoogleTest allows it.
inline std::string kind_name(const testing::TestParamInfo<std::string>& info) {
    std::string name = info.param;
    std::erase(name, '-');
    return name;
}

}  // namespace tafoni::test
