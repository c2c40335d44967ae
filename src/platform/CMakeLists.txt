tafoni_module(platform PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

# One object for each file, so that a game links none of the system calls that only tools make.
set_target_properties(tafoni_platform PROPERTIES UNITY_BUILD OFF)
if(WIN32)
    tafoni_leave_out(posix/*.cpp)
else()
    tafoni_leave_out(windows/*.cpp)
endif()
if(NOT TAFONI_IO)
    tafoni_leave_out(*/disk.cpp */process.cpp */shared_library.cpp)
endif()
