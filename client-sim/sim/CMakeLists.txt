file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(gloam-sim ${sources})
target_link_libraries(gloam-sim PRIVATE gloam_load)

# The style sheet is built in, as a list of bytes.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report.css)
file(READ report.css hex HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
file(CONFIGURE OUTPUT report_css.c CONTENT "const char report_css[] = {@bytes@0};\n" @ONLY)
target_sources(gloam-sim PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/report_css.c)
