# The baselines that tests/bench/run measures beside Gloam.

add_executable(enet_floor enet_floor.c)
target_link_libraries(enet_floor PRIVATE PkgConfig::gloam_enet)

# Only that script installs libtcod.
pkg_check_modules(tcod QUIET IMPORTED_TARGET libtcod)
if(tcod_FOUND)
  add_executable(tcod_paths EXCLUDE_FROM_ALL tcod_paths.c)
  target_link_libraries(tcod_paths PRIVATE PkgConfig::tcod m)
  set_target_properties(tcod_paths PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()
set_target_properties(enet_floor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
