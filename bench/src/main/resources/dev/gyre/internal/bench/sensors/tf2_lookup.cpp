// TransformBenchmark's lookups with ROS's tf2. It prints the mean time of each kind, and a sum to compare the results by.
#include <tf2/LinearMath/Quaternion.h>
#include <tf2/buffer_core.h>

#include <chrono>
#include <cstdio>

static const int LINKS = 10;
static const int TIMES = 1000;
static const uint64_t START_NS = 1700000000000000000;
static const uint64_t PERIOD_NS = 10000000;

static volatile double sink;

template <class Lookup> static double mean_ns(Lookup lookup, std::chrono::milliseconds length) {
  auto start = std::chrono::steady_clock::now();
  long lookups = 0;
  for (; std::chrono::steady_clock::now() - start < length; lookups += TIMES) {
    for (int i = 0; i < TIMES; i++) sink = lookup();
  }
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / lookups;
}

int main() {
  tf2::BufferCore buffer;
  for (int sample = 0; sample <= TIMES; sample++) {
    for (int link = 0; link < LINKS; link++) {
      geometry_msgs::TransformStamped message;
      message.header.stamp.fromNSec(START_NS + sample * PERIOD_NS);
      message.header.frame_id = "link" + std::to_string(link);
      message.child_frame_id = "link" + std::to_string(link + 1);
      auto &t = message.transform.translation;
      auto &r = message.transform.rotation;
      tf2::Quaternion q;
      q.setRPY(0.1 * link, 0.2, 0.01 * sample);
      t.x = 0.1 * link, t.y = 0.001 * sample, t.z = 0.2;
      r.x = q.x(), r.y = q.y(), r.z = q.z(), r.w = q.w();
      buffer.setTransform(message, "bench");
    }
  }

  const std::string target = "link0", source = "link10";
  int turn = 0;
  auto look_up = [&] {
    turn = (turn + 389) % TIMES;
    ros::Time time = ros::Time().fromNSec(START_NS + turn * PERIOD_NS + PERIOD_NS / 3);
    return buffer.lookupTransform(target, source, time).transform.translation.x;
  };
  auto look_up_latest = [&] { return buffer.lookupTransform(target, source, ros::Time()).transform.translation.x; };

  double sum = look_up_latest();
  for (int i = 0; i < TIMES; i++) sum += look_up();
  mean_ns(look_up, std::chrono::milliseconds(200));
  double at_a_time = mean_ns(look_up, std::chrono::seconds(1));
  double latest = mean_ns(look_up_latest, std::chrono::seconds(1));
  printf("{\"sum\": %.17g, \"lookUp\": %.1f, \"lookUpLatest\": %.1f}\n", sum, at_a_time, latest);
}
