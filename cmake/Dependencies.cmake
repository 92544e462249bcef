# Every library comes from the system's packages, as the target PkgConfig::NAME.

find_package(PkgConfig REQUIRED)

# These names reach the cache, which a project that holds the client library shares.
pkg_check_modules(gloam_enet REQUIRED IMPORTED_TARGET libenet)
# msgpack-c changed its module's name in version 6.
pkg_search_module(gloam_msgpack REQUIRED IMPORTED_TARGET msgpack-c msgpack)
if(NOT GLOAM_SERVER)
  return()
endif()

find_package(Threads REQUIRED)
pkg_check_modules(hiredis REQUIRED IMPORTED_TARGET hiredis)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(expat REQUIRED IMPORTED_TARGET expat)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd)
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl>=7.80)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
if(GLOAM_TESTS)
  pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
endif()
