// Tests that the pile checker, which the other tests rely on, finds each fault that it looks for.
#include "pile/piles.h"

namespace tafoni::test {
namespace {

Soup cube_at(const glm::dvec3& low) {
    Soup cube = box_soup(glm::dvec3(1));
    for (auto& triangle : cube) {
        for (glm::dvec3& corner : triangle) corner += low;
    }
    return cube;
}

class PileChecks : public testing::Test {
protected:
    PileFaults faults() { return check_pile(rocks, contacts, flat_ground); }

    std::vector<Soup> rocks = {cube_at({0, 0, 0}), cube_at({0.3, 1, 0.2})};
    std::vector<ContactPoint> contacts = {{0, -1, {0.5, 0, 0.4}}, {1, 0, {0.6, 1, 0.5}}};
};

TEST_F(PileChecks, PassesOneCubeOnAnother) {
    EXPECT_EQ(faults(), PileFaults{});
    EXPECT_EQ(contacts_per_rock(contacts, 2), 1.5);
}

TEST_F(PileChecks, FindsAnOpenRock) {
    rocks[1].erase(std::ranges::find_if(
        rocks[1], [](const auto& face) { return face[0].y + face[1].y + face[2].y == 6; }));
    EXPECT_EQ(faults().flawed, 1);
}

TEST_F(PileChecks, FindsARockSunkIntoAnotherByATenthOfAMillimetre) {
    rocks[1] = cube_at({0.3, 0.9999, 0.2});
    EXPECT_EQ(faults(), (PileFaults{.overlapping = 1, .loose = 1}));
}

TEST_F(PileChecks, FindsARidgeBetweenARocksCorners) {
    const auto ridge = [](double x, double /*z*/) { return std::max(0.01 - std::abs(x - 0.25), 0.0); };
    EXPECT_EQ(check_pile(rocks, contacts, ridge), PileFaults{.buried = 1});
}

TEST_F(PileChecks, FindsAContactOnOneRockOnly) {
    contacts[1].point.x = 0.1;
    EXPECT_EQ(faults(), PileFaults{.loose = 1});
}

TEST_F(PileChecks, FindsABrokenChain) {
    contacts.erase(contacts.begin());
    EXPECT_EQ(faults(), PileFaults{.unjoined = 2});
    EXPECT_EQ(check_pile(rocks, contacts, nullptr), PileFaults{});
    EXPECT_EQ(check_pile(rocks, {}, nullptr), PileFaults{.unjoined = 1});
}

}  // namespace
}  // namespace tafoni::test
