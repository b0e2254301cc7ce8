// Times io_uring beside plain system calls, on loopback and with no Java, at the jobs where it might win. The ways of
// doing one job take turns, so they see the same machine. It prints the rows of a table.
#include <arpa/inet.h>
#include <liburing.h>
#include <linux/futex.h>
#include <poll.h>
#include <sched.h>
#include <sys/epoll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <thread>
#include <vector>

namespace {

constexpr int SMALL = 120;
constexpr int LARGE = 64000;
constexpr int HOSTS = 16;

// Linux 6.7's, which older headers lack.
constexpr int OP_FUTEX_WAIT = 51;
constexpr int FUTEX2_U32 = 2;

long checked(long result, const char *action) {
  if (result < 0) {
    std::fprintf(stderr, "Cannot %s: %s\n", action, std::strerror(result == -1 ? errno : -result));
    std::exit(1);
  }
  return result;
}

double now_us() {
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

struct Socket {
  int fd = checked(socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0), "open a socket");
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};

  Socket() {
    socklen_t length = sizeof address;
    checked(bind(fd, (sockaddr *)&address, length), "bind");
    getsockname(fd, (sockaddr *)&address, &length);
  }
  ~Socket() { close(fd); }

  void send_to(const Socket &to, const char *bytes, int length) const {
    checked(sendto(fd, bytes, length, 0, (sockaddr *)&to.address, sizeof to.address), "send");
  }

  bool receive() const {
    static thread_local char bytes[LARGE];
    return recv(fd, bytes, sizeof bytes, 0) > 0;
  }
};

struct Ring : io_uring {
  Ring() { checked(io_uring_queue_init(64, this, IORING_SETUP_COOP_TASKRUN), "set up an io_uring"); }
  ~Ring() { io_uring_queue_exit(this); }

  // Submits, waits for some completions, and returns a bit for each one's user data.
  unsigned complete(int count) {
    checked(io_uring_submit_and_wait(this, count), "submit");
    unsigned seen = 0;
    for (io_uring_cqe *done; io_uring_peek_cqe(this, &done) == 0; io_uring_cqe_seen(this, done)) {
      checked(done->res == -EAGAIN || done->res == -ECANCELED ? 0 : done->res, "complete a request");
      seen |= 1u << done->user_data;
    }
    return seen;
  }
};

using Way = std::function<double()>;

void compare(const char *job, int turns, const Way &plain, const Way &uring) {
  std::vector<double> times[2];
  for (int i = 0; i < 2 * turns; i++) {
    times[i % 2].push_back(i % 2 == 0 ? plain() : uring());
  }
  for (auto &each : times) {
    std::sort(each.begin(), each.end());
  }
  double medians[] = {times[0][turns / 2], times[1][turns / 2]};
  std::printf("| %s | %.1f | %.1f | %.2f |\n", job, medians[0], medians[1], medians[1] / medians[0]);
}

// A wake-up on another CPU takes several times as long as one on the same, so the scheduler must not choose.
void pin(int nth_cpu) {
  cpu_set_t allowed, one;
  sched_getaffinity(getppid(), sizeof allowed, &allowed);
  for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
    if (CPU_ISSET(cpu, &allowed) && nth_cpu-- == 0) {
      CPU_ZERO(&one);
      CPU_SET(cpu, &one);
      sched_setaffinity(0, sizeof one, &one);
    }
  }
}

// A thread that sleeps until a sample comes, by shared memory or by a datagram. As in Gyre, it watches the socket only
// while it sleeps, since the agent's thread must get the datagrams that come while it handles a sample.
class Sleeper {
 public:
  explicit Sleeper(bool has_uring) : has_uring(has_uring), thread([this] { run(); }) {}

  ~Sleeper() {
    has_ended = true;
    wake(false);
    thread.join();
  }

  // Returns how long the thread took to have the sample. Without io_uring, only a datagram can wake it.
  double wake(bool by_memory) {
    static const char sample[SMALL] = {};
    usleep(500);
    double start_us = now_us();
    if (by_memory && has_uring) {
      futex = 0;
      syscall(SYS_futex, &futex, FUTEX_WAKE, 1);
    } else {
      sender.send_to(own, sample, sizeof sample);
    }
    do {
      usleep(500);
    } while (woken_us < start_us && !has_ended);
    return woken_us - start_us;
  }

 private:
  enum { DATAGRAM, FUTEX, REMOVAL };

