// Stands in for a ROS 2 node on Fast DDS: its names, types, QoS and service dialect.
#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/DataReader.hpp>
#include <fastdds/dds/subscriber/DataReaderListener.hpp>
#include <fastdds/dds/subscriber/SampleInfo.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>
#include <fastdds/rtps/transport/UDPv4TransportDescriptor.h>

#include "ros_scene.h"
#include "ros_typesPubSubTypes.h"

using namespace eprosima::fastdds::dds;
using namespace example_interfaces::srv::dds_;
using namespace sensor_msgs::msg::dds_;
using namespace std_msgs::msg::dds_;
namespace rtps = eprosima::fastrtps::rtps;

enum Profile { DEFAULT, SENSOR_DATA, LATCHED };

static DomainParticipant *participant;
static Publisher *publisher;
static Subscriber *subscriber;
static std::vector<DataWriter *> writers;
static std::vector<DataReader *> readers;

template <typename Qos> static Qos qos_of(Qos qos, Profile profile) {
  qos.reliability().kind = profile == SENSOR_DATA ? BEST_EFFORT_RELIABILITY_QOS : RELIABLE_RELIABILITY_QOS;
  qos.durability().kind = profile == LATCHED ? TRANSIENT_LOCAL_DURABILITY_QOS : VOLATILE_DURABILITY_QOS;
  qos.history().depth = profile == LATCHED ? 1 : profile == SENSOR_DATA ? 5 : 10;
  qos.endpoint().history_memory_policy = rtps::PREALLOCATED_WITH_REALLOC_MEMORY_MODE;
  qos.data_sharing().off();
  return qos;
}

// ROS announces no type information.
template <typename Support> static Topic *topic(const char *name) {
  if (TopicDescription *known = participant->lookup_topicdescription(name)) {
    return static_cast<Topic *>(known);
  }
  TypeSupport type(new Support);
  type->auto_fill_type_information(false);
  type->auto_fill_type_object(false);
  type.register_type(participant);
  return participant->create_topic(name, type.get_type_name(), TOPIC_QOS_DEFAULT);
}

template <typename Support> static DataWriter *publish(const char *name, Profile profile) {
  DataWriter *writer = publisher->create_datawriter(topic<Support>(name), qos_of(DATAWRITER_QOS_DEFAULT, profile));
  require(writer, name);
  if (profile != LATCHED) {
    writers.push_back(writer);
  }
  return writer;
}

template <typename Support> struct Listener : DataReaderListener {
  using Handler = void (*)(typename Support::type &, SampleInfo &);
  Handler handle;

  explicit Listener(Handler handle) : handle(handle) {}

  void on_data_available(DataReader *reader) override {
    typename Support::type sample;
    for (SampleInfo info; reader->take_next_sample(&sample, &info) == ReturnCode_t::RETCODE_OK;) {
      if (info.valid_data) {
        handle(sample, info);
      }
    }
  }
};

template <typename Support>
static DataReader *subscribe(const char *name, Profile profile, typename Listener<Support>::Handler handle) {
  readers.push_back(subscriber->create_datareader(topic<Support>(name), qos_of(DATAREADER_QOS_DEFAULT, profile),
                                                  new Listener<Support>(handle)));
  require(readers.back(), name);
  return readers.back();
}

static void await_matches() {
  for (DataWriter *writer : writers) {
    for (PublicationMatchedStatus s; s.current_count == 0; pause_briefly()) {
      writer->get_publication_matched_status(s);
    }
  }
  for (DataReader *reader : readers) {
    for (SubscriptionMatchedStatus s; s.current_count == 0; pause_briefly()) {
      reader->get_subscription_matched_status(s);
    }
  }
}

static DataWriter *replies;
static DataWriter *requests[CLIENTS];
static DataReader *responses[CLIENTS];

static void on_chatter(String_ &text, SampleInfo &) { printf("gyre chatter %s\n", text.data().c_str()); }

static void on_description(String_ &text, SampleInfo &) { printf("gyre description %s\n", text.data().c_str()); }

static void begin_stamped_line(const char *topic, const Header_ &header) {
  begin_stamped_line(topic, header.stamp().sec(), header.stamp().nanosec(), header.frame_id().c_str());
}

static void on_joints(JointState_ &joints, SampleInfo &) {
  begin_stamped_line("joint_states", joints.header());
  for (const std::string &name : joints.name()) {
    printf(" %s", name.c_str());
  }
  for (const auto &numbers : {joints.position(), joints.velocity(), joints.effort()}) {
    print_numbers(numbers.data(), numbers.size());
  }
  end_line();
}

static void on_image(Image_ &image, SampleInfo &) {
  begin_stamped_line("image", image.header());
  printf(" %ux%u %s %u %u", image.width(), image.height(), image.encoding().c_str(), image.is_bigendian(), image.step());
  print_pixels(image.data().data(), image.data().size());
  end_line();
}

