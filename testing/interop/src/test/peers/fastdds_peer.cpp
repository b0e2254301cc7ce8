// Writes seeded samples of each type with Fast DDS, and compares every member of those that Gyre writes.
#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/DataReader.hpp>
#include <fastdds/dds/subscriber/SampleInfo.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>
#include <fastdds/rtps/transport/UDPv4TransportDescriptor.h>

#include <functional>
#include <thread>

#include "plainPubSubTypes.h"
#include "seeded.h"
#include "widePubSubTypes.h"

using namespace eprosima::fastdds::dds;
using namespace interop;

// The members of a struct are compared one by one by the operator== that fastddsgen generates, so these only fill.
template <typename T> static std::enable_if_t<std::is_integral_v<T>> fill(T &value) { value = static_cast<T>(next()); }
static void fill(bool &value) { value = next_below(2); }
static void fill(char &value) { value = next_letter(); }
static void fill(float &value) { value = static_cast<float>(next_real()); }
static void fill(double &value) { value = next_real(); }
static void fill(Color &value) { value = static_cast<Color>(next_below(3)); }
static void fill(Faults &value) { value = static_cast<Faults>(next() & 0x201); }
static void fill(Ragged &value);
static void fill(Choice &value);
static void fill(Fallback &value);

static std::string text(uint32_t bound) {
  char letters[TEXT_SIZE];
  next_text(letters, bound);
  return letters;
}

static void fill(std::string &value) { value = text(UNBOUNDED); }
static void fill(eprosima::fastrtps::fixed_string<5> &value) { value = text(5); }

static void fill(std::wstring &value) {
  std::string letters = text(MAX_LETTERS);
  value = std::wstring(letters.begin(), letters.end()) + L"\u6f22";
}

template <typename T> static void fill(std::vector<T> &values, uint32_t bound = UNBOUNDED) {
  values.resize(next_length(bound));
  for (T &value : values) {
    fill(value);
  }
}

template <typename T, size_t N> static void fill(std::array<T, N> &values) {
  for (T &value : values) {
    fill(value);
  }
}

template <typename... T> static void fill_each(T &...members) { (fill(members), ...); }

template <typename K, typename V> static void fill(std::map<K, V> &values) {
  for (uint32_t i = next_length(UNBOUNDED); i > 0; i--) {
    K key;
    fill(key);
    fill(values[key]);
  }
}

template <typename T> static T filled() {
  T value;
  fill(value);
  return value;
}

static void fill(Ragged &s) { fill_each(s.before(), s.middle(), s.after()); }

static void fill(Choice &s) {
  switch (filled<Color>()) {
    case RED: s.text(filled<std::string>()); break;
    case GREEN: s.uneven(filled<Ragged>()); break;
    case BLUE: s.big(filled<int64_t>()); break;
  }
}

static void fill(Fallback &s) {
  int32_t label = FALLBACK_LABELS[next_below(4)];
  if (label == 1 || label == -2) {
    s.real(filled<float>());
  } else if (label == 3) {
    s.numbers(filled<std::vector<int32_t>>());
  } else {
    s.other(filled<uint8_t>());
  }
  s._d() = label;
}

static void fill(Primitives &s) {
  fill_each(s.flag(), s.f64(), s.letter(), s.i64(), s.raw(), s.i16(), s.i8(), s.u64(), s.u8(), s.u32(), s.u16(), s.i32(),
            s.f32());
}

static void fill(Collections &s) {
  fill_each(s.text(), s.code(), s.reals());
  fill(s.bytes(), 2);
  fill_each(s.shorts(), s.grid(), s.names(), s.colors(), s.pair(), s.raggeds(), s.twins(), s.table(),
            s.flags());
}

static void fill(Variants &s) { fill_each(s.tint(), s.alarms(), s.first(), s.second(), s.choices()); }
static void fill(Derived &s) { fill_each(s.station(), s.name(), s.reading()); }
static void fill(LongKey &s) { fill_each(s.kind(), s.note(), s.id(), s.parts()); }
static void fill(Wide &s) { fill_each(s.text(), s.between(), s.texts(), s.last()); }

static void fill(Mapped &s) {
  fill(s.gains());
  fill(s.named());
  fill(s.last());
}

template <typename T> static T seeded(uint32_t seed) {
  begin(seed, true);
  T sample;
  fill(sample);
  sample.seed(seed);
  return sample;
}

template <typename Qos> static Qos durable(Qos qos) {
  qos.reliability().kind = RELIABLE_RELIABILITY_QOS;
  qos.durability().kind = TRANSIENT_LOCAL_DURABILITY_QOS;
  qos.history().kind = KEEP_ALL_HISTORY_QOS;
  qos.resource_limits().max_instances = SAMPLES;
  qos.resource_limits().max_samples_per_instance = SAMPLES;
  qos.endpoint().history_memory_policy = eprosima::fastrtps::rtps::PREALLOCATED_WITH_REALLOC_MEMORY_MODE;
  qos.data_sharing().off();
  return qos;
}

// Writes the samples, and returns the step that waits for Gyre's and compares them.
template <typename Support> static std::function<void()> exchange(DomainParticipant *participant, std::string name) {
  using T = typename Support::type;
  TypeSupport type(new Support);
  type.register_type(participant);
  auto topic = [&](std::string writer) {
    return participant->create_topic(writer + "_" + name, type.get_type_name(), TOPIC_QOS_DEFAULT);
  };
  DataReader *reader = participant->create_subscriber(SUBSCRIBER_QOS_DEFAULT)
                           ->create_datareader(topic("gyre"), durable(DATAREADER_QOS_DEFAULT));
  DataWriter *writer = participant->create_publisher(PUBLISHER_QOS_DEFAULT)
                           ->create_datawriter(topic("peer"), durable(DATAWRITER_QOS_DEFAULT));
  require(reader && writer, "endpoints");
  for (uint32_t seed = 0; seed < SAMPLES; seed++) {
    T sample = seeded<T>(seed);
    require(writer->write(&sample), ("writing " + name).c_str());
  }
  return [reader, name] {
    for (uint32_t seen = 0; seen != (1u << SAMPLES) - 1;) {
      T sample;
      SampleInfo info;
      if (reader->take_next_sample(&sample, &info) != ReturnCode_t::RETCODE_OK) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
      } else if (info.valid_data) {
        require(sample == seeded<T>(sample.seed()), name.c_str());
        seen |= 1u << sample.seed();
      }
    }
    printf("compared %s\n", name.c_str());
  };
}

#define EXCHANGE(name) exchange<name##PubSubType>(participant, #name)

int main() {
  setlinebuf(stdout);
  DomainParticipantQos qos;
  qos.transport().use_builtin_transports = false;
  qos.transport().user_transports.push_back(std::make_shared<eprosima::fastdds::rtps::UDPv4TransportDescriptor>());
  DomainParticipant *participant = DomainParticipantFactory::get_instance()->create_participant(0, qos);
  require(participant, "participant");
  for (auto &compare : {EXCHANGE(Primitives), EXCHANGE(Collections), EXCHANGE(Variants), EXCHANGE(Derived),
                        EXCHANGE(LongKey), EXCHANGE(Wide), EXCHANGE(Mapped)}) {
    compare();
  }
  getchar(); // Gyre may still be reading.
}
