# What the generators need.
library(fmtlib WITH FMT_DOC=OFF FMT_TEST=OFF)
library(glm WITH GLM_TEST_ENABLE=OFF)
library(highway WITH HWY_ENABLE_CONTRIB=OFF HWY_ENABLE_EXAMPLES=OFF HWY_ENABLE_TESTS=OFF)
# MinGW's g++ 12 crashes on oneTBB's probes of the stack, and needs another library for its guards.
# Even as a static library, it would add its functions to those that our DLL exports.
set(options "-fno-stack-clash-protection -fno-stack-protector -U_FORTIFY_SOURCE -Ddllexport=unused")
library(onetbb FIRST "cmake_language(DEFER CALL target_compile_options tbb PRIVATE ${options})"
    WITH TBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON TBB_ENABLE_IPO=OFF TBB_STRICT=OFF TBB_TEST=OFF TBBMALLOC_BUILD=OFF)
library(qhull PLAIN)
library(tomlplusplus)
