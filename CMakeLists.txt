cmake_minimum_required(VERSION 3.20)
project(gloam LANGUAGES C)
# Given to project(), it would also become the version of an outer project that has none.
set(PROJECT_VERSION 0.1.0)

# Within another project, as through FetchContent, it gives the client library and changes nothing
# of that project's.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)

include(CMakeDependentOption)
option(GLOAM_SERVER "Build the server and its tools, and not only the client library" ${top_level})
option(GLOAM_INSTALL "Add Gloam's files to `cmake --install`" ${top_level})
cmake_dependent_option(GLOAM_TESTS "Build the tests" ON GLOAM_SERVER OFF)
option(GLOAM_WERROR "Treat warnings as errors" OFF)
set(GLOAM_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/Targets.cmake)
include(cmake/Dependencies.cmake)

foreach(folder shared/base shared/grid shared/protocol shared/client)
  add_subdirectory(${folder})
endforeach()
include(cmake/ClientLibrary.cmake)

if(top_level)
  add_executable(stroll examples/client/stroll.c)
  target_link_libraries(stroll PRIVATE Gloam::client)
endif()

if(NOT GLOAM_SERVER)
  return()
endif()

foreach(folder
        shared/token server/access
        server/defs server/nav server/sim server/ai server/game server/content server/view
        server/net server/store server/admin server/record server/harness server/serve server/cli
        client-sim)
  add_subdirectory(${folder})
endforeach()

if(GLOAM_INSTALL)
  include(cmake/Install.cmake)
  if(top_level)
    include(cmake/Debian.cmake)
  endif()
endif()

if(GLOAM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
