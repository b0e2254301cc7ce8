// Fast DDS with its default settings, but for shared memory, which would pass the link by.
#include <fastdds/rtps/transport/UDPv4TransportDescriptor.h>

#include <cstring>
#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/DataReader.hpp>
#include <fastdds/dds/subscriber/DataReaderListener.hpp>
#include <fastdds/dds/subscriber/SampleInfo.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>

#include "link.hpp"

using namespace eprosima::fastdds::dds;
using namespace eprosima::fastrtps::rtps;

// The start of link.idl's type, as it lies in a payload. The bytes that follow are never looked at.
struct [[gnu::packed]] Stamped {
  uint8_t header[4] = {0, CDR_LE, 0, 0};
  int64_t stamp;
  uint32_t length;
};

class StampedType final : public TopicDataType {
 public:
  StampedType() {
    setName("Stamped");
    m_typeSize = sizeof(Stamped) + LENGTHS[COMMANDS];
    auto_fill_type_object(false);
    auto_fill_type_information(false);
  }

  bool serialize(void *data, SerializedPayload_t *payload) override {
    payload->length = getSerializedSizeProvider(data)();
    memset(payload->data, 0, payload->length);
    memcpy(payload->data, data, sizeof(Stamped));
    return true;
  }

  bool deserialize(SerializedPayload_t *payload, void *data) override { return memcpy(data, payload->data, sizeof(Stamped)); }

  std::function<uint32_t()> getSerializedSizeProvider(void *data) override {
    return [data] { return sizeof(Stamped) + static_cast<Stamped *>(data)->length; };
  }

  void *createData() override { return new Stamped; }
  void deleteData(void *data) override { delete static_cast<Stamped *>(data); }
  bool getKey(void *, InstanceHandle_t *, bool) override { return false; }
};

class FastDdsEnd final : DataReaderListener {
 public:
  FastDdsEnd(bool publishes, bool is_reliable) {
    DomainParticipantQos qos;
    qos.transport().use_builtin_transports = false;
    qos.transport().user_transports.push_back(std::make_shared<eprosima::fastdds::rtps::UDPv4TransportDescriptor>());
    DomainParticipant *participant = DomainParticipantFactory::get_instance()->create_participant(0, qos);
    TypeSupport(new StampedType).register_type(participant);
    for (::Topic topic : {FRAMES, COMMANDS}) {
      bool is_best_effort = topic == FRAMES && !is_reliable;
      auto *made = participant->create_topic(TOPIC_NAMES[topic], "Stamped", TOPIC_QOS_DEFAULT);
      if (publishes) {
        DataWriterQos offered = common(DATAWRITER_QOS_DEFAULT, is_best_effort);
        offered.history().kind = is_best_effort || topic == COMMANDS ? KEEP_LAST_HISTORY_QOS : KEEP_ALL_HISTORY_QOS;
        offered.history().depth = is_best_effort ? BEST_EFFORT_DEPTH : DEPTH;
        offered.resource_limits().max_instances = 1;
        offered.resource_limits().max_samples = offered.resource_limits().max_samples_per_instance = DEPTH;
        offered.resource_limits().allocated_samples = DEPTH;
        writers[topic] = participant->create_publisher(PUBLISHER_QOS_DEFAULT)->create_datawriter(made, offered);
      } else {
        DataReaderQos requested = common(DATAREADER_QOS_DEFAULT, is_best_effort);
        participant->create_subscriber(SUBSCRIBER_QOS_DEFAULT)->create_datareader(made, requested, this);
      }
    }
  }

  bool is_matched(::Topic topic) const {
    PublicationMatchedStatus status;
    return !!writers[topic]->get_publication_matched_status(status) && status.current_count > 0;
  }

  void write(::Topic topic, int64_t stamp_ns) {
    Stamped sample{.stamp = stamp_ns, .length = LENGTHS[topic]};
    writers[topic]->write(&sample);
  }

 private:
  DataWriter *writers[TOPICS];

  void on_data_available(DataReader *reader) override {
    Stamped sample;
    for (SampleInfo info; reader->take_next_sample(&sample, &info) == ReturnCode_t::RETCODE_OK;) {
      if (info.valid_data) {
        on_sample(sample.length == LENGTHS[FRAMES] ? FRAMES : COMMANDS, sample.stamp);
      }
    }
  }

  template <typename Qos> static Qos common(Qos qos, bool is_best_effort) {
    qos.reliability().kind = is_best_effort ? BEST_EFFORT_RELIABILITY_QOS : RELIABLE_RELIABILITY_QOS;
    qos.durability().kind = VOLATILE_DURABILITY_QOS;
    qos.history().kind = KEEP_ALL_HISTORY_QOS;
    qos.endpoint().history_memory_policy = PREALLOCATED_WITH_REALLOC_MEMORY_MODE;
    qos.data_sharing().off();
    return qos;
  }
};

int main(int, char **argv) { return run<FastDdsEnd>(argv); }
