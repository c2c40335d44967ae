tafoni_module(platform PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

# One object for each file, so that a game links none of the system calls that only tools make.
set_target_properties(tafoni_platform PROPERTIES UNITY_BUILD OFF)
if(NOT TAFONI_IO)
    set_source_files_properties(disk.cpp process.cpp shared_library.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
