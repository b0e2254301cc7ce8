// Fast DDS over UDP, its shared-memory transport, or data sharing. Samples are lent at both ends, and listeners take
// them on the thread that received them.
#include <fastdds/dds/core/LoanableSequence.hpp>
#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/DataReader.hpp>
#include <fastdds/dds/subscriber/DataReaderListener.hpp>
#include <fastdds/dds/subscriber/SampleInfo.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>
#include <fastdds/rtps/transport/UDPv4TransportDescriptor.h>
#include <fastdds/rtps/transport/shared_mem/SharedMemTransportDescriptor.h>

#include <numeric>

#include "driver.hpp"

using namespace eprosima::fastdds::dds;
using eprosima::fastrtps::Duration_t;
using eprosima::fastrtps::rtps::SerializedPayload_t;

// A struct of one array of words, the first of which is the number. Loans need such a plain type, and data sharing
// needs one without a key, so each size is a type of its own.
class Words final : public TopicDataType {
 public:
  explicit Words(uint32_t size) : size(size) {
    setName(("Words" + std::to_string(size)).c_str());
    m_typeSize = HEADER_LENGTH + size;
    auto_fill_type_object(false);
    auto_fill_type_information(false);
  }

  bool serialize(void *data, SerializedPayload_t *payload) override {
    const uint8_t header[HEADER_LENGTH] = {0, CDR_LE, 0, 0};
    memcpy(payload->data, header, HEADER_LENGTH);
    memcpy(payload->data + HEADER_LENGTH, data, size);
    payload->length = m_typeSize;
    return true;
  }

  bool deserialize(SerializedPayload_t *payload, void *data) override {
    memcpy(data, payload->data + HEADER_LENGTH, size);
    return true;
  }

  std::function<uint32_t()> getSerializedSizeProvider(void *) override {
    return [this] { return m_typeSize; };
  }

  void *createData() override { return malloc(size); }
  void deleteData(void *data) override { free(data); }
  bool getKey(void *, eprosima::fastrtps::rtps::InstanceHandle_t *, bool) override { return false; }
  bool is_bounded() const override { return true; }
  bool is_plain() const override { return true; }

 private:
  static constexpr uint32_t HEADER_LENGTH = 4;
  const uint32_t size;
};

class FastDdsLink final : public Link, DataReaderListener {
 public:
  explicit FastDdsLink(Driver &driver) : driver(driver) {
    DomainParticipantQos qos;
    qos.transport().use_builtin_transports = false;
    if (driver.variant == "udp") {
      auto udp = std::make_shared<eprosima::fastdds::rtps::UDPv4TransportDescriptor>();
      udp->sendBufferSize = udp->receiveBufferSize = WINDOW_BYTES;
      qos.transport().user_transports.push_back(udp);
    } else {
      auto shared = std::make_shared<eprosima::fastdds::rtps::SharedMemTransportDescriptor>();
      shared->segment_size(8 * WINDOW_BYTES);
      shared->port_queue_capacity(4 * MAX_STREAM_SAMPLES);
      qos.transport().user_transports.push_back(shared);
    }
    // Its files in /dev/shm are named for the domain, and no network namespace keeps those apart.
    participant = DomainParticipantFactory::get_instance()->create_participant(DOMAIN, qos);
    require(participant, "a participant");
    publisher = participant->create_publisher(PUBLISHER_QOS_DEFAULT);
    subscriber = participant->create_subscriber(SUBSCRIBER_QOS_DEFAULT);
  }

  ~FastDdsLink() override {
    participant->delete_contained_entities();
    DomainParticipantFactory::get_instance()->delete_participant(participant);
  }

