# What tafoni::io needs everywhere. Each library follows those that it is built after.
library(zlib PLAIN)
library(libdeflate WITH LIBDEFLATE_BUILD_GZIP=OFF LIBDEFLATE_BUILD_SHARED_LIB=OFF)
library(libexif PLAIN COLD)
library(libpng1.6 AFTER zlib WITH PNG_SHARED=OFF PNG_TESTS=OFF PNG_TOOLS=OFF)
library(libstb PLAIN)
library(nlohmann-json3 WITH JSON_BuildTests=OFF)
library(tinygltf PLAIN COLD AFTER libstb nlohmann-json3)
library(xxhash IN cmake_unofficial WITH XXHASH_BUILD_XXHSUM=OFF)
