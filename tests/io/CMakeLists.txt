pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
tafoni_tests(io tafoni_io OpenEXR::OpenEXR PkgConfig::stb)
