// A Fast DDS participant, on UDP only, that does what its standard input says.
#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/DataWriterListener.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/DataReader.hpp>
#include <fastdds/dds/subscriber/DataReaderListener.hpp>
#include <fastdds/dds/subscriber/SampleInfo.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>
#include <fastdds/rtps/transport/UDPv4TransportDescriptor.h>
#include <fastdds/rtps/transport/UDPv6TransportDescriptor.h>

#include <map>

#include "commands.h"
#include "keyedPubSubTypes.h"

using namespace eprosima::fastdds::dds;
using eprosima::fastrtps::Duration_t;
using eprosima::fastrtps::rtps::SerializedPayload_t;
using interop::Grouped;
using interop::Named;
using interop::Numbered;

static void check(ReturnCode_t result, const char *what) { require(result == ReturnCode_t::RETCODE_OK, what); }

template <typename T> static std::string key_of(const T &sample) { return std::to_string(sample.id()); }
static std::string key_of(const Named &sample) { return sample.name(); }
static void set_key(Numbered &sample, const char *key) { sample.id(atoi(key)); }
static void set_key(Named &sample, const char *key) { sample.name(key); }
static void set_key(Grouped &sample, const char *key) { sample.group(1), sample.id(atoll(key)); }

// Calls the action with an empty sample of the named type.
template <typename Action> static void with_sample(const std::string &type, Action action) {
  is_like(type.c_str(), "Named")     ? action(Named())
  : is_like(type.c_str(), "Grouped") ? action(Grouped())
                                     : action(Numbered());
}

// Fast DDS 2.9 ignores extensibility and ids, so its class for a type in keyed.idl is that of the type that it is like.
// It also writes a mutable type as if it were final. To read one, this takes the members out of their parameters.
template <typename Like> struct Alike : Like {
  explicit Alike(const char *name) { this->setName(name); }

  bool deserialize(SerializedPayload_t *payload, void *sample) override {
    if (payload->data[1] != PL_CDR_LE) {
      return Like::deserialize(payload, sample);
    }
    SerializedPayload_t plain(payload->length);
    plain.data[1] = CDR_LE;
    plain.length = 4;
    for (const uint8_t *at = payload->data + 4; (load<uint16_t>(at) & PID_MASK) != PID_LIST_END;) {
      bool extended = (load<uint16_t>(at) & PID_MASK) == PID_EXTENDED;
      uint32_t length = ((extended ? load<uint32_t>(at + 8) : load<uint16_t>(at + 2)) + 3) & ~3u;
      at += extended ? 12 : 4;
      memcpy(plain.data + plain.length, at, length);
      plain.length += length;
      at += length;
    }
    return Like::deserialize(&plain, sample);
  }

private:
  enum { PID_MASK = 0x3fff, PID_EXTENDED = 0x3f01, PID_LIST_END = 0x3f02 };

  template <typename T> static T load(const uint8_t *at) {
    T value;
    memcpy(&value, at, sizeof value);
    return value;
  }
};

static Duration_t duration(int64_t ns) {
  return ns == INT64_MAX ? eprosima::fastrtps::c_TimeInfinite : Duration_t(ns / 1000000000, ns % 1000000000);
}

