// Runs scenarios through message_filters' ApproximateTime policy. Each is a line of the file, with times in nanoseconds:
//
//   TOPICS QUEUE_SIZE MAX_INTERVAL AGE_PENALTY MIN_PERIOD... (TOPIC STAMP)...
//
// For each it prints a line of its sets. A set is the number of the message that completed it, and those of its members.
#include <geometry_msgs/PointStamped.h>
#include <message_filters/sync_policies/approximate_time.h>
#include <message_filters/synchronizer.h>

#include <fstream>
#include <iostream>
#include <sstream>

using Message = geometry_msgs::PointStamped;
using Pointer = Message::ConstPtr;
using message_filters::sync_policies::ApproximateTime;

static uint32_t current;

static ros::Duration read_duration(std::istream &in) {
  int64_t ns;
  in >> ns;
  return ros::Duration().fromNSec(ns);
}

template <class... Members> static void print_set(const Members &...members) {
  std::cout << current << ':';
  ((std::cout << ' ' << members->header.seq), ...);
  std::cout << ';';
}

template <size_t> using MessageOf = Message;
template <size_t> using PointerOf = Pointer;

template <size_t... Topics> static void run(std::istream &in, std::index_sequence<Topics...>) {
  using Policy = ApproximateTime<MessageOf<Topics>...>;
  uint32_t queue_size;
  in >> queue_size;
  message_filters::Synchronizer<Policy> synchronizer{Policy(queue_size)};
  synchronizer.setMaxIntervalDuration(read_duration(in));
  double age_penalty;
  in >> age_penalty;
  synchronizer.setAgePenalty(age_penalty);
  (synchronizer.setInterMessageLowerBound(Topics, read_duration(in)), ...);
  synchronizer.registerCallback(&print_set<PointerOf<Topics>...>);

  size_t topic;
  for (current = 0; in >> topic; current++) {
    auto message = boost::make_shared<Message>();
    message->header.seq = current;
    message->header.stamp = ros::Time() + read_duration(in);
    ((topic == Topics ? synchronizer.template add<Topics>(Pointer(message)) : void()), ...);
  }
  std::cout << '\n';
}

int main(int, char **argv) {
  ros::Time::init();
  std::ifstream file(argv[1]);
  for (std::string line; std::getline(file, line);) {
    std::istringstream in(line);
    int topics;
    in >> topics;
    if (topics == 2) {
      run(in, std::make_index_sequence<2>());
    } else {
      run(in, std::make_index_sequence<4>());
    }
  }
}
