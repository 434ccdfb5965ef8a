cmake_minimum_required(VERSION 3.20)
project(primes CXX)

find_package(Kiln 0.2 REQUIRED COMPONENTS compute)

add_executable(primes primes.cpp)
target_compile_features(primes PRIVATE cxx_std_17)
target_link_libraries(primes PRIVATE Kiln::compute)
kiln_embed_bundle(primes sieve SOURCES sieve.cl)