template <typename Qos> static Qos common_qos(Qos qos, const command &c) {
  qos.reliability().kind = is(c.reliability, "RELIABLE") ? RELIABLE_RELIABILITY_QOS : BEST_EFFORT_RELIABILITY_QOS;
  qos.reliability().max_blocking_time = Duration_t(MAX_BLOCKING_SECONDS, 0);
  qos.durability().kind = is(c.durability, "VOLATILE") ? VOLATILE_DURABILITY_QOS : TRANSIENT_LOCAL_DURABILITY_QOS;
  qos.history().kind = c.depth == 0 ? KEEP_ALL_HISTORY_QOS : KEEP_LAST_HISTORY_QOS;
  qos.history().depth = std::max(1, c.depth);
  qos.deadline().period = duration(c.deadline_ns);
  qos.liveliness().kind = is(c.liveliness, "AUTOMATIC")         ? AUTOMATIC_LIVELINESS_QOS
                          : is(c.liveliness, "MANUAL_BY_TOPIC") ? MANUAL_BY_TOPIC_LIVELINESS_QOS
                                                                : MANUAL_BY_PARTICIPANT_LIVELINESS_QOS;
  qos.liveliness().lease_duration = duration(c.lease_ns);
  if (c.lease_ns != INT64_MAX) {
    qos.liveliness().announcement_period = duration(c.lease_ns / 8);
  }
  qos.ownership().kind = is(c.ownership, "SHARED") ? SHARED_OWNERSHIP_QOS : EXCLUSIVE_OWNERSHIP_QOS;
  qos.endpoint().history_memory_policy = eprosima::fastrtps::rtps::PREALLOCATED_WITH_REALLOC_MEMORY_MODE;
  qos.data_sharing().off();
  if (const char *user_data = getenv("PEER_USER_DATA")) {
    qos.user_data().data_vec({user_data, user_data + strlen(user_data)});
  }
  return qos;
}

static DataWriterQos writer_qos(const command &c) {
  DataWriterQos qos = common_qos(DATAWRITER_QOS_DEFAULT, c);
  qos.ownership_strength().value = c.strength;
  qos.writer_data_lifecycle().autodispose_unregistered_instances = c.autodispose;
  // With the default of 3 s, each round of repairs would take that long.
  qos.reliable_writer_qos().times.heartbeatPeriod = duration(100000000);
  return qos;
}

struct Writer : DataWriterListener {
  int id;
  std::string type;
  DataWriter *entity;

  void on_publication_matched(DataWriter *, const PublicationMatchedStatus &s) override {
    printf("%d matched %d\n", id, s.current_count);
  }
  void on_offered_incompatible_qos(DataWriter *, const OfferedIncompatibleQosStatus &s) override {
    print_incompatible(id, s.last_policy_id);
  }
  void on_offered_deadline_missed(DataWriter *, const OfferedDeadlineMissedStatus &) override {
    printf("%d deadline-missed\n", id);
  }
  void on_liveliness_lost(DataWriter *, const LivelinessLostStatus &) override { printf("%d liveliness-lost\n", id); }

  template <typename T> void publish(T sample, const command &c) {
    set_key(sample, c.key);
    sample.value(c.value);
    sample.filler().resize(c.size);
    fill(sample.filler().data(), c.value, c.size);
    check(is(c.verb, "write")     ? entity->write(&sample, HANDLE_NIL)
          : is(c.verb, "dispose") ? entity->dispose(&sample, HANDLE_NIL)
                                  : entity->unregister_instance(&sample, HANDLE_NIL),
          c.verb);
  }
};

struct Reader : DataReaderListener {
  int id;
  std::string type;
  std::map<InstanceHandle_t, std::string> keys; // Fast DDS 2.9 does not implement get_key_value.

  void on_subscription_matched(DataReader *, const SubscriptionMatchedStatus &s) override {
    printf("%d matched %d\n", id, s.current_count);
  }
  void on_requested_incompatible_qos(DataReader *, const RequestedIncompatibleQosStatus &s) override {
    print_incompatible(id, s.last_policy_id);
  }
  void on_requested_deadline_missed(DataReader *, const RequestedDeadlineMissedStatus &) override {
    printf("%d deadline-missed\n", id);
  }
  void on_liveliness_changed(DataReader *, const LivelinessChangedStatus &s) override {
    printf("%d liveliness %d %d\n", id, s.alive_count, s.not_alive_count);
  }
  void on_data_available(DataReader *reader) override {
    with_sample(type, [&](auto sample) { take(sample, reader); });
  }

