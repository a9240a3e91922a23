// Checking and starting a launch.
#include <cxxabi.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <utility>

#include "runtime/api.hpp"
#include "runtime/grid.hpp"
#include "runtime/report.hpp"
#include "runtime/settings.hpp"

using namespace simt;

namespace {

struct Launch {
  dim3 blocks, block_size;
  size_t shared_bytes = 0;
  cudaStream_t stream = nullptr;
  Site site = 0;
  const Kernel* kernel = nullptr;
};

// A stack, because working out one launch's arguments may involve another launch.
thread_local std::vector<Launch> configured;
thread_local cudaError_t launch_status = cudaSuccess;
// While set, a kernel that is called only stores its record here.
thread_local Kernel** asking = nullptr;

struct Rejection {
  Site site = 0;
  std::string reason;  // Empty once the program has asked for the error.
};

void warn_of_unseen_rejection() {
  const auto& [site, reason] = the<Rejection>();
  if (reason.empty()) return;
  warn(site,
       phrase(
           {"this launch never ran: {0}. Check cudaGetLastError() after every launch.",
            "这次启动没有执行：{0}。每次启动后都请检查 cudaGetLastError()。"},
           reason));
}

// The tag is called `void space::name<T>(parameters)::simt_kernel`.
std::string name_from_tag(const std::type_info& tag) {
  char* demangled = abi::__cxa_demangle(tag.name(), nullptr, nullptr, nullptr);
  std::string name = demangled != nullptr ? demangled : tag.name();
  std::free(demangled);
  for (const std::string_view noise : {"(anonymous namespace)::", "::simt_kernel"}) {
    for (size_t at = 0; (at = name.find(noise)) != std::string::npos;)
      name.erase(at, noise.size());
  }
  for (int depth = 0; name.ends_with(')') || depth > 0;) {
    depth += (name.back() == ')') - (name.back() == '(');
    name.pop_back();
  }
  return name.starts_with("void ") ? name.substr(5) : name;
}

const char* kernel_name(const Kernel& kernel) {
  std::string& name = the<std::map<const Kernel*, std::string>>()[&kernel];
  if (name.empty()) name = name_from_tag(*kernel.tag);
  return name.c_str();
}

bool fits(dim3 size, const int (&limit)[3]) {
  const auto within = [](unsigned n, unsigned most) { return n > 0 && n <= most; };
  return within(size.x, limit[0]) && within(size.y, limit[1]) &&
         within(size.z, limit[2]);
}

// Empty if the launch is legal.
std::string objection(const Launch& launch) {
  const cudaDeviceProp& device = device_properties();
  const Kernel& kernel = *launch.kernel;
  const auto text = [](dim3 d) { return concat(d.x, " x ", d.y, " x ", d.z); };
  const dim3 block = launch.block_size;
  if (!fits(launch.blocks, device.maxGridSize)) {
    return phrase({"a grid of {0} blocks is not allowed", "网格不能有 {0} 个线程块"},
                  text(launch.blocks));
  }
  if (!fits(block, device.maxThreadsDim) ||
      static_cast<int>(block.x * block.y * block.z) > kernel.max_threads) {
    return phrase({"a block of {0} threads is not allowed (at most {1}, and 64 in z)",
                   "线程块不能有 {0} 个线程（最多 {1} 个，z 方向最多 64 个）"},
                  text(block), kernel.max_threads);
  }
  const size_t limit = shared_limit(kernel);
  if (launch.shared_bytes > limit ||
      kernel.static_shared_bytes + launch.shared_bytes > limit) {
    return phrase({"a block may have at most {0} bytes of shared memory",
                   "一个线程块最多只能有 {0} 字节的共享内存"},
                  limit);
  }
  return "";
}

// On a GPU, the name of a device variable gives the host an address that is not its
// own.
void check_arguments(std::span<const char> closure, Site site) {
  for (size_t at = 0; at + sizeof(Address) <= closure.size(); at += sizeof(Address)) {
    Address argument = 0;
    std::memcpy(&argument, &closure[at], sizeof argument);
    const Allocation* variable = find_allocation(argument);
    if (variable && variable->base == argument && variable->is_hidden_variable()) {
      report(site, "host pointer in a kernel",
             phrase({"the host passes the address of {0}. Name it in the kernel, or "
                     "use cudaGetSymbolAddress.",
                     "主机传入了 {0}的地址。请在核函数里直接写它的名字，"
                     "或者使用 cudaGetSymbolAddress。"},
                    variable->describe()));
    }
  }
}

}  // namespace

