gloam_folder(admin gloam_game gloam_access PkgConfig::microhttpd PkgConfig::jansson PkgConfig::sodium
             PkgConfig::curl Threads::Threads)

# The inspector is built into the server.
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
set(embedder ${PROJECT_SOURCE_DIR}/cmake/EmbedPage.cmake)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/page_routes.c)
# Written only when it differs, so that removing a file also counts as a change.
file(CONFIGURE OUTPUT page_files.txt CONTENT "@page_files@" @ONLY)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/page -DOUTPUT=${embedded}
          -P ${embedder}
  DEPENDS ${page_files} ${embedder} ${CMAKE_CURRENT_BINARY_DIR}/page_files.txt VERBATIM)
target_sources(gloam_admin PRIVATE ${embedded})
