// The floor of FanOutBenchmark. Its arguments are a port, and the hosts' addresses. Each line of input is SLEEPS or
// SPINS and a number of samples to send at 1 kHz, and is answered with the CPU time of each send.
#include <arpa/inet.h>
#include <sys/socket.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <thread>
#include <vector>

// As long as Gyre's datagram, and harmless to its readers: an RTPS header, and then a PAD to the end.
static char datagram[124] = {'R', 'T', 'P', 'S', 2, 3, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 1, 1, 100, 0};

static double cpu_us() {
  timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec * 1e6 + time.tv_nsec / 1e3;
}

int main(int argc, char **argv) {
  int hosts = argc - 2;
  int fd = socket(AF_INET, SOCK_DGRAM, 0);
  iovec whole{datagram, sizeof datagram};
  std::vector<sockaddr_in> addresses(hosts);
  std::vector<mmsghdr> messages(hosts);
  for (int i = 0; i < hosts; i++) {
    addresses[i] = {AF_INET, htons(std::atoi(argv[1])), {inet_addr(argv[i + 2])}};
    messages[i] = {{&addresses[i], sizeof(sockaddr_in), &whole, 1}};
  }
  char pause[8];
  for (int samples; std::scanf("%7s %d", pause, &samples) == 2;) {
    double total_us = 0;
    auto due = std::chrono::steady_clock::now();
    for (int i = 0; i < samples; i++) {
      due += std::chrono::milliseconds(1);
      while (std::chrono::steady_clock::now() < due) {
        if (std::strcmp(pause, "SLEEPS") == 0) {
          std::this_thread::sleep_until(due);
        }
      }
      double start_us = cpu_us();
      if (sendmmsg(fd, messages.data(), hosts, 0) != hosts) {
        std::perror("sendmmsg");
        return 1;
      }
      total_us += cpu_us() - start_us;
    }
    std::printf("{\"cpu_us\":%f}\n", total_us / samples);
    std::fflush(stdout);
  }
}
