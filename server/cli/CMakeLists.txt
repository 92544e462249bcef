file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(gloam ${sources})
target_link_libraries(gloam PRIVATE gloam_harness gloam_serve)
