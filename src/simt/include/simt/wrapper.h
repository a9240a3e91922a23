/// @file
/// A wrapper that leaves no trace, so that reports and counters name its caller's line.
#pragma once

#ifdef __clang__
#define SIMT_WRAPPER __attribute__((always_inline, nodebug)) inline
#else
#define SIMT_WRAPPER __attribute__((always_inline, artificial)) inline
#endif