size_t simt::shared_limit(const Kernel& kernel) {
  return kernel.opted_in_shared_bytes < 0
             ? device_properties().sharedMemPerBlock
             : kernel.static_shared_bytes + kernel.opted_in_shared_bytes;
}

// A kernel asks `begin_launch` before it looks at its parameters, so it needs none.
Kernel* simt::record_of(KernelPointer kernel) {
  Kernel* record = nullptr;
  if (kernel.address == nullptr) return nullptr;
  asking = &record;
  reinterpret_cast<void (*)()>(const_cast<void*>(kernel.address))();
  asking = nullptr;
  return record;
}

void simt::configure(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream) {
  require_host(SIMT_CALLER);
  configured.push_back({grid, block, shared_bytes, stream, SIMT_CALLER});
}

void simt::configure(const cudaLaunchConfig_t& config) {
  if (config.numAttrs != 0)
    report(SIMT_CALLER, kOutsideSubset, phrase({"launch attributes", "启动属性"}));
  configure(config.gridDim, config.blockDim, config.dynamicSmemBytes, config.stream);
  configured.back().site = SIMT_CALLER;
}

bool simt::begin_launch(Kernel& kernel, int max_threads, int, int) {
  kernel.max_threads = std::min(max_threads, kMaxThreadsPerBlock);
  if (asking != nullptr) {
    *asking = &kernel;
    return false;
  }
  launch_status = api_call([&](Site site) {
    if (configured.empty()) {
      report(site, "missing launch configuration",
             phrase({"the kernel {0} was called without <<<...>>>",
                     "调用核函数 {0} 时没有写 <<<...>>>"},
                    kernel_name(kernel)));
    }
    Launch& launch = configured.back();
    launch.kernel = &kernel;
    const bool has_stream = stream_for(launch.stream) != nullptr;
    const std::string reason =
        has_stream ? objection(launch)
                   : phrase({"its stream does not exist", "它的流不存在"});
    if (reason.empty()) return cudaSuccess;
    [[maybe_unused]] static const int once = std::atexit(warn_of_unseen_rejection);
    the<Rejection>() = {launch.site, reason};
    configured.pop_back();
    return has_stream ? cudaErrorInvalidValue : cudaErrorInvalidResourceHandle;
  });
  return launch_status == cudaSuccess;
}

void simt::run_grid(void (*run)(void*), const void* closure, size_t closure_bytes) {
  const std::scoped_lock lock(api_mutex());
  const Launch launch = configured.back();
  configured.pop_back();
  Stream& stream = *stream_for(launch.stream);

  Grid grid;
  grid.rivals = the<Timeline>().rivals_of(stream.clock);
  grid.launch = {kernel_name(*launch.kernel), launch.site, {}, {}, ++now};
  grid.blocks = launch.blocks;
  grid.block_size = launch.block_size;
  grid.shared_limit = shared_limit(*launch.kernel);
  grid.run = run;
  grid.closure = {static_cast<const char*>(closure), closure_bytes};
  grid.check_races = settings().check_races;
  check_arguments(grid.closure, launch.site);
  dynamic_shared_allocation().bytes = launch.shared_bytes;
  run_blocks(grid);
  the<Timeline>().add(stream, grid.launch);
}

cudaError_t simt::last_launch_status() {
  acknowledge_launch_error();
  return launch_status;
}

void simt::acknowledge_launch_error() {
  const std::scoped_lock lock(api_mutex());
  the<Rejection>().reason.clear();
}
