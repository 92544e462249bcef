# The .deb files that `cpack` makes. deploy/package runs it.

set(debian ${PROJECT_SOURCE_DIR}/deploy/debian)
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_VERSION ${PROJECT_VERSION})
set(CPACK_PACKAGE_CONTACT "The Gloam authors <gloam@example.com>"
    CACHE STRING "The Maintainer field of the .deb files")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
    GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "")
string(TIMESTAMP today "%a, %d %b %Y 00:00:00 +0000" UTC)

# debian_package(NAME COMPONENT SUMMARY TEXT): a package of that component, and of the component
# deb-NAME, which holds the files that only a .deb has: `only_here` puts more there. COMPONENT, in
# capitals, names the package's CPack settings.
macro(debian_package name component summary text)
  string(TOUPPER ${component} group)
  string(TOUPPER deb-${name} extras)
  list(APPEND CPACK_COMPONENTS_ALL ${component} deb-${name})
  set(CPACK_COMPONENT_${group}_GROUP ${component})
  set(CPACK_COMPONENT_${extras}_GROUP ${component})
  set(CPACK_DEBIAN_${group}_PACKAGE_NAME ${name})
  set(CPACK_DEBIAN_${group}_DESCRIPTION "${summary}\n${text}")

  set(package ${name})
  set(notes ${PROJECT_BINARY_DIR}/debian/${name})
  configure_file(${debian}/changelog.in ${notes}/changelog @ONLY)
  set(only_here COMPONENT deb-${name} EXCLUDE_FROM_ALL)
  install(CODE "execute_process(COMMAND gzip -9nkf \"${notes}/changelog\" COMMAND_ERROR_IS_FATAL ANY)"
          ${only_here})
  install(FILES ${notes}/changelog.gz DESTINATION share/doc/${name} ${only_here})
  install(FILES LICENSE DESTINATION share/doc/${name} RENAME copyright ${only_here})
endmacro()

debian_package(gloam server "authoritative server for multiplayer survival games"
  "It runs grid worlds whose creatures have brains written in YAML, and keeps\nthem in Redis. This package has the server, its service and a load tester.")
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS "adduser, redis-server (>= 5:6.0)")
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA ${debian}/conffiles ${debian}/postinst
    ${debian}/prerm ${debian}/postrm)
install(FILES ${debian}/gloam.yaml DESTINATION /etc/gloam ${only_here})
install(FILES ${debian}/gloam.service DESTINATION /lib/systemd/system ${only_here})
install(FILES ${debian}/program.lintian-overrides DESTINATION share/lintian/overrides RENAME gloam
        ${only_here})

debian_package(libgloam-client1 client "client library for Gloam game servers"
  "It joins a server, mirrors the world and predicts the player.")
set(CPACK_DEBIAN_CLIENT_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_CLIENT_PACKAGE_CONTROL_EXTRA ${debian}/triggers)
install(FILES ${debian}/library.lintian-overrides DESTINATION share/lintian/overrides
        RENAME libgloam-client1 ${only_here})

debian_package(libgloam-client-dev client-dev "client library for Gloam game servers (development)"
  "The header, the static library, and the files for pkg-config and CMake.")
set(CPACK_DEBIAN_CLIENT-DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_CLIENT-DEV_PACKAGE_DEPENDS
    "libgloam-client1 (= ${PROJECT_VERSION}), libenet-dev, libmsgpack-dev")

if(TARGET gloam-play)
  debian_package(gloam-play play "graphical client for Gloam game servers"
    "It plays any world of a Gloam server, from above.")
  set(CPACK_DEBIAN_PLAY_PACKAGE_DEPENDS fonts-lato)
  install(FILES ${debian}/program.lintian-overrides DESTINATION share/lintian/overrides RENAME gloam-play
          ${only_here})
endif()

include(CPack)
