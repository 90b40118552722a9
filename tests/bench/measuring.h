// How the benchmarks take their figures.
#pragma once

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

namespace warpwalk::bench {

// Runs a program to its end and returns what it printed. Throws if it fails.
std::string output_of(const std::vector<std::string>& command);
double peak_megabytes();
// To three significant figures, and never with an exponent.
std::string rounded(double value);

template <class Action>
double seconds_of(Action action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// The least value that `percent` of the samples do not exceed.
inline double percentile(unsigned percent, std::vector<double> samples) {
  std::ranges::sort(samples);
  return samples.at((samples.size() * percent + 99) / 100 - 1);
}

template <class Sample>
double percentile(unsigned percent, unsigned count, Sample sample) {
  std::vector<double> samples;
  while (samples.size() < count) samples.push_back(sample());
  return percentile(percent, std::move(samples));
}

}  // namespace warpwalk::bench
