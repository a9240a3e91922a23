// simtcc: compiles a CUDA C++ file for the CPU executor.
//
//   preprocess -> refuse -> rewrite -> LLVM IR -> redirect -> instrument -> link
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

#include "common/process.hpp"
#include "compiler/passes.hpp"
#include "compiler/refusals.hpp"
#include "toolchain.hpp"

namespace simt {
namespace {

namespace fs = std::filesystem;

constexpr int kRefusedStatus = 3;
constexpr const char* kUsage =
    "usage: simtcc [-c] [-I DIR] [-D MACRO] [-M DEPFILE] -o OUTPUT FILE.cu";

// Unoptimised, so that accesses stay as the source wrote them. The sanitizers only
// insert calls: their own runtimes are never linked, and the executor answers instead.
const Command kCodeFlags = {"-O0",
                            "-w",
                            "-fPIE",
                            "-gline-tables-only",
                            "-gdwarf-4",
                            "-fsanitize=thread,array-bounds",
                            "-fsanitize-coverage=trace-pc,bb,no-prune"};
const Command kInstrumentFlags = {"-mllvm", "-tsan-instrument-read-before-write",
                                  "-mllvm", "-tsan-distinguish-volatile",
                                  "-mllvm", "-tsan-instrument-atomics=0",
                                  "-mllvm", "-tsan-handle-cxx-exceptions=0"};
// nvcc lets these pass with at most a warning.
const Command kLanguageFlags = {"-std=gnu++17",
                                "-ferror-limit=5",
                                "-fno-strict-return",
                                "-Wno-c++11-narrowing",
                                "-Wno-register",
                                "-Wno-reserved-user-defined-literal",
                                "-Wno-address-of-temporary"};

struct Options {
  std::string source, output, depfile;
  Command preprocessor;
  bool link = true;
};

Options parse_options(int argc, char** argv) {
  Options options;
  for (int flag = 0; (flag = getopt(argc, argv, "cI:D:M:o:")) != -1;) {
    if (flag == '?') throw std::runtime_error(kUsage);
    if (flag == 'c') options.link = false;
    if (flag == 'o') options.output = optarg;
    if (flag == 'M') options.depfile = optarg;
    if (flag == 'I') options.preprocessor.push_back(std::string("-I") + optarg);
    if (flag == 'D') options.preprocessor.push_back(std::string("-D") + optarg);
  }
  if (optind + 1 != argc || options.output.empty()) throw std::runtime_error(kUsage);
  options.source = fs::absolute(argv[optind]);
  if (!fs::is_regular_file(options.source)) {
    throw std::runtime_error("there is no file " + options.source);
  }
  if (fs::exists(options.output) && fs::equivalent(options.source, options.output)) {
    throw std::runtime_error("the output would overwrite " + options.source);
  }
  return options;
}

std::string read_file(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

void write_file(const fs::path& path, const std::string& text) {
  if (!(std::ofstream(path) << text << std::flush)) {
    throw std::runtime_error("cannot write " + path.string());
  }
}

// clang would search CPATH before the executor's headers, and might find NVIDIA's
// there.
void search_cpath_last() {
  const char *cpath = std::getenv("CPATH"), *rest = std::getenv("CPLUS_INCLUDE_PATH");
  if (cpath == nullptr) return;
  const std::string both = cpath + (rest != nullptr ? ":" + std::string(rest) : "");
  setenv("CPLUS_INCLUDE_PATH", both.c_str(), 1);
  unsetenv("CPATH");
}

void run(std::initializer_list<Command> parts) {
  Command command;
  for (const Command& part : parts) command.append_range(part);
  const Finished finished = run_process(command);
  if (finished.succeeded) return;
  refuse_if_explained(finished.output);
  throw std::runtime_error(finished.output);
}

class Compilation {
 public:
  explicit Compilation(Options options)
      : options_(std::move(options)),
        scratch_(options_.output + ".scratch" + std::to_string(getpid())) {
    fs::create_directories(scratch_);
  }
  Compilation(const Compilation&) = delete;
  ~Compilation() {
    std::error_code ignored;
    fs::remove_all(scratch_, ignored);
  }

  void build() const {
    const std::string source = scratch_ / "a.ii", ir = scratch_ / "a.ll";
    const std::string object = scratch_ / "a.o", program = scratch_ / "a.out";
    write_file(source, translate());
    run({{kClang, "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", source, "-o",
          ir},
         kLanguageFlags,
         kCodeFlags});
    write_file(ir, redirect_calls(read_file(ir)));
    run({{kClang, "-c", ir, "-o", object}, kCodeFlags, kInstrumentFlags});
    if (options_.link) {
      run({{kLinker, object, kRuntime, kBoostContext, "-pthread", "-Xlinker", "-rpath",
            "-Xlinker", kRpath, "-o", program}});
    }
    // A rename, so that a copy which is still running is not disturbed.
    fs::rename(options_.link ? program : object, options_.output);
  }

 private:
  Unit preprocess(const Command& side) const {
    const std::string output = scratch_ / "preprocessed.ii";
    run({{kClang, "-E", "-w", "-x", "c++", options_.source, "-o", output,
          "-D__CUDACC__", "-isystem", kHeaders, "-isystem", kAliasHeaders, "-include",
          "cuda_runtime.h"},
         kLanguageFlags,
         options_.preprocessor,
         side});
    return tokenize(read_file(output));
  }

  std::string translate() const {
    Command device = {"-D__CUDA_ARCH__=750"};
    if (!options_.depfile.empty()) {
      device.insert(device.end(),
                    {"-MD", "-MF", options_.depfile, "-MQ", options_.output});
    }
    Unit unit = preprocess(device);
    refuse_unsupported(unit);
    const auto tests_side = [](const std::string& file) {
      return read_file(file).contains("__CUDA_ARCH__");
    };
    if (std::ranges::any_of(unit.own_files, tests_side)) {
      unit.tokens = merge_sides(unit.tokens, preprocess({}).tokens);
    }
    rewrite_variables(unit.tokens);
    rewrite_kernels(unit.tokens);
    return to_source(unit.tokens);
  }

  Options options_;
  fs::path scratch_;
};

}  // namespace
}  // namespace simt

int main(int argc, char** argv) {
  try {
    simt::search_cpath_last();
    simt::Compilation(simt::parse_options(argc, argv)).build();
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return dynamic_cast<const simt::Refusal*>(&error) ? simt::kRefusedStatus : 1;
  }
}
