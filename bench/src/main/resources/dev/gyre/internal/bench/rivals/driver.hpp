// One end of a native contender. It runs turns exactly as Driver.java does, which describes them.
#pragma once

#include <fcntl.h>
#include <sched.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <map>
#include <string>
#include <thread>
#include <vector>

constexpr int64_t SECOND_NS = 1'000'000'000;
constexpr int64_t TIMEOUT_NS = 10 * SECOND_NS;
// After this long a sleeping end looks whether the turn has ended.
constexpr int64_t MAX_WAIT_NS = SECOND_NS / 50;

inline void require(bool holds, const char *what) {
  if (!holds) {
    fprintf(stderr, "failed: %s\n", what);
    _exit(1);
  }
}

inline int64_t now_ns(clockid_t clock = CLOCK_MONOTONIC) {
  timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * SECOND_NS + time.tv_nsec;
}

// Measures the share of one core that this process has used since the meter was made.
struct CpuMeter {
  int64_t start_ns = now_ns(), start_cpu_ns = now_ns(CLOCK_PROCESS_CPUTIME_ID);

  double share() const { return 1.0 * (now_ns(CLOCK_PROCESS_CPUTIME_ID) - start_cpu_ns) / (now_ns() - start_ns); }
};

struct Workload {
  bool is_stream;
  uint32_t size;
  int rate;
  bool sleeps;
  bool touches;
  int64_t duration_ns;
};

class Link {
 public:
  virtual ~Link() = default;
  virtual void prepare(const Workload &workload) = 0;
  virtual bool is_connected() { return true; }
  // Returns false if the message must be offered again.
  virtual bool send(uint32_t number) = 0;
  virtual void flush() {}
  virtual void maintain() {}
  // A link that is not polled delivers on a thread of its own.
  virtual bool is_polled() const { return false; }
  virtual void poll() {}
};

class Driver {
 public:
  const bool is_measurer;
  const std::string variant;
  const std::string directory;
  const std::string device;

  // The arguments are VARIANT END DIRECTORY DEVICE.
  Driver(int argc, char **argv)
      : is_measurer(argc == 5 && std::string(argv[2]) == "measurer"),
        variant(argc == 5 ? argv[1] : ""),
        directory(argc == 5 ? argv[3] : ""),
        device(argc == 5 ? argv[4] : "") {
    require(argc == 5, "usage: VARIANT END DIRECTORY DEVICE");
    words = static_cast<char *>(map("rendezvous", WORDS * SPACING));
    sem_init(&woken, 0, 0);
  }

  // Whether this is one of the variant's words.
  bool has(const std::string &word) const { return ("," + variant + ",").find("," + word + ",") != std::string::npos; }

  // Maps a file that both ends share.
  void *map(const std::string &name, size_t length) const {
    int file = open((directory + "/" + name).c_str(), O_RDWR | O_CREAT, 0600);
    require(file >= 0 && ftruncate(file, length) == 0, "opening a shared file");
    void *memory = mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    require(memory != MAP_FAILED, "mapping a shared file");
    return memory;
  }

  // Spins below every other thread's priority, so that waking one does not have to wake the CPU first.
  void keep_cpu_awake() {
    std::thread([] {
      sched_param none{};
      require(sched_setscheduler(0, SCHED_IDLE, &none) == 0, "SCHED_IDLE");
      // The scheduler picks even this thread now and then, and would leave it a whole time slice.
      for (;; sched_yield()) {
        for (int64_t until_ns = now_ns() + 10'000; now_ns() < until_ns;) {
        }
      }
    }).detach();
  }

  void run(Link &opened) {
    link = &opened;
    char kind[16];
    int sleeps, touches, millis;
    for (Workload next; scanf("%15s", kind) == 1 && std::string(kind) != "quit";) {
      require(scanf("%u %d %d %d %d", &next.size, &next.rate, &sleeps, &touches, &millis) == 5, "reading a workload");
      next.is_stream = std::string(kind) == "stream";
      next.sleeps = sleeps != 0;
      next.touches = touches != 0;
      next.duration_ns = millis * (SECOND_NS / 1000);
      workload = next;
      turn++;
      streamed = 0;
      has_ended = false;
      link->prepare(workload);
      meet();
      is_measurer ? measure() : serve();
      fflush(stdout);
    }
  }

