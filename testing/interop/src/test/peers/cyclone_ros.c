// Stands in for a ROS 2 Jazzy node on Cyclone DDS: its names, types, QoS and service dialect.
#include <dds/dds.h>

#include "ros_scene.h"
#include "ros_types.h"

typedef std_msgs_msg_dds__String_ String;
typedef sensor_msgs_msg_dds__JointState_ JointState;
typedef sensor_msgs_msg_dds__Image_ Image;
typedef example_interfaces_srv_dds__AddTwoInts_Request_ Request;
typedef example_interfaces_srv_dds__AddTwoInts_Response_ Response;
typedef void handler(const void *sample, dds_entity_t reader);

enum profile { DEFAULT, SENSOR_DATA, LATCHED, CLIENT, SERVER };

// Not the number of the writer's first sample, which a server must not take it for.
enum { FIRST_REQUEST_NUMBER = 7 };

static dds_entity_t participant, replies;
static struct {
  dds_entity_t requests, responses;
  dds_instance_handle_t id;
} clients[CLIENTS];
static int client_count;
static dds_entity_t endpoints[MAX_ENDPOINTS];
static int endpoint_count;

static dds_return_t checked(dds_return_t result) {
  require(result >= 0, dds_strretcode(result));
  return result;
}

static void on_chatter(const void *sample, dds_entity_t reader) {
  printf("gyre chatter %s\n", ((const String *) sample)->data);
}

static void on_description(const void *sample, dds_entity_t reader) {
  printf("gyre description %s\n", ((const String *) sample)->data);
}

static void on_joints(const void *sample, dds_entity_t reader) {
  const JointState *joints = sample;
  begin_stamped_line("joint_states", joints->header.stamp.sec, joints->header.stamp.nanosec, joints->header.frame_id);
  for (uint32_t i = 0; i < joints->name._length; i++) {
    printf(" %s", joints->name._buffer[i]);
  }
  print_numbers(joints->position._buffer, joints->position._length);
  print_numbers(joints->velocity._buffer, joints->velocity._length);
  print_numbers(joints->effort._buffer, joints->effort._length);
  end_line();
}

static void on_image(const void *sample, dds_entity_t reader) {
  const Image *image = sample;
  begin_stamped_line("image", image->header.stamp.sec, image->header.stamp.nanosec, image->header.frame_id);
  printf(" %ux%u %s %u %u", image->width, image->height, image->encoding, image->is_bigendian, image->step);
  print_pixels(image->data._buffer, image->data._length);
  end_line();
}

static void on_request(const void *sample, dds_entity_t reader) {
  const Request *request = sample;
  if (!is_held(request->a)) {
    checked(dds_write(replies, &(Response){request->client, request->number, request->a + request->b}));
  }
}

static void call(int client) {
  Request request = {clients[client].id, FIRST_REQUEST_NUMBER + replies_had[client], ADDEND_A, next_addend(client)};
  checked(dds_write(clients[client].requests, &request));
}

// As in ROS, a client hears the replies to the others in its process too, and passes over them.
static void on_response(const void *sample, dds_entity_t reader) {
  const Response *response = sample;
  for (int client = 0; client < CLIENTS; client++) {
    if (clients[client].responses == reader && clients[client].id == response->client) {
      require(response->number == FIRST_REQUEST_NUMBER + replies_had[client], "the reply is to another request");
      if (count_reply(client, response->sum)) {
        call(client);
      }
    }
  }
}

static void on_data(dds_entity_t reader, void *handle) {
  dds_sample_info_t info;
  for (void *sample = NULL; dds_take(reader, &sample, &info, 1, 1) > 0; sample = NULL) {
    if (info.valid_data) {
      ((handler *) handle)(sample, reader);
    }
    dds_return_loan(reader, &sample, 1);
  }
}

static dds_qos_t *new_qos(enum profile profile) {
  dds_qos_t *qos = dds_create_qos();
  dds_qset_reliability(qos, profile == SENSOR_DATA ? DDS_RELIABILITY_BEST_EFFORT : DDS_RELIABILITY_RELIABLE, DDS_INFINITY);
  dds_qset_history(qos, DDS_HISTORY_KEEP_LAST, profile == LATCHED ? 1 : profile == SENSOR_DATA ? 5 : 10);
  dds_qset_durability(qos, profile == LATCHED ? DDS_DURABILITY_TRANSIENT_LOCAL : DDS_DURABILITY_VOLATILE);
  dds_qset_writer_data_lifecycle(qos, false);
  if (profile == CLIENT || profile == SERVER) {
    word id;
    snprintf(id, sizeof id, "%s= 1.10.0.0.0.0.0.0.0.0.0.0.0.0.0.%x;", profile == CLIENT ? "clientid" : "serviceid",
             client_count);
    dds_qset_userdata(qos, id, strlen(id));
  }
  return qos;
}

