#pragma once

#include <tafoni/core/error.h>

#include <gmock/gmock.h>

#include <string>

namespace tafoni::test {

/// Matches a function that throws an Error of `kind` whose message holds `words`.
inline auto fails_with(ErrorKind kind, const std::string& words) {
    return testing::Throws<Error>(testing::AllOf(testing::Property(&Error::kind, kind),
                                                 testing::Property(&Error::what, testing::HasSubstr(words))));
}

}  // namespace tafoni::test