  void prepare(const Workload &next) override {
    workload = next;
    std::string suffix = (workload.is_stream ? "_stream_" : "_trip_") + std::to_string(workload.size);
    current = &endpoints[suffix];
    if (current->writer || current->reader) {
      return;
    }
    TypeSupport type(new Words(workload.size));
    if (participant->find_type(type.get_type_name()).empty()) {
      type.register_type(participant);
    }
    auto topic = [&](bool from_measurer) {
      std::string name = (from_measurer ? "measurer" : "partner") + suffix;
      return participant->create_topic(name, type.get_type_name(), TOPIC_QOS_DEFAULT);
    };
    if (!workload.is_stream || !driver.is_measurer) {
      DataWriterQos qos = reliable(DATAWRITER_QOS_DEFAULT);
      // The defaults of 3 s and 5 ms would leave a lost fragment, or a full history, waiting.
      qos.reliable_writer_qos().times.heartbeatPeriod = Duration_t(0, 10'000'000);
      qos.reliable_writer_qos().times.nackResponseDelay = Duration_t(0, 0);
      // A full history sends a heartbeat with every sample, and a history of one is always full.
      qos.reliable_writer_qos().disable_heartbeat_piggyback = !workload.is_stream;
      current->writer = publisher->create_datawriter(topic(driver.is_measurer), qos);
      require(current->writer, "a writer");
    }
    if (!workload.is_stream || driver.is_measurer) {
      DataReaderQos qos = reliable(DATAREADER_QOS_DEFAULT);
      qos.reliable_reader_qos().times.heartbeatResponseDelay = Duration_t(0, 0);
      current->reader = subscriber->create_datareader(topic(!driver.is_measurer), qos, this);
      require(current->reader, "a reader");
    }
  }

  bool is_connected() override {
    PublicationMatchedStatus readers;
    SubscriptionMatchedStatus writers;
    return (!current->writer || (!!current->writer->get_publication_matched_status(readers) && readers.current_count)) &&
           (!current->reader || (!!current->reader->get_subscription_matched_status(writers) && writers.current_count));
  }

  bool send(uint32_t number) override {
    void *sample;
    if (current->writer->loan_sample(sample) != ReturnCode_t::RETCODE_OK) {
      return false;
    }
    if (workload.touches) {
      memset(sample, number, workload.size);
    }
    memcpy(sample, &number, sizeof number);
    if (current->writer->write(sample)) {
      return true;
    }
    current->writer->discard_loan(sample);
    return false;
  }

 private:
  struct Endpoints {
    DataWriter *writer = nullptr;
    DataReader *reader = nullptr;
  };

  static constexpr DomainId_t DOMAIN = 77;
  static constexpr uint32_t WINDOW_BYTES = 4 << 20;
  static constexpr uint32_t MAX_STREAM_SAMPLES = 1024;

  Driver &driver;
  DomainParticipant *participant;
  Publisher *publisher;
  Subscriber *subscriber;
  Workload workload{};
  std::map<std::string, Endpoints> endpoints;
  Endpoints *current = nullptr;
  volatile uint32_t checksum = 0;

  void on_data_available(DataReader *reader) override {
    LoanableSequence<uint32_t> samples;
    SampleInfoSeq infos;
    while (reader->get_unread_count() > 0 && reader->take(samples, infos) == ReturnCode_t::RETCODE_OK) {
      for (int i = 0; i < infos.length(); i++) {
        if (infos[i].valid_data) {
          const uint32_t *words = &samples[i];
          if (workload.touches) {
            checksum = std::accumulate(words, words + workload.size / sizeof *words, 0u);
          }
          driver.receive(*words);
        }
      }
      reader->return_loan(samples, infos);
    }
  }

  // A stream's history holds no more than the socket does, since what overflows has to be repaired.
  template <typename Qos> Qos reliable(Qos qos) {
    int32_t samples = workload.is_stream ? std::clamp(WINDOW_BYTES / workload.size, 2u, MAX_STREAM_SAMPLES) : 1;
    qos.reliability().kind = RELIABLE_RELIABILITY_QOS;
    qos.durability().kind = VOLATILE_DURABILITY_QOS;
    qos.history().kind = workload.is_stream ? KEEP_ALL_HISTORY_QOS : KEEP_LAST_HISTORY_QOS;
    qos.resource_limits().max_instances = 1;
    qos.resource_limits().max_samples = qos.resource_limits().max_samples_per_instance = samples;
    qos.resource_limits().allocated_samples = samples;
    qos.resource_limits().extra_samples = 2;
    qos.endpoint().history_memory_policy = eprosima::fastrtps::rtps::PREALLOCATED_MEMORY_MODE;
    if (driver.variant == "data-sharing") {
      qos.data_sharing().on("");
    } else {
      qos.data_sharing().off();
    }
    return qos;
  }
};

int main(int argc, char **argv) {
  Driver driver(argc, argv);
  FastDdsLink link(driver);
  driver.keep_cpu_awake();
  driver.run(link);
}
