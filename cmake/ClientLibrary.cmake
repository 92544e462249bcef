# libgloam-client as others get it: shared, static, and what finds them once they are installed.

set(client_objects $<TARGET_OBJECTS:gloam_client> $<TARGET_OBJECTS:gloam_protocol>
    $<TARGET_OBJECTS:gloam_grid> $<TARGET_OBJECTS:gloam_base>)
set(client_needs ${gloam_enet_LDFLAGS} ${gloam_msgpack_LDFLAGS} -lm)

add_library(gloam_client_shared SHARED ${client_objects})
target_link_libraries(gloam_client_shared PRIVATE ${client_needs})
# The soname changes only if a program built for an earlier library could no longer use it.
set_target_properties(gloam_client_shared PROPERTIES EXPORT_NAME client SOVERSION 1
                      VERSION 1.${PROJECT_VERSION})

# An archive ignores visibility, and a game may well have a text_add of its own. So the objects are
# joined into one, in which all but the header's names are made local.
set(joined ${PROJECT_BINARY_DIR}/gloam-client$<CONFIG>.o)
add_custom_command(OUTPUT ${joined}
  COMMAND ${CMAKE_LINKER} -r -o ${joined} ${client_objects}
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${joined}
  DEPENDS gloam_client gloam_protocol gloam_grid gloam_base
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(gloam_client_static STATIC ${joined})
set_target_properties(gloam_client_static PROPERTIES EXPORT_NAME client_static)
target_link_libraries(gloam_client_static INTERFACE ${client_needs})

configure_file(shared/client/gloam_client.h include/gloam_client.h COPYONLY)
foreach(library gloam_client_shared gloam_client_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME gloam-client LINKER_LANGUAGE C
                        LIBRARY_OUTPUT_DIRECTORY lib ARCHIVE_OUTPUT_DIRECTORY lib)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
endforeach()

add_library(Gloam::client ALIAS gloam_client_shared)
add_library(Gloam::client_static ALIAS gloam_client_static)

if(NOT GLOAM_INSTALL)
  return()
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Every path is relative, so that `cmake --install --prefix` can put them anywhere.
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN client_needs " " pc_needs)
configure_file(cmake/gloam-client.pc.in gloam-client.pc @ONLY)
write_basic_package_version_file(GloamClientConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/GloamClient)
install(TARGETS gloam_client_shared gloam_client_static EXPORT GloamClient
        LIBRARY COMPONENT client NAMELINK_COMPONENT client-dev ARCHIVE COMPONENT client-dev
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT GloamClient NAMESPACE Gloam:: FILE GloamClientConfig.cmake
        DESTINATION ${package_folder} COMPONENT client-dev)
install(FILES ${PROJECT_BINARY_DIR}/GloamClientConfigVersion.cmake DESTINATION ${package_folder}
        COMPONENT client-dev)
install(FILES shared/client/gloam_client.h TYPE INCLUDE COMPONENT client-dev)
install(FILES ${PROJECT_BINARY_DIR}/gloam-client.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig
        COMPONENT client-dev)
