// One end of a native contender. It does exactly what GyreEnd.java does, which describes it.
#pragma once

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <string>
#include <thread>

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

enum Topic { FRAMES, COMMANDS, TOPICS };
constexpr const char *TOPIC_NAMES[] = {"frames", "commands"};
constexpr uint32_t LENGTHS[] = {300'000, 64};
constexpr int DEPTH = 10, BEST_EFFORT_DEPTH = 5;

inline int64_t nanos(Clock::time_point time) { return std::chrono::nanoseconds(time.time_since_epoch()).count(); }

inline void on_sample(Topic topic, int64_t stamp_ns) {
  printf("{\"topic\":\"%s\",\"stamp_ns\":%ld,\"arrival_ns\":%ld}\n", TOPIC_NAMES[topic], stamp_ns, nanos(Clock::now()));
  fflush(stdout);
}

// An End has is_matched(topic) and write(topic, stamp).
template <typename End> int run(char **argv) {
  bool publishes = std::string(argv[1]) == "pub";
  End end(publishes, std::string(argv[2]) == "reliable");
  while (!publishes || !end.is_matched(FRAMES) || !end.is_matched(COMMANDS)) {
    std::this_thread::sleep_for(20ms);
  }
  auto quiet = Clock::now() + 1s, loaded = quiet + 2s, last = loaded + std::chrono::seconds(std::stoi(argv[3]));
  std::atomic<int> offered[TOPICS] = {};
  auto write_each = [&](Topic topic, Clock::time_point due, Clock::duration period) {
    for (; due < last; due = std::max(due + period, Clock::now())) {
      std::this_thread::sleep_until(due);
      offered[topic]++;
      end.write(topic, nanos(Clock::now()));
    }
  };
  std::thread frames([&] { write_each(FRAMES, loaded, 30ms); });
  write_each(COMMANDS, quiet, 10ms);
  frames.detach();
  printf("{\"loaded_ns\":%ld,\"last_ns\":%ld,\"commands\":%d,\"frames\":%d}\n", nanos(loaded), nanos(last),
         offered[COMMANDS].load(), offered[FRAMES].load());
  fflush(stdout);
  return pause();
}