static void on_request(AddTwoInts_Request_ &request, SampleInfo &info) {
  const rtps::GUID_t &reply_reader = info.related_sample_identity.writer_guid();
  require(reply_reader.entityId.is_reader(), "the request does not name the reader of its reply");
  if (is_held(request.a())) {
    return;
  }
  rtps::WriteParams params;
  params.related_sample_identity().writer_guid(reply_reader).sequence_number(info.sample_identity.sequence_number());
  AddTwoInts_Response_ response;
  response.sum(request.a() + request.b());
  require(replies->write(&response, params), "reply");
}

static void call(int client) {
  AddTwoInts_Request_ request;
  request.a(ADDEND_A), request.b(next_addend(client));
  rtps::WriteParams params;
  params.related_sample_identity().writer_guid(responses[client]->guid());
  require(requests[client]->write(&request, params), "request");
}

template <int client> static void on_response(AddTwoInts_Response_ &response, SampleInfo &info) {
  const rtps::SampleIdentity &request = info.related_sample_identity;
  require(request.writer_guid() == responses[client]->guid() &&
              request.sequence_number() == rtps::SequenceNumber_t(0, replies_had[client] + 1),
          "the reply is to another request");
  if (count_reply(client, response.sum())) {
    call(client);
  }
}

template <int client> static void open_client() {
  requests[client] = publish<AddTwoInts_Request_PubSubType>("rq/gyre/add_two_intsRequest", DEFAULT);
  responses[client] =
      subscribe<AddTwoInts_Response_PubSubType>("rr/gyre/add_two_intsReply", DEFAULT, on_response<client>);
}

static Header_ header(const char *frame) {
  Header_ header;
  header.stamp().sec(STAMP_SEC);
  header.stamp().nanosec(STAMP_NANOSEC);
  header.frame_id(frame);
  return header;
}

static void publish_text(DataWriter *writer, const char *data) {
  String_ text;
  text.data(data);
  require(writer->write(&text), data);
}

static void publish_joints(DataWriter *writer) {
  JointState_ joints;
  joints.header(header("base_link"));
  joints.name().assign(JOINT_NAMES, JOINT_NAMES + JOINTS);
  joints.position().assign(POSITIONS, POSITIONS + JOINTS);
  joints.effort().assign(EFFORTS, EFFORTS + JOINTS);
  require(writer->write(&joints), "joints");
}

static void publish_image(DataWriter *writer) {
  Image_ image;
  image.header(header("camera"));
  image.width(WIDTH), image.height(HEIGHT), image.step(STEP), image.encoding("rgb8");
  image.data().resize(HEIGHT * STEP);
  fill(image.data().data(), 0, HEIGHT * STEP);
  require(writer->write(&image), "image");
}

static void open_participant() {
  DomainParticipantQos qos;
  qos.transport().use_builtin_transports = false;
  qos.transport().user_transports.push_back(std::make_shared<eprosima::fastdds::rtps::UDPv4TransportDescriptor>());
  participant = DomainParticipantFactory::get_instance()->create_participant(0, qos);
  require(participant, "participant");
  publisher = participant->create_publisher(PUBLISHER_QOS_DEFAULT);
  subscriber = participant->create_subscriber(SUBSCRIBER_QOS_DEFAULT);
}

int main() {
  setlinebuf(stdout);
  open_participant();

  DataWriter *description = publish<String_PubSubType>("rt/fastdds/description", LATCHED);
  publish_text(description, "outdated");
  publish_text(description, "latest");
  DataWriter *chatter = publish<String_PubSubType>("rt/fastdds/chatter", DEFAULT);
  DataWriter *joints = publish<JointState_PubSubType>("rt/fastdds/joint_states", SENSOR_DATA);
  DataWriter *images = publish<Image_PubSubType>("rt/fastdds/image", DEFAULT);
  open_client<0>(), open_client<1>(), open_client<2>();
  replies = publish<AddTwoInts_Response_PubSubType>("rr/fastdds/add_two_intsReply", DEFAULT);
  subscribe<String_PubSubType>("rt/gyre/chatter", DEFAULT, on_chatter);
  subscribe<JointState_PubSubType>("rt/gyre/joint_states", SENSOR_DATA, on_joints);
  subscribe<Image_PubSubType>("rt/gyre/image", DEFAULT, on_image);
  subscribe<AddTwoInts_Request_PubSubType>("rq/fastdds/add_two_intsRequest", DEFAULT, on_request);
  await_matches();
  printf("matched\n");

  await_line();
  subscribe<String_PubSubType>("rt/gyre/description", LATCHED, on_description);
  publish_text(chatter, GREETING);
  publish_joints(joints);
  publish_image(images);
  for (int client = 0; client < CLIENTS; client++) {
    call(client);
  }
  await_line();
  _Exit(0); // Its threads may still be calling the listeners.
}
