terrazzo_add_benchmark(growth SOURCES main.cpp)
