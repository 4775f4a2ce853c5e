# A game's project, which finds the installed package.
cmake_minimum_required(VERSION 3.20)
project(game LANGUAGES C)
find_package(underfoot 0.1 REQUIRED)
add_compile_options(-std=c99 -pedantic -Wall -Wextra -Wconversion -Werror)

add_executable(interface interface.c)
target_link_libraries(interface underfoot::static)
add_executable(play play.c)
target_link_libraries(play underfoot::shared)