  // From the link, on any one thread at a time.
  void receive(uint32_t number) {
    if (!is_measurer) {
      send(number);
    } else if (!workload.is_stream) {
      answered_ns = now_ns();
      answered.store(number, std::memory_order_release);
      wake();
    } else if (number == LAST) {
      has_ended = true;
      wake();
    } else {
      require(number == streamed.load(std::memory_order_relaxed) + 1, "every sample, in order");
      streamed.store(number, std::memory_order_release);
    }
  }

 private:
  enum Word { MEASURER_STEP, PARTNER_STEP, MEASURER_LINE, PARTNER_LINE, STOP, WORDS };
  static constexpr int SPACING = 4096;
  static constexpr uint32_t LAST = 0;
  static constexpr int PROBE_TRIPS = 2001;
  static constexpr uint32_t BURST_BYTES = 64 << 10;
  static constexpr int SETTLING_SHARE = 10;
  static constexpr int SIGNIFICANT_BITS = 11;

  char *words;
  sem_t woken;
  Link *link = nullptr;
  Workload workload{};
  int64_t turn = 0, step = 0, probed = 0;
  uint32_t pinged = 0;
  int64_t answered_ns = 0;
  std::atomic<uint32_t> answered{0}, streamed{0};
  std::atomic<bool> has_ended{false};
  std::vector<int64_t> latencies = std::vector<int64_t>(1 << 20);

  std::atomic<int64_t> &word(Word which) { return *reinterpret_cast<std::atomic<int64_t> *>(words + which * SPACING); }

  void measure() {
    int64_t before_ns = probe();
    latencies.clear();
    CpuMeter cpu;
    double rate = workload.is_stream ? subscribe() : ping();
    double cpu_share = cpu.share();
    meet();
    printf("{\"samples_per_s\":%.2f,\"line_before_ns\":%ld,\"line_after_ns\":%ld,\"latencies_ns\":[", rate, before_ns,
           probe());
    std::map<int64_t, int64_t> counts;
    for (int64_t ns : latencies) {
      int dropped_bits = std::max(0, 64 - __builtin_clzll(ns | 1) - SIGNIFICANT_BITS);
      counts[ns >> dropped_bits << dropped_bits]++;
    }
    const char *separator = "";
    for (auto [ns, count] : counts) {
      printf("%s[%ld,%ld]", separator, ns, count);
      separator = ",";
    }
    workload.sleeps ? printf("],\"cpu_share\":%.4f}\n", cpu_share) : printf("]}\n");
  }

  double ping() {
    int64_t due_ns = now_ns();
    int64_t from_ns = due_ns + workload.duration_ns / SETTLING_SHARE;
    for (int64_t start_ns = due_ns; start_ns < from_ns + workload.duration_ns || latencies.empty();) {
      link->maintain();
      start_ns = !workload.rate ? now_ns() : workload.sleeps ? sleep_until_due(due_ns) : spin_until_due(due_ns);
      send(++pinged);
      await([&] { return answered.load(std::memory_order_acquire) == pinged; }, "an answer");
      if (start_ns >= from_ns) {
        latencies.push_back(answered_ns - start_ns);
      }
    }
    word(STOP) = turn;
    return 1.0 * latencies.size() * SECOND_NS / (now_ns() - from_ns);
  }

