cmake_minimum_required(VERSION 3.20)
project(loop LANGUAGES C)

find_package(misfold REQUIRED)
add_executable(loop loop.c)
target_link_libraries(loop PRIVATE misfold::misfold)
