# A game's project. It finds an installed Celadon, or with -DREPOSITORY=URL fetches and builds one.
cmake_minimum_required(VERSION 3.22)
project(consumer C)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(celadon GIT_REPOSITORY "${REPOSITORY}" GIT_TAG HEAD)
  FetchContent_MakeAvailable(celadon)
else()
  find_package(celadon 0.1 REQUIRED)
endif()

add_executable(consumer main.c)
target_link_libraries(consumer PRIVATE celadon::celadon)
