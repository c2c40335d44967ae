archive(qhull_r qhull_r src/libqhull_r/*.c)
headers(libqhull_r src/libqhull_r/*.h)
target_include_directories(qhull_r INTERFACE $<INSTALL_INTERFACE:include>)
install(EXPORT targets NAMESPACE Qhull:: FILE QhullConfig.cmake DESTINATION lib/cmake/Qhull)
