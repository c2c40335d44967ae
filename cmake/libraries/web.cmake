# What the web adds. Its libc++ cannot parse a double, and its TIFF files are only Tafoni's own, uncompressed.
library(fast-float)
set(codecs ccitt cxx jbig jpeg lerc libdeflate logluv lzma lzw mdi next old-jpeg packbits thunder webp zlib zstd)
list(TRANSFORM codecs APPEND =OFF)
library(tiff COLD WITH tiff-contrib=OFF tiff-docs=OFF tiff-tests=OFF tiff-tools=OFF ${codecs})
# The studio's workers pass meshes to each other as bytes.
library(libcereal WITH JUST_INSTALL_CEREAL=ON)

# GDAL never loads there, so any version's headers serve.
file(MAKE_DIRECTORY ${CMAKE_INSTALL_PREFIX}/include)
file(CREATE_LINK /usr/include/gdal ${CMAKE_INSTALL_PREFIX}/include/gdal SYMBOLIC)
