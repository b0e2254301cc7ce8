// Runs a script against ROS's tf2, and prints one line for each transform and lookup. Times are in nanoseconds.
//
//   buffer CACHE_TIME
//   moving|static PARENT CHILD STAMP X Y Z QX QY QZ QW
//   clear
//   lookup TARGET SOURCE TIME
//   across TARGET TARGET_TIME SOURCE SOURCE_TIME FIXED
#include <console_bridge/console.h>
#include <tf2/buffer_core.h>
#include <tf2/exceptions.h>

#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <memory>

static ros::Time read_time(std::istream &in) {
  uint64_t ns;
  in >> ns;
  return ros::Time().fromNSec(ns);
}

static geometry_msgs::TransformStamped read_transform(std::istream &in) {
  geometry_msgs::TransformStamped message;
  in >> message.header.frame_id >> message.child_frame_id;
  message.header.stamp = read_time(in);
  auto &t = message.transform.translation;
  auto &q = message.transform.rotation;
  in >> t.x >> t.y >> t.z >> q.x >> q.y >> q.z >> q.w;
  return message;
}

template <class Lookup> static void answer(Lookup lookup) {
  try {
    geometry_msgs::TransformStamped found = lookup();
    auto &t = found.transform.translation;
    auto &q = found.transform.rotation;
    printf("found %" PRIu64 " %.17g %.17g %.17g %.17g %.17g %.17g %.17g\n", found.header.stamp.toNSec(), t.x, t.y, t.z,
           q.x, q.y, q.z, q.w);
  } catch (const tf2::LookupException &) {
    puts("unknown");
  } catch (const tf2::ConnectivityException &) {
    puts("unconnected");
  } catch (const tf2::ExtrapolationException &) {
    puts("extrapolation");
  }
}

int main(int, char **argv) {
  console_bridge::noOutputHandler();
  std::ifstream in(argv[1]);
  std::unique_ptr<tf2::BufferCore> buffer;
  for (std::string command, target, source, fixed; in >> command;) {
    if (command == "buffer") {
      buffer.reset(new tf2::BufferCore(read_time(in) - ros::Time()));
    } else if (command == "clear") {
      buffer->clear();
    } else if (command == "lookup") {
      in >> target >> source;
      ros::Time time = read_time(in);
      answer([&] { return buffer->lookupTransform(target, source, time); });
    } else if (command == "across") {
      in >> target;
      ros::Time target_time = read_time(in);
      in >> source;
      ros::Time source_time = read_time(in);
      in >> fixed;
      answer([&] { return buffer->lookupTransform(target, target_time, source, source_time, fixed); });
    } else {
      puts(buffer->setTransform(read_transform(in), "script", command == "static") ? "stored" : "refused");
    }
  }
}
