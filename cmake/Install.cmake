# What `cmake --install` adds to the client library: the components `server` and `play`.

install(TARGETS gloam gloam-sim COMPONENT server)
# The programs look for this from where they are, so the whole prefix can be moved.
cmake_path(SET shipped NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/gloam)
install(DIRECTORY config/ DESTINATION ${shipped} COMPONENT server)
install(DIRECTORY docs/ TYPE DOC COMPONENT server FILES_MATCHING PATTERN *.md PATTERN *.png
        PATTERN *.svg)
install(DIRECTORY deploy/monitoring TYPE DOC COMPONENT server)

# All that is installed, without the tests.
add_custom_target(gloam_installed)
add_dependencies(gloam_installed gloam gloam-sim gloam_client_shared gloam_client_static)

if(TARGET gloam-play)
  install(TARGETS gloam-play COMPONENT play)
  add_dependencies(gloam_installed gloam-play)
endif()
