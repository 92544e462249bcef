file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(gloam-sim ${sources})
target_link_libraries(gloam-sim PRIVATE gloam_bots)
