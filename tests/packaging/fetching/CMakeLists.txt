cmake_minimum_required(VERSION 4.4)
project(Fetching LANGUAGES CXX)

# Asking for any of these is now an error.
foreach(package Qt6 Boost CLI11 nlohmann_json tomlplusplus)
    set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
endforeach()

include(FetchContent)
FetchContent_Declare(KanbanFlow GIT_REPOSITORY ${URL} GIT_TAG main)
FetchContent_MakeAvailable(KanbanFlow)

add_executable(fetching main.cpp)
target_link_libraries(fetching PRIVATE KanbanFlow::Engine)
