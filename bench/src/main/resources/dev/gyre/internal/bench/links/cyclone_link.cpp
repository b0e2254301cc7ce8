// Cyclone DDS with its default settings.
#include <dds/dds.h>

#include <vector>

#include "link.h"
#include "link.hpp"

class CycloneEnd {
 public:
  CycloneEnd(bool publishes, bool is_reliable) {
    dds_entity_t participant = dds_create_participant(0, nullptr, nullptr);
    for (Topic topic : {FRAMES, COMMANDS}) {
      bool is_best_effort = topic == FRAMES && !is_reliable;
      dds_qos_t *qos = dds_create_qos();
      dds_qset_reliability(qos, is_best_effort ? DDS_RELIABILITY_BEST_EFFORT : DDS_RELIABILITY_RELIABLE, DDS_MSECS(100));
      if (publishes && (is_best_effort || topic == COMMANDS)) {
        dds_qset_history(qos, DDS_HISTORY_KEEP_LAST, is_best_effort ? BEST_EFFORT_DEPTH : DEPTH);
      } else {
        dds_qset_history(qos, DDS_HISTORY_KEEP_ALL, 0);
      }
      dds_entity_t made = dds_create_topic(participant, &Stamped_desc, TOPIC_NAMES[topic], nullptr, nullptr);
      if (publishes) {
        writers[topic] = dds_create_writer(participant, made, qos, nullptr);
      } else {
        dds_listener_t *listener = dds_create_listener(nullptr);
        dds_lset_data_available(listener, topic == FRAMES ? on_data<FRAMES> : on_data<COMMANDS>);
        dds_create_reader(participant, made, qos, listener);
      }
    }
  }

  bool is_matched(Topic topic) const { return dds_get_matched_subscriptions(writers[topic], nullptr, 0) > 0; }

  void write(Topic topic, int64_t stamp_ns) {
    Stamped sample{stamp_ns, {LENGTHS[topic], LENGTHS[topic], bytes.data(), false}};
    dds_write(writers[topic], &sample);
  }

 private:
  dds_entity_t writers[TOPICS];
  std::vector<uint8_t> bytes = std::vector<uint8_t>(LENGTHS[FRAMES]);

  template <Topic topic> static void on_data(dds_entity_t reader, void *) {
    dds_sample_info_t info;
    for (void *sample = nullptr; dds_take(reader, &sample, &info, 1, 1) == 1; sample = nullptr) {
      if (info.valid_data) {
        on_sample(topic, static_cast<Stamped *>(sample)->stamp);
      }
      dds_return_loan(reader, &sample, 1);
    }
  }
};

int main(int, char **argv) { return run<CycloneEnd>(argv); }
