// Cyclone DDS, used as ddsperf uses it: listeners take on the receive thread, and a stream is written in batches.
#include <dds/dds.h>
#include <dds/ddsc/dds_loan_api.h>

#include <fstream>

#include "imu.hpp"
#include "types.h"

// How CycloneLink makes and reads a sample of any size.
struct KeyedSamples {
  using Sample = KeyedSeq;
  static constexpr const dds_topic_descriptor_t *DESCRIPTOR = &KeyedSeq_desc;
  static constexpr uint32_t FIXED_LENGTH = 12;

  std::vector<uint8_t> baggage;

  void prepare(const Workload &workload) { baggage.assign(workload.size - FIXED_LENGTH, 1); }

  KeyedSeq make(uint32_t number) {
    uint32_t length = baggage.size();
    return {number, 0, {length, length, baggage.data(), false}};
  }

  static uint32_t read(const KeyedSeq &sample) { return sample.seq; }
};

struct ImuSamples {
  using Sample = Imu;
  static constexpr const dds_topic_descriptor_t *DESCRIPTOR = &Imu_desc;
  static constexpr size_t DOUBLES_OFFSET = offsetof(Imu, orientation);
  static_assert(sizeof(Imu) - DOUBLES_OFFSET == sizeof IMU_DOUBLES);

  void prepare(const Workload &) {}

  Imu make(uint32_t number) {
    Imu imu;
    imu.header = {{static_cast<int32_t>(number), IMU_NANOSEC}, const_cast<char *>(IMU_FRAME_ID)};
    memcpy(reinterpret_cast<char *>(&imu) + DOUBLES_OFFSET, IMU_DOUBLES, sizeof IMU_DOUBLES);
    return imu;
  }

  static uint32_t read(const Imu &imu) {
    check_imu(imu.header.stamp.nanosec, imu.header.frame_id, reinterpret_cast<const char *>(&imu) + DOUBLES_OFFSET);
    return imu.header.stamp.sec;
  }
};

// The UDP datagrams that have been sent in this network namespace.
static int64_t datagrams_sent() {
  std::ifstream counters("/proc/net/snmp");
  long sent;
  for (std::string line; getline(counters, line);) {
    if (sscanf(line.c_str(), "Udp: %*d %*d %*d %ld", &sent) == 1) {
      return sent;
    }
  }
  require(false, "reading /proc/net/snmp");
  return 0;
}

template <typename Samples> class CycloneLink final : public Link {
 public:
  explicit CycloneLink(Driver &driver) : driver(driver) {
    require(participant > 0, "a participant");
    for (int i = 0; i < TAKE_LIMIT; i++) {
      taken_pointers[i] = &taken[i];
    }
    if (driver.is_measurer) {
      trip_writer = writer("ping", false);
      trip_reader = reader("pong", false);
      stream = reader("stream", true);
    } else {
      trip_writer = writer("pong", false);
      trip_reader = reader("ping", false);
      // A writer reads this setting when it is made.
      dds_write_set_batch(true);
      stream = writer("stream", true);
    }
  }

  ~CycloneLink() override { dds_delete(participant); }

  void prepare(const Workload &workload) override {
    samples.prepare(workload);
    datagrams_before = datagrams_sent();
    written = 0;
    current = workload.is_stream ? stream : trip_writer;
  }

  // It is asked after each turn too, so samples that went by UDP cannot pass for iceoryx's.
  bool is_connected() override {
    if (driver.has("iceoryx")) {
      require(dds_is_shared_memory_available(trip_writer) && dds_is_shared_memory_available(trip_reader), "iceoryx");
      // By UDP the two ends would send two datagrams or more for each trip.
      require(datagrams_sent() - datagrams_before < MAX_DISCOVERY_DATAGRAMS + written / 2, "no samples by UDP");
    }
    return has_reader(trip_writer) && has_writer(trip_reader) &&
           (driver.is_measurer ? has_writer(stream) : has_reader(stream));
  }

  bool send(uint32_t number) override {
    auto sample = samples.make(number);
    written.store(written.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    return dds_write(current, &sample) == DDS_RETCODE_OK;
  }

  void flush() override { dds_write_flush(current); }

 private:
  static constexpr int MAX_DISCOVERY_DATAGRAMS = 100;
  static constexpr int TAKE_LIMIT = 16;
  static constexpr int MAX_STREAM_SAMPLES = 10'000;

  Driver &driver;
  const dds_entity_t participant = dds_create_participant(0, nullptr, nullptr);
  dds_entity_t trip_writer, trip_reader, stream, current = 0;
  Samples samples;
  int64_t datagrams_before = 0;
  std::atomic<int64_t> written{0};
  // Their sequences and strings are kept from one take to the next.
  typename Samples::Sample taken[TAKE_LIMIT] = {};
  void *taken_pointers[TAKE_LIMIT];

  static void on_data(dds_entity_t reader, void *argument) {
    auto *self = static_cast<CycloneLink *>(argument);
    dds_sample_info_t infos[TAKE_LIMIT];
    for (int count = TAKE_LIMIT; count == TAKE_LIMIT;) {
      count = dds_take(reader, self->taken_pointers, infos, TAKE_LIMIT, TAKE_LIMIT);
      for (int i = 0; i < count; i++) {
        if (infos[i].valid_data) {
          self->driver.receive(Samples::read(self->taken[i]));
        }
      }
    }
  }

  dds_entity_t topic(const char *name, bool is_stream) {
    dds_qos_t *qos = dds_create_qos();
    dds_qset_reliability(qos, DDS_RELIABILITY_RELIABLE, DDS_MSECS(100));
    if (is_stream) {
      dds_qset_history(qos, DDS_HISTORY_KEEP_ALL, 0);
      dds_qset_resource_limits(qos, MAX_STREAM_SAMPLES, DDS_LENGTH_UNLIMITED, DDS_LENGTH_UNLIMITED);
    }
    dds_entity_t made = dds_create_topic(participant, Samples::DESCRIPTOR, name, qos, nullptr);
    dds_delete_qos(qos);
    return made;
  }

  dds_entity_t writer(const char *name, bool is_stream) {
    dds_entity_t made = dds_create_writer(participant, topic(name, is_stream), nullptr, nullptr);
    require(made > 0, "a writer");
    return made;
  }

  dds_entity_t reader(const char *name, bool is_stream) {
    dds_listener_t *listener = dds_create_listener(this);
    dds_lset_data_available(listener, on_data);
    dds_entity_t made = dds_create_reader(participant, topic(name, is_stream), nullptr, listener);
    dds_delete_listener(listener);
    require(made > 0, "a reader");
    return made;
  }

  static bool has_reader(dds_entity_t writer) { return dds_get_matched_subscriptions(writer, nullptr, 0) > 0; }
  static bool has_writer(dds_entity_t reader) { return dds_get_matched_publications(reader, nullptr, 0) > 0; }
};

template <typename Samples> void run(Driver &driver) {
  CycloneLink<Samples> link(driver);
  if (!driver.has("sleeping")) {
    driver.keep_cpu_awake();
  }
  driver.run(link);
}

int main(int argc, char **argv) {
  Driver driver(argc, argv);
  driver.has("imu") ? run<ImuSamples>(driver) : run<KeyedSamples>(driver);
}
