# Each NAME.c is one target. fuzz_replay runs them all on their seeds and findings, and a build with
# the sanitizer fuzzer-no-link also has a libFuzzer program fuzz_NAME for each.

# A program finds the shipped config at ../share.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_library(gloam_fuzz_rig STATIC rig/fuzz.c)
target_include_directories(gloam_fuzz_rig PUBLIC ..)
target_link_libraries(gloam_fuzz_rig PUBLIC gloam_base)
# Every build compiles this, so that it cannot go stale.
add_library(gloam_fuzz_driver OBJECT rig/driver.c)
target_link_libraries(gloam_fuzz_driver PUBLIC gloam_fuzz_rig)

# support/ has what several targets share.
file(GLOB targets CONFIGURE_DEPENDS *.c)
file(GLOB shared CONFIGURE_DEPENDS support/*.c)
add_library(gloam_fuzz_targets STATIC ${targets} ${shared})
target_link_libraries(gloam_fuzz_targets PUBLIC gloam_fuzz_rig gloam_test_support)
# See support/conduit.h.
foreach(function enet_host_create enet_host_service enet_host_flush enet_peer_send)
  target_link_options(gloam_fuzz_targets INTERFACE
                      LINKER:--wrap=${function},--undefined=__wrap_${function})
endforeach()
# See support/disk.h.
foreach(function open fopen stat lstat access opendir scandir)
  target_link_options(gloam_fuzz_targets INTERFACE
                      LINKER:--wrap=${function},--undefined=__wrap_${function})
endforeach()

set(list "")
foreach(source ${targets})
  cmake_path(GET source STEM name)
  string(APPEND list "TARGET(${name})\n")
  if(GLOAM_SANITIZE MATCHES "fuzzer-no-link")
    add_executable(fuzz_${name} $<TARGET_OBJECTS:gloam_fuzz_driver>)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer
                        LINKER:--undefined=fuzz_${name},--defsym=fuzz_chosen=fuzz_${name})
    # This one builds without the server, which makes it a quick check of the rig.
    if(name STREQUAL "token")
      target_sources(fuzz_${name} PRIVATE ${source})
      target_link_libraries(fuzz_${name} PRIVATE gloam_fuzz_rig gloam_token)
    else()
      target_link_libraries(fuzz_${name} PRIVATE gloam_fuzz_targets)
    endif()
  endif()
endforeach()
file(CONFIGURE OUTPUT fuzz_targets.h CONTENT "${list}")

add_executable(fuzz_replay rig/replay.c)
target_include_directories(fuzz_replay PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(fuzz_replay PRIVATE gloam_fuzz_targets)
add_test(NAME fuzz/replay COMMAND fuzz_replay)
set_tests_properties(fuzz/replay PROPERTIES TIMEOUT 240 PROCESSORS 2)