  template <typename T> void take(T sample, DataReader *reader) {
    SampleInfo info;
    while (reader->take_next_sample(&sample, &info) == ReturnCode_t::RETCODE_OK) {
      std::string &key = keys.try_emplace(info.instance_handle, "?").first->second;
      if (info.valid_data) {
        key = key_of(sample);
        print_sample(id, key.c_str(), sample.value(), sample.filler().data(), sample.filler().size());
      } else if (info.instance_state != ALIVE_INSTANCE_STATE) {
        bool disposed = info.instance_state == NOT_ALIVE_DISPOSED_INSTANCE_STATE;
        printf("%d %s %s\n", id, disposed ? "disposed" : "no-writers", key.c_str());
      }
    }
  }
};

static DomainParticipant *open_participant() {
  DomainParticipantQos qos;
  qos.transport().use_builtin_transports = false;
  if (getenv("PEER_IPV6")) {
    qos.transport().user_transports.push_back(std::make_shared<eprosima::fastdds::rtps::UDPv6TransportDescriptor>());
  } else {
    qos.transport().user_transports.push_back(std::make_shared<eprosima::fastdds::rtps::UDPv4TransportDescriptor>());
  }
  DomainParticipant *participant = DomainParticipantFactory::get_instance()->create_participant(0, qos);
  require(participant, "participant");
  TypeSupport(new interop::NumberedPubSubType).register_type(participant);
  TypeSupport(new interop::NamedPubSubType).register_type(participant);
  TypeSupport(new interop::GroupedPubSubType).register_type(participant);
  TypeSupport(new Alike<interop::NumberedPubSubType>("interop::AppendableNumbered")).register_type(participant);
  TypeSupport(new Alike<interop::NamedPubSubType>("interop::AppendableNamed")).register_type(participant);
  TypeSupport(new Alike<interop::NumberedPubSubType>("interop::MutableNumbered")).register_type(participant);
  TypeSupport(new Alike<interop::NamedPubSubType>("interop::MutableNamed")).register_type(participant);
  TypeSupport(new Alike<interop::GroupedPubSubType>("interop::ReorderedGrouped")).register_type(participant);
  return participant;
}

static Topic *topic(DomainParticipant *participant, const command &c) {
  static std::map<std::string, Topic *> topics;
  Topic *&topic = topics[c.topic];
  if (!topic) {
    topic = participant->create_topic(c.topic, std::string("interop::") + c.type, TOPIC_QOS_DEFAULT);
  }
  return topic;
}

int main() {
  Writer writers[MAX_ENDPOINTS];
  Reader readers[MAX_ENDPOINTS];
  setlinebuf(stdout);
  DomainParticipant *participant = open_participant();
  Publisher *publisher = participant->create_publisher(PUBLISHER_QOS_DEFAULT);
  Subscriber *subscriber = participant->create_subscriber(SUBSCRIBER_QOS_DEFAULT);
  for (command c; next_command(&c);) {
    Writer &writer = writers[c.endpoint];
    Reader &reader = readers[c.endpoint];
    if (is(c.verb, "writer")) {
      writer.id = c.endpoint;
      writer.type = c.type;
      writer.entity = publisher->create_datawriter(topic(participant, c), writer_qos(c), &writer);
      require(writer.entity, c.verb);
    } else if (is(c.verb, "reader")) {
      reader.id = c.endpoint;
      reader.type = c.type;
      DataReaderQos qos = common_qos(DATAREADER_QOS_DEFAULT, c);
      require(subscriber->create_datareader(topic(participant, c), qos, &reader), c.verb);
    } else if (is(c.verb, "write") || is(c.verb, "dispose") || is(c.verb, "unregister")) {
      with_sample(writer.type, [&](auto sample) { writer.publish(sample, c); });
    } else if (is(c.verb, "assert")) {
      check(writer.entity->assert_liveliness(), c.verb);
    } else if (is(c.verb, "assert-participant")) {
      check(participant->assert_liveliness(), c.verb);
    } else if (is(c.verb, "delete")) {
      check(publisher->delete_datawriter(writer.entity), c.verb);
    } else {
      require(false, c.verb);
    }
  }
  _Exit(0); // Its threads may still be calling the listeners.
}
