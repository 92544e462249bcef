# The server needs no SDL, so without it this program is left out.
set(GLOAM_PLAY AUTO CACHE STRING "Build gloam-play: ON, OFF, or AUTO for wherever SDL2 is found")
if(NOT GLOAM_PLAY)
  return()
endif()
if(NOT GLOAM_PLAY STREQUAL "AUTO")
  set(insist REQUIRED)
endif()
pkg_check_modules(sdl ${insist} IMPORTED_TARGET sdl2>=2.0.14 SDL2_ttf>=2.0.18)
if(NOT sdl_FOUND)
  message(STATUS "gloam-play is left out: it needs SDL2 and SDL2_ttf")
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(gloam-play ${sources})
target_include_directories(gloam-play PRIVATE ..)
# Every pixel is drawn on the processor, and these let the compiler inline and vectorise that.
target_compile_options(gloam-play PRIVATE -fno-math-errno -ftree-vectorize)
# SDL.h would bring in megabytes of the processor's intrinsics, which nothing here uses.
foreach(header IMMINTRIN MMINTRIN XMMINTRIN EMMINTRIN PMMINTRIN)
  target_compile_definitions(gloam-play PRIVATE SDL_DISABLE_${header}_H)
endforeach()
target_link_libraries(gloam-play PRIVATE gloam_client gloam_base PkgConfig::sdl m)