  void run() {
    pin(1);
    Ring ring;
    int epoll = epoll_create1(0);
    epoll_event event{EPOLLIN};
    if (!has_uring) {
      epoll_ctl(epoll, EPOLL_CTL_ADD, own.fd, &event);
    }
    for (unsigned ended = ~0u; !has_ended;) {
      if (has_uring) {
        ended = sleep_in(ring, ended & (1 << FUTEX));
      } else {
        epoll_wait(epoll, &event, 1, -1);
      }
      if (ended & (1 << DATAGRAM)) {
        own.receive();
      }
      woken_us = now_us();
    }
    close(epoll);
  }

  unsigned sleep_in(Ring &ring, bool has_futex_ended) {
    io_uring_sqe *poll = io_uring_get_sqe(&ring);
    io_uring_prep_poll_add(poll, own.fd, POLLIN);
    poll->user_data = DATAGRAM;
    if (has_futex_ended) {
      futex = 1;
      io_uring_sqe *wait = io_uring_get_sqe(&ring);
      io_uring_prep_rw(OP_FUTEX_WAIT, wait, FUTEX2_U32, &futex, 0, 1);
      wait->addr3 = FUTEX_BITSET_MATCH_ANY;
      wait->user_data = FUTEX;
    }
    unsigned ended = ring.complete(1);
    if ((ended & (1 << DATAGRAM)) == 0) {
      io_uring_sqe *removal = io_uring_get_sqe(&ring);
      io_uring_prep_poll_remove(removal, DATAGRAM);
      removal->user_data = REMOVAL;
      ring.complete(2);
    }
    return ended;
  }

  const bool has_uring;
  Socket own;
  Socket sender;
  std::atomic<int> futex{0};
  std::atomic<double> woken_us{0};
  std::atomic<bool> has_ended{false};
  std::thread thread;
};

void sleeping() {
  Sleeper plain(false);
  Sleeper uring(true);
  compare("Waking a thread that waits for both paths, for shared memory", 3000,
          [&] { return plain.wake(true); }, [&] { return uring.wake(true); });
  compare("Waking that thread, for a datagram", 3000,
          [&] { return plain.wake(false); }, [&] { return uring.wake(false); });
}

// Times a send, and then empties the receivers' sockets.
double timed(const std::vector<Socket> &receivers, const std::function<void()> &send) {
  double start_us = now_us();
  send();
  double elapsed_us = now_us() - start_us;
  for (const Socket &receiver : receivers) {
    checked(receiver.receive() ? 0 : -1, "receive");
  }
  return elapsed_us;
}

void fan_out() {
  Socket sender;
  Ring ring;
  std::vector<Socket> receivers(HOSTS);
  char sample[SMALL] = {};
  iovec part{sample, sizeof sample};
  mmsghdr messages[HOSTS];
  for (int i = 0; i < HOSTS; i++) {
    messages[i] = {{&receivers[i].address, sizeof(sockaddr_in), &part, 1}};
  }
  auto submit = [&] {
    for (mmsghdr &message : messages) {
      io_uring_sqe *send = io_uring_get_sqe(&ring);
      io_uring_prep_sendmsg(send, sender.fd, &message.msg_hdr, 0);
      send->user_data = 0;
    }
    ring.complete(HOSTS);
  };
  compare("A small sample to 16 sockets, in one call", 20000,
          [&] { return timed(receivers, [&] { checked(sendmmsg(sender.fd, messages, HOSTS, 0), "send"); }); },
          [&] { return timed(receivers, submit); });
}

// On loopback the kernel copies what a zero-copy send lends it, so a network card may do better than this.
void large() {
  Socket sender;
  Socket receiver;
  Ring ring;
  std::vector<char> sample(LARGE, 1);
  iovec whole{sample.data(), sample.size()};
  checked(io_uring_register_buffers(&ring, &whole, 1), "register a buffer");
  auto plain = [&] {
    sender.send_to(receiver, sample.data(), LARGE);
    checked(receiver.receive() ? 0 : -1, "receive");
  };
  auto zero_copy = [&] {
    io_uring_sqe *send = io_uring_get_sqe(&ring);
    io_uring_prep_send_zc_fixed(send, sender.fd, sample.data(), LARGE, 0, 0, 0);
    io_uring_prep_send_set_addr(send, (sockaddr *)&receiver.address, sizeof receiver.address);
    send->user_data = 0;
    ring.complete(1);
    checked(receiver.receive() ? 0 : -1, "receive");
  };
  compare("64 KB sent and received, by zero-copy send from a registered buffer", 20000,
          [&] { return timed({}, plain); }, [&] { return timed({}, zero_copy); });
}

}  // namespace

int main() {
  pin(0);
  fan_out();
  large();
  sleeping();
}
