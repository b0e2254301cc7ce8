// The floor over UDP: each end spins on recv() of a connected socket, or blocks in it, and answers with send().
// Nothing is reliable. A stream is received in place, and a count in shared memory keeps it from overfilling the socket.
#include <arpa/inet.h>
#include <sys/socket.h>

#include <cstring>
#include <numeric>

#include "imu.hpp"

class SocketLink final : public Link {
 public:
  explicit SocketLink(Driver &driver) : driver(driver) {
    sockaddr_in own = address(driver.is_measurer), other = address(!driver.is_measurer);
    require(bind(descriptor, reinterpret_cast<sockaddr *>(&own), sizeof own) == 0, "bind");
    require(connect(descriptor, reinterpret_cast<sockaddr *>(&other), sizeof other) == 0, "connect");
    timeval timeout{0, MAX_WAIT_NS / 1000};
    require(setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout) == 0, "SO_RCVTIMEO");
    int length = 4 << 20;
    socklen_t option_length = sizeof length;
    setsockopt(descriptor, SOL_SOCKET, SO_RCVBUF, &length, option_length);
    getsockopt(descriptor, SOL_SOCKET, SO_RCVBUF, &length, &option_length);
    window = std::clamp<int64_t>(length / 2 / sizeof datagram, 1, MAX_WINDOW);
  }

  void prepare(const Workload &workload) override {
    is_stream = workload.is_stream;
    require(is_stream || workload.size <= sizeof datagram, "a round trip of one datagram");
    sample.resize(is_stream ? workload.size / sizeof(uint32_t) : 0);
    size = workload.size;
  }

  bool send(uint32_t number) override {
    if (is_stream) {
      return send_sample(number);
    } else if (carries_imu) {
      imu.store(number);
    } else {
      datagram[0] = number;
    }
    return ::send(descriptor, datagram, size, 0) == size;
  }

  bool is_polled() const override { return true; }

  void poll() override {
    if (is_stream) {
      receive_fragment();
    } else if (recv(descriptor, datagram, sizeof datagram, 0) == size) {
      driver.receive(carries_imu ? imu.load() : datagram[0]);
    }
  }

 private:
  static constexpr int64_t MAX_WINDOW = 32;

  Driver &driver;
  const bool carries_imu = driver.has("imu");
  const int descriptor = socket(AF_INET, SOCK_DGRAM | (driver.has("sleeping") ? 0 : SOCK_NONBLOCK), 0);
  union {
    uint32_t datagram[16'000] = {};
    SerializedImu imu;
  };
  ssize_t size = 0;

  bool is_stream = false;
  std::vector<uint32_t> sample;
  std::atomic<int64_t> &received = *static_cast<std::atomic<int64_t> *>(driver.map("received", 4096));
  int64_t sent = 0, window = 0;
  ssize_t filled = 0;
  volatile uint32_t checksum = 0;

  char *bytes() { return reinterpret_cast<char *>(sample.data()); }

  bool send_sample(uint32_t number) {
    std::memset(bytes(), number, size);
    sample[0] = number;
    for (ssize_t offset = 0; offset < size; offset += sizeof datagram, sent++) {
      for (int64_t deadline_ns = now_ns() + TIMEOUT_NS; sent - received >= window;) {
        require(now_ns() < deadline_ns, "room to send");
      }
      require(::send(descriptor, bytes() + offset, std::min<ssize_t>(sizeof datagram, size - offset), 0) > 0, "send");
    }
    return true;
  }

  void receive_fragment() {
    ssize_t length = recv(descriptor, bytes() + filled, size - filled, 0);
    if (length > 0) {
      received++;
      filled = (filled + length) % size;
      if (filled == 0) {
        checksum = std::accumulate(sample.begin(), sample.end(), 0u);
        driver.receive(sample[0]);
      }
    }
  }

  static sockaddr_in address(bool of_measurer) {
    return {AF_INET, htons(of_measurer ? 20'001 : 20'002), {htonl(INADDR_LOOPBACK)}, {}};
  }
};

int main(int argc, char **argv) {
  Driver driver(argc, argv);
  SocketLink link(driver);
  driver.run(link);
}
