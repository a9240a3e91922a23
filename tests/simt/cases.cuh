// What the executor's test programs share. A program is a list of cases; it runs the
// one named on its command line.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#define EXPECT(...) expect((__VA_ARGS__), #__VA_ARGS__, __LINE__)

inline void expect(bool holds, const char* condition, int line) {
  if (holds) return;
  std::fprintf(stderr, "line %d: expected %s\n", line, condition);
  std::exit(1);
}

template <class T>
T* upload(const std::vector<T>& values) {
  T* device = nullptr;
  const size_t bytes = values.size() * sizeof(T);
  EXPECT(cudaMalloc(&device, bytes) == cudaSuccess);
  EXPECT(cudaMemcpy(device, values.data(), bytes, cudaMemcpyDefault) == cudaSuccess);
  return device;
}

template <class T = int>
T* zeros(size_t count) {
  return upload(std::vector<T>(count));
}

/// 0, 1, 2, ... on the device.
template <class T = int>
T* counting(size_t count) {
  std::vector<T> values(count);
  for (size_t i = 0; i < count; ++i) values[i] = static_cast<T>(i);
  return upload(values);
}

template <class T>
T fetch(const T* device) {
  T value;
  EXPECT(cudaGetLastError() == cudaSuccess);
  EXPECT(cudaMemcpy(&value, device, sizeof value, cudaMemcpyDefault) == cudaSuccess);
  return value;
}

struct Case {
  const char* name;
  void (*run)();
};
static std::vector<Case> cases;

#define CASE(name)                                                      \
  void name();                                                          \
  const bool name##_is_listed = (cases.push_back({#name, name}), true); \
  void name()

int main(int argc, char** argv) {
  for (const Case& one : cases) {
    if (argc != 2 || std::strcmp(argv[1], one.name) != 0) continue;
    one.run();
    return cudaDeviceSynchronize() != cudaSuccess;
  }
  std::fputs("name one case to run\n", stderr);
  return 2;
}
