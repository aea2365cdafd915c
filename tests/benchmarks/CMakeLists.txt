find_package(benchmark REQUIRED)
find_package(TBB REQUIRED)

add_library(benchmark_support INTERFACE)
target_link_libraries(benchmark_support INTERFACE command_support kanbanflow_library benchmark::benchmark)
target_compile_definitions(benchmark_support INTERFACE PROGRAM="$<TARGET_FILE:kanbanflow>" WATCHED="$<TARGET_FILE:watched>")
add_dependencies(benchmark_support kanbanflow watched)

add_executable(engine_benchmark EXCLUDE_FROM_ALL runner_benchmark.cpp simulator_benchmark.cpp command_benchmark.cpp)
target_link_libraries(engine_benchmark PRIVATE benchmark_support benchmark::benchmark_main TBB::tbb)

add_executable(window_benchmark EXCLUDE_FROM_ALL window_benchmark.cpp)
target_link_libraries(window_benchmark PRIVATE benchmark_support window_support)

add_custom_target(benchmarks
    COMMAND engine_benchmark
    COMMAND ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 3840x2160x24" $<TARGET_FILE:window_benchmark> -platform xcb
    DEPENDS window_benchmark
    USES_TERMINAL VERBATIM
)
