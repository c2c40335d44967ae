// glm is the independent check: the same operations, to within rounding.
#include "core/vector_math.h"

#include <tafoni/core/random.h>

#include <gmock/gmock.h>

namespace tafoni {
namespace {

glm::dvec3 random_vector(int index) {
    const Random random(7);
    return glm::dvec3(random.uniform(index, 0), random.uniform(index, 1), random.uniform(index, 2)) * 2.0 -
           1.0;
}

glm::dquat random_rotation(int index) {
    return glm::normalize(glm::dquat(random_vector(-index).x, random_vector(index)));
}

void expect_near(const glm::dmat3& a, const glm::dmat3& b) {
    for (int column = 0; column < 3; ++column) EXPECT_LT(glm::distance(a[column], b[column]), 1e-9);
}

TEST(VectorMath, AgreesWithGlm) {
    for (int i = 1; i < 200; ++i) {
        const glm::dvec3 a = random_vector(3 * i);
        const glm::dvec3 b = random_vector(3 * i + 1);
        const glm::dmat3 m = {a, b, random_vector(3 * i + 2)};
        const glm::dquat p = random_rotation(i);
        const glm::dquat q = random_rotation(i + 1000);
        expect_near({math::cross(a, b), math::normalize(a), math::lerp(a, b, 0.3)},
                    {glm::cross(a, b), glm::normalize(a), glm::mix(a, b, 0.3)});
        expect_near({m * a, a * m, q * a},
                    {glm::operator*(m, a), glm::operator*(a, m), glm::operator*(q, a)});
        expect_near(math::inverse(m) * m, glm::dmat3(1));
        expect_near(math::rotation_matrix(p * q), glm::operator*(glm::mat3_cast(p), glm::mat3_cast(q)));
        EXPECT_NEAR(std::abs(glm::dot(math::quaternion_of(glm::mat3_cast(q)), q)), 1, 1e-12);
        EXPECT_NEAR(math::determinant(m), glm::determinant(m), 1e-12);
    }
}

TEST(VectorMath, SumsInAFixedOrder) {
    // Summed from the left, the 1 is lost beside 1e17.
    const glm::dvec3 v = {1, 1e17, -1e17};
    const glm::dvec3 ones(1);
    EXPECT_EQ(math::dot(v, ones), 0);
    EXPECT_EQ(glm::dmat3(ones, ones, ones) * v, glm::dvec3(0));
}

}  // namespace
}  // namespace tafoni
