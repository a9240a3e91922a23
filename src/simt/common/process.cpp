#include "common/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace simt {
namespace {

Finished cannot_run(const Command& command, int error) {
  return {false, "cannot run " + command.front() + ": " + std::strerror(error) + "\n"};
}

std::string read_all(int descriptor) {
  std::string text;
  std::array<char, 4096> buffer{};
  while (const ssize_t count = read(descriptor, buffer.data(), buffer.size())) {
    if (count > 0) text.append(buffer.data(), count);
    if (count < 0 && errno != EINTR) break;
  }
  return text;
}

}  // namespace

Finished run_process(const Command& command) {
  std::vector<char*> arguments;
  for (const auto& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return cannot_run(command, errno);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  const std::string output = read_all(ends[0]);
  close(ends[0]);
  if (error != 0) return cannot_run(command, error);

  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return {status == 0, output};
}

}  // namespace simt
