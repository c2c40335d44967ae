// Replays the fuzz corpus: valid seed files, named good-*, and every input that has broken a parser.
#include "fuzz/targets.h"
#include "support/files.h"

#include <gtest/gtest.h>

namespace tafoni::test {
namespace {

namespace fs = std::filesystem;

TEST(Corpus, IsReadSoundlyOrRefusedByName) {
    for (const FuzzTarget& target : fuzz_targets()) {
        int good = 0;
        for (const fs::path& path :
             fs::directory_iterator(source_directory() / "tests/fuzz/corpus" / target.name)) {
            bool is_accepted = false;
            EXPECT_NO_THROW(is_accepted = accepts(target, read_file(path))) << path;
            if (!path.filename().string().starts_with("good-")) continue;
            EXPECT_TRUE(is_accepted) << path;
            ++good;
        }
        EXPECT_GT(good, 0) << target.name;
    }
}

}  // namespace
}  // namespace tafoni::test
