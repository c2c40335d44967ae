# What the generators need.
library(fmtlib WITH FMT_DOC=OFF FMT_TEST=OFF)
library(glm WITH GLM_TEST_ENABLE=OFF)
library(highway WITH HWY_ENABLE_CONTRIB=OFF HWY_ENABLE_EXAMPLES=OFF HWY_ENABLE_TESTS=OFF)
library(qhull PLAIN)
library(tomlplusplus)