  int64_t sleep_until_due(int64_t &due_ns) const {
    int64_t interval_ns = SECOND_NS / workload.rate, from_ns = now_ns();
    do {
      due_ns += interval_ns;
    } while (due_ns - from_ns < interval_ns / 2);
    timespec due{due_ns / SECOND_NS, due_ns % SECOND_NS};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, nullptr) != 0) {
    }
    return now_ns();
  }

  int64_t spin_until_due(int64_t &due_ns) const {
    due_ns += SECOND_NS / workload.rate;
    while (now_ns() < due_ns) {
    }
    return due_ns;
  }

  double subscribe() {
    int64_t settled_ns = now_ns() + workload.duration_ns / SETTLING_SHARE;
    await([&] { return streamed > 0 && now_ns() >= settled_ns; }, "a first sample");
    int64_t from_ns = now_ns();
    uint32_t first = streamed;
    await([&] { return streamed > first && now_ns() >= from_ns + workload.duration_ns; }, "more samples");
    double rate = 1.0 * (streamed - first) * SECOND_NS / (now_ns() - from_ns);
    word(STOP) = turn;
    await([&] { return has_ended.load(); }, "the last sample");
    return rate;
  }

  void serve() {
    probe();
    CpuMeter cpu;
    if (workload.is_stream) {
      publish();
    } else {
      await([&] { return word(STOP) == turn; }, "the end of the turn");
    }
    double cpu_share = cpu.share();
    meet();
    probe();
    printf("{\"cpu_share\":%.4f}\n", cpu_share);
  }

  void publish() {
    int64_t deadline_ns = now_ns() + workload.duration_ns + TIMEOUT_NS;
    for (uint32_t number = 1; word(STOP) != turn;) {
      require(now_ns() < deadline_ns, "the end of the turn");
      link->maintain();
      for (uint32_t bytes = 0; bytes < BURST_BYTES && link->send(number); bytes += workload.size) {
        number++;
      }
    }
    send(LAST);
    link->flush();
  }

  void send(uint32_t number) {
    for (int64_t deadline_ns = 0; !link->send(number); sched_yield()) {
      deadline_ns = deadline_ns ? deadline_ns : now_ns() + TIMEOUT_NS;
      require(now_ns() < deadline_ns, "room to send");
    }
  }

  // A spinning link reads the clock seldom, so that a trip does not pay for it.
  template <typename Condition> void await(Condition holds, const char *what) {
    const bool is_polled = link->is_polled();
    int64_t deadline_ns = 0;
    for (unsigned polls = 1; !holds(); polls++) {
      is_polled ? link->poll() : sleep_until_woken();
      if (!is_polled || polls % 1024 == 0) {
        deadline_ns = deadline_ns ? deadline_ns : now_ns() + workload.duration_ns + TIMEOUT_NS;
        require(now_ns() < deadline_ns, what);
      }
    }
  }

  void sleep_until_woken() {
    int64_t until_ns = now_ns() + MAX_WAIT_NS;
    timespec until{until_ns / SECOND_NS, until_ns % SECOND_NS};
    sem_clockwait(&woken, CLOCK_MONOTONIC, &until);
  }

  void wake() {
    if (!link->is_polled()) {
      sem_post(&woken);
    }
  }

  void meet() {
    auto &own = word(is_measurer ? MEASURER_STEP : PARTNER_STEP);
    auto &other = word(is_measurer ? PARTNER_STEP : MEASURER_STEP);
    step++;
    for (int64_t deadline_ns = now_ns() + 3 * TIMEOUT_NS; own < step || other < step; sched_yield()) {
      require(now_ns() < deadline_ns, "meeting the other end");
      if (own < step && link->is_connected()) {
        own = step;
      }
    }
  }

  int64_t probe() {
    auto &own = word(is_measurer ? MEASURER_LINE : PARTNER_LINE);
    auto &other = word(is_measurer ? PARTNER_LINE : MEASURER_LINE);
    int64_t trips_ns[PROBE_TRIPS];
    for (int64_t &trip_ns : trips_ns) {
      probed++;
      int64_t start_ns = is_measurer ? now_ns() : 0;
      if (is_measurer) {
        own.store(probed, std::memory_order_release);
      }
      int64_t deadline_ns = 0;
      for (unsigned spins = 1; other.load(std::memory_order_acquire) < probed; spins++) {
        if (spins % (1 << 16) == 0) {
          deadline_ns = deadline_ns ? deadline_ns : now_ns() + TIMEOUT_NS;
          require(now_ns() < deadline_ns, "the other end's cache line");
        }
      }
      if (is_measurer) {
        trip_ns = now_ns() - start_ns;
      } else {
        own.store(probed, std::memory_order_release);
        trip_ns = 0;
      }
    }
    std::sort(trips_ns, trips_ns + PROBE_TRIPS);
    return trips_ns[PROBE_TRIPS / 2];
  }
};
