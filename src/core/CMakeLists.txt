tafoni_module(core
    SOURCES color.cpp executor.cpp float_mode.cpp lottery.cpp math.cpp noise.cpp parameter_tools.cpp
        parameters.cpp paths.cpp progress.cpp random.cpp resources.cpp scratch.cpp simd.cpp text.cpp values.cpp work.cpp
    PUBLIC glm::glm
    PRIVATE hwy::hwy Threads::Threads)

if(TAFONI_PLAIN_THREADS)
    target_compile_definitions(tafoni_core PRIVATE TAFONI_PLAIN_THREADS)
else()
    target_link_libraries(tafoni_core PRIVATE TBB::tbb)
endif()
