tafoni_module(core
    KERNELS simd_for.cpp
    PUBLIC tafoni_platform glm::glm
    PRIVATE hwy::hwy Threads::Threads)

if(TAFONI_PLAIN_THREADS)
    target_compile_definitions(tafoni_core PRIVATE TAFONI_PLAIN_THREADS)
else()
    target_link_libraries(tafoni_core PRIVATE TBB::tbb)
endif()
