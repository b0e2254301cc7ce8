// The floor over UDP: each end spins on recv() of a connected socket, or blocks in it, and answers with send().
// Nothing is reliable.
#include <arpa/inet.h>
#include <sys/socket.h>

#include "imu.hpp"

class SocketLink final : public Link {
 public:
  explicit SocketLink(Driver &driver) : driver(driver) {
    sockaddr_in own = address(driver.is_measurer), other = address(!driver.is_measurer);
    require(bind(descriptor, reinterpret_cast<sockaddr *>(&own), sizeof own) == 0, "bind");
    require(connect(descriptor, reinterpret_cast<sockaddr *>(&other), sizeof other) == 0, "connect");
    timeval timeout{0, MAX_WAIT_NS / 1000};
    require(setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout) == 0, "SO_RCVTIMEO");
  }

  void prepare(const Workload &workload) override {
    require(!workload.is_stream && workload.size <= sizeof datagram, "a round trip of one datagram");
    size = workload.size;
  }

  bool send(uint32_t number) override {
    if (carries_imu) {
      imu.store(number);
    } else {
      datagram[0] = number;
    }
    return ::send(descriptor, datagram, size, 0) == size;
  }

  bool is_polled() const override { return true; }

  void poll() override {
    if (recv(descriptor, datagram, sizeof datagram, 0) == size) {
      driver.receive(carries_imu ? imu.load() : datagram[0]);
    }
  }

 private:
  Driver &driver;
  const bool carries_imu = driver.has("imu");
  const int descriptor = socket(AF_INET, SOCK_DGRAM | (driver.has("sleeping") ? 0 : SOCK_NONBLOCK), 0);
  union {
    uint32_t datagram[16'000] = {};
    SerializedImu imu;
  };
  ssize_t size = 0;

  static sockaddr_in address(bool of_measurer) {
    return {AF_INET, htons(of_measurer ? 20'001 : 20'002), {htonl(INADDR_LOOPBACK)}, {}};
  }
};

int main(int argc, char **argv) {
  Driver driver(argc, argv);
  SocketLink link(driver);
  driver.run(link);
}
