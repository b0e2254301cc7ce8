// The floor for waking through memory: one Imu sample each way in a mapped file, and a futex that its reader sleeps on.
#include <linux/futex.h>
#include <sys/syscall.h>

#include "imu.hpp"

class FutexLink final : public Link {
 public:
  explicit FutexLink(Driver &driver)
      : driver(driver), outgoing(slot(driver.is_measurer)), incoming(slot(!driver.is_measurer)) {}

  void prepare(const Workload &workload) override {
    require(!workload.is_stream && workload.size == sizeof(SerializedImu), "a round trip of Imu samples");
  }

  bool send(uint32_t number) override {
    outgoing.imu.store(number);
    outgoing.count.store(++sent, std::memory_order_release);
    require(syscall(SYS_futex, &outgoing.count, FUTEX_WAKE, 1) >= 0, "FUTEX_WAKE");
    return true;
  }

  bool is_polled() const override { return true; }

  void poll() override {
    if (!has_sample()) {
      timespec timeout{0, MAX_WAIT_NS};
      syscall(SYS_futex, &incoming.count, FUTEX_WAIT, received, &timeout);
    }
    if (has_sample()) {
      received++;
      driver.receive(incoming.imu.load());
    }
  }

 private:
  struct Slot {
    std::atomic<uint32_t> count;
    SerializedImu imu;
  };

  Driver &driver;
  Slot &outgoing, &incoming;
  uint32_t sent = 0, received = 0;

  bool has_sample() const { return incoming.count.load(std::memory_order_acquire) != received; }

  Slot &slot(bool of_measurer) { return *static_cast<Slot *>(driver.map(of_measurer ? "ping" : "pong", sizeof(Slot))); }
};

int main(int argc, char **argv) {
  Driver driver(argc, argv);
  FutexLink link(driver);
  driver.run(link);
}