// A reader if it has a handler, and otherwise a writer.
static dds_entity_t create(const char *name, const dds_topic_descriptor_t *type, enum profile profile, handler *handle) {
  dds_entity_t topic = checked(dds_create_topic(participant, type, name, NULL, NULL));
  dds_qos_t *qos = new_qos(profile);
  dds_listener_t *listener = dds_create_listener(handle);
  dds_lset_data_available(listener, on_data);
  dds_entity_t endpoint = checked(handle ? dds_create_reader(participant, topic, qos, listener)
                                         : dds_create_writer(participant, topic, qos, NULL));
  dds_delete_listener(listener);
  dds_delete_qos(qos);
  return profile == LATCHED ? endpoint : (endpoints[endpoint_count++] = endpoint);
}

static void await_matches(void) {
  for (int i = 0; i < endpoint_count; i++) {
    // One of the two calls suits the endpoint, and the other fails.
    while (dds_get_matched_publications(endpoints[i], NULL, 0) <= 0 &&
           dds_get_matched_subscriptions(endpoints[i], NULL, 0) <= 0) {
      pause_briefly();
    }
  }
}

static void publish_joints(dds_entity_t writer) {
  JointState joints = {.header = {{STAMP_SEC, STAMP_NANOSEC}, "base_link"},
                       .name = {._length = JOINTS, ._buffer = (char **) JOINT_NAMES},
                       .position = {._length = JOINTS, ._buffer = (double *) POSITIONS},
                       .effort = {._length = JOINTS, ._buffer = (double *) EFFORTS}};
  checked(dds_write(writer, &joints));
}

static void publish_image(dds_entity_t writer) {
  static uint8_t pixels[HEIGHT * STEP];
  fill(pixels, 0, sizeof pixels);
  Image image = {{{STAMP_SEC, STAMP_NANOSEC}, "camera"}, HEIGHT, WIDTH, "rgb8", 0, STEP,
                 {._length = sizeof pixels, ._buffer = pixels}};
  checked(dds_write(writer, &image));
}

int main(void) {
  const dds_topic_descriptor_t *string = &std_msgs_msg_dds__String__desc;
  const dds_topic_descriptor_t *joint_state = &sensor_msgs_msg_dds__JointState__desc;
  const dds_topic_descriptor_t *image = &sensor_msgs_msg_dds__Image__desc;
  const dds_topic_descriptor_t *request = &example_interfaces_srv_dds__AddTwoInts_Request__desc;
  const dds_topic_descriptor_t *response = &example_interfaces_srv_dds__AddTwoInts_Response__desc;
  setlinebuf(stdout);
  participant = checked(dds_create_participant(0, NULL, NULL));

  dds_entity_t description = create("rt/cyclone/description", string, LATCHED, NULL);
  checked(dds_write(description, &(String){"outdated"}));
  checked(dds_write(description, &(String){"latest"}));
  dds_entity_t chatter = create("rt/cyclone/chatter", string, DEFAULT, NULL);
  dds_entity_t joints = create("rt/cyclone/joint_states", joint_state, SENSOR_DATA, NULL);
  dds_entity_t images = create("rt/cyclone/image", image, DEFAULT, NULL);
  for (; client_count < CLIENTS; client_count++) {
    clients[client_count].requests = create("rq/gyre/add_two_intsRequest", request, CLIENT, NULL);
    clients[client_count].responses = create("rr/gyre/add_two_intsReply", response, CLIENT, on_response);
    checked(dds_get_instance_handle(clients[client_count].requests, &clients[client_count].id));
  }
  replies = create("rr/cyclone/add_two_intsReply", response, SERVER, NULL);
  create("rt/gyre/chatter", string, DEFAULT, on_chatter);
  create("rt/gyre/joint_states", joint_state, SENSOR_DATA, on_joints);
  create("rt/gyre/image", image, DEFAULT, on_image);
  create("rq/cyclone/add_two_intsRequest", request, SERVER, on_request);
  await_matches();
  printf("matched\n");

  await_line();
  create("rt/gyre/description", string, LATCHED, on_description);
  checked(dds_write(chatter, &(String){(char *) GREETING}));
  publish_joints(joints);
  publish_image(images);
  for (int client = 0; client < CLIENTS; client++) {
    call(client);
  }
  await_line();
}
