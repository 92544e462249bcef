# A project of its own, which uses the installed library.
cmake_minimum_required(VERSION 3.20)
project(stroll LANGUAGES C)

find_package(GloamClient 0.1 REQUIRED)

add_executable(stroll stroll.c)
target_link_libraries(stroll PRIVATE Gloam::client)

add_executable(stroll-static stroll.c)
target_link_libraries(stroll-static PRIVATE Gloam::client_static)
