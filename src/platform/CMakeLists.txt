tafoni_module(platform PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

# One object for each file, so that a game links none of the system calls that only tools make.
set_target_properties(tafoni_platform PROPERTIES UNITY_BUILD OFF)
if(WIN32)
    file(GLOB left_out posix/*.cpp)
else()
    file(GLOB left_out windows/*.cpp)
endif()
if(NOT TAFONI_IO)
    file(GLOB of_tools */disk.cpp */process.cpp */shared_library.cpp)
endif()
set_source_files_properties(${left_out} ${of_tools} PROPERTIES HEADER_FILE_ONLY ON)
