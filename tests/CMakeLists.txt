# Each unit/**/*_test.c and integration/**/*_test.c is one cmocka program and one ctest test.

# gold links these many programs in half the time.
include(CheckLinkerFlag)
check_linker_flag(C -fuse-ld=gold gloam_has_gold)
if(gloam_has_gold AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  add_link_options(-fuse-ld=gold)
endif()
if(GLOAM_SANITIZE MATCHES "thread")
  add_compile_definitions(TEST_UNDER_TSAN)
endif()

file(GLOB_RECURSE support_sources CONFIGURE_DEPENDS support/*.c)
add_library(gloam_test_support STATIC ${support_sources})
target_include_directories(gloam_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(gloam_test_support PUBLIC
  GLOAM_SOURCE_DIR="${PROJECT_SOURCE_DIR}" GLOAM_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(gloam_test_support PUBLIC PkgConfig::cmocka PkgConfig::jansson
                      PkgConfig::hiredis)
foreach(library load bots client serve harness record admin store net view content game ai sim nav defs
        protocol grid base)
  target_link_libraries(gloam_test_support PUBLIC gloam_${library})
endforeach()

file(GLOB_RECURSE programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     unit/*_test.c integration/*_test.c)
foreach(source ${programs})
  string(REGEX REPLACE "_test\\.c$" "" name ${source})
  string(REPLACE "/" "_" target ${name})
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE gloam_test_support)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${name} COMMAND ${target})
  set_tests_properties(${name} PROPERTIES TIMEOUT 240)
endforeach()

# Between them these work every thread of a real server. `.ci/run threads` runs them under TSan.
add_custom_target(thread_tests)
add_dependencies(thread_tests gloam gloam-sim)
foreach(name acts api_reads entry_bans events fleet_api logs metrics reload replay
        serve_private_redis sim_load)
  set_tests_properties(integration/${name} PROPERTIES LABELS threads)
  add_dependencies(thread_tests integration_${name})
endforeach()

add_test(NAME integration/installed_client
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/integration/installed_client.sh
                 ${PROJECT_BINARY_DIR} ${CMAKE_C_COMPILER} ${GLOAM_SANITIZE})
set_tests_properties(integration/installed_client PROPERTIES TIMEOUT 240)

add_test(NAME integration/installed_server
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/integration/installed_server.sh ${PROJECT_BINARY_DIR})
set_tests_properties(integration/installed_server PROPERTIES TIMEOUT 240)

add_test(NAME integration/docker_files
         COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/integration/docker_files.py)

# Each browser/*_test.js drives the inspector in Chromium.
file(GLOB browser_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} browser/*_test.js)
foreach(source ${browser_tests})
  string(REGEX REPLACE "_test\\.js$" "" name ${source})
  add_test(NAME ${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${source})
  set_tests_properties(${name} PROPERTIES TIMEOUT 240 RESOURCE_LOCK browser
                       ENVIRONMENT GLOAM_BIN_DIR=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()

add_subdirectory(compatibility)
add_subdirectory(faults)
add_subdirectory(fuzz)

add_subdirectory(bench/peers)
add_executable(bench_storage bench/storage.c)
target_link_options(bench_storage PRIVATE "LINKER:--wrap=game_step")
add_executable(bench_netcode bench/netcode.c)
add_executable(bench_rogues bench/rogues.c)
add_dependencies(bench_rogues gloam)
file(GLOB fleet_bench_sources CONFIGURE_DEPENDS bench/fleet/*.c)
add_executable(bench_fleet ${fleet_bench_sources})
add_dependencies(bench_fleet gloam)
foreach(bench bench_netcode bench_fleet bench_rogues bench_storage)
  target_link_libraries(${bench} PRIVATE gloam_test_support)
  set_target_properties(${bench} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()

file(GLOB soak_sources CONFIGURE_DEPENDS soak/*.c)
add_executable(soak ${soak_sources})
add_dependencies(soak gloam)
target_link_libraries(soak PRIVATE gloam_test_support)
set_target_properties(soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
# Long enough for ghosts and the audit, but not to judge growth.
add_test(NAME integration/soak COMMAND soak --seconds 12 --bots 24 --stay 8 --linger 1)
set_tests_properties(integration/soak PROPERTIES TIMEOUT 240)

# This one counts the simulation's calls to the allocator.
target_link_options(unit_harness_allocation PRIVATE "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc")

# Debian installs the validator for its own Python, which need not be the first on PATH.
add_test(NAME schemas
         COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/schemas.py $<TARGET_FILE:gloam>)

add_test(NAME client_numbers COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/client_numbers.py)

add_test(NAME integration/bench_script
         COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/bench/figures_test.py ${PROJECT_BINARY_DIR})
set_tests_properties(integration/bench_script PROPERTIES TIMEOUT 240)

add_test(NAME monitoring
         COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/monitoring.py $<TARGET_FILE:gloam>)
set_tests_properties(monitoring PROPERTIES TIMEOUT 240)

add_test(NAME docs COMMAND bash ${PROJECT_SOURCE_DIR}/docs/refresh --check $<TARGET_FILE:gloam>)

foreach(page creature world)
  add_test(NAME docs/tutorial-${page} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/integration/tutorial.sh
           ${PROJECT_SOURCE_DIR}/docs/tutorial-${page}.md ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  set_tests_properties(docs/tutorial-${page} PROPERTIES TIMEOUT 240)
endforeach()

set(beacon ${PROJECT_SOURCE_DIR}/examples/beacon)
file(GLOB beacon_scenarios CONFIGURE_DEPENDS ${beacon}/scenarios/*.yaml)
add_test(NAME examples/beacon/check COMMAND gloam check --config ${beacon}/gloam.yaml)
add_test(NAME examples/beacon/scenarios
         COMMAND gloam scenario --config ${beacon}/gloam.yaml ${beacon_scenarios})

# Each folder of scenarios is one test.
file(GLOB scenarios CONFIGURE_DEPENDS scenarios/*/*.yaml)
foreach(scenario ${scenarios})
  cmake_path(GET scenario PARENT_PATH folder)
  cmake_path(GET folder FILENAME topic)
  list(APPEND topics ${topic})
  list(APPEND scenarios_of_${topic} ${scenario})
endforeach()
list(REMOVE_DUPLICATES topics)
foreach(topic ${topics})
  add_test(NAME scenarios/${topic} COMMAND gloam scenario ${scenarios_of_${topic}})
  set_tests_properties(scenarios/${topic} PROPERTIES TIMEOUT 240)
endforeach()

# These check a page, a Lua client, a schema, an installation or another test's power to fail. The C
# code that they run is that of other tests, so CI does not repeat them under the sanitizers.
get_property(tests DIRECTORY PROPERTY TESTS)
list(FILTER tests INCLUDE REGEX
     "^browser/|^integration/(love|installed_.*|bench_script)$|^schemas$|^unit/harness/.*mutation$")
set_property(TEST ${tests} APPEND PROPERTY LABELS same_c_code)

# tests/run has four slots a core. Most integration tests only wait on real clocks, so they take one
# each and start first. Those that keep a core busy take more, and the longest chain starts soonest.
get_property(tests DIRECTORY PROPERTY TESTS)
foreach(test ${tests})
  if(test MATCHES "^browser/|^integration/(love|play|crash_wilds)$")
    set_tests_properties(${test} PROPERTIES PROCESSORS 2 COST 20)
  elseif(test MATCHES "^integration/")
    set_tests_properties(${test} PROPERTIES COST 10)
  else()
    set_tests_properties(${test} PROPERTIES PROCESSORS 2)
  endif()
endforeach()
