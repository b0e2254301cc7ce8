// A Cyclone DDS participant that does what its standard input says.
#include <dds/dds.h>

#include "commands.h"
#include "keyed.h"

struct endpoint {
  int id;
  word type;
  dds_entity_t entity;
};

static dds_return_t checked(dds_return_t result) {
  require(result >= 0, dds_strretcode(result));
  return result;
}

static int id(void *endpoint) { return ((struct endpoint *) endpoint)->id; }

static void print_taken(const struct endpoint *reader, const void *sample, const dds_sample_info_t *info) {
  word key;
  uint32_t value;
  dds_sequence_octet filler;
  if (is_like(reader->type, "Named")) {
    const interop_Named *named = sample;
    snprintf(key, sizeof key, "%s", named->name);
    value = named->value, filler = named->filler;
  } else if (is_like(reader->type, "Grouped")) {
    const interop_Grouped *grouped = sample;
    snprintf(key, sizeof key, "%" PRId64, grouped->id);
    value = grouped->value, filler = grouped->filler;
  } else {
    const interop_Numbered *numbered = sample;
    snprintf(key, sizeof key, "%" PRId32, numbered->id);
    value = numbered->value, filler = numbered->filler;
  }
  if (info->valid_data) {
    print_sample(reader->id, key, value, filler._buffer, filler._length);
  } else if (info->instance_state != DDS_IST_ALIVE) {
    printf("%d %s %s\n", reader->id, info->instance_state == DDS_IST_NOT_ALIVE_DISPOSED ? "disposed" : "no-writers", key);
  }
}

static void on_data(dds_entity_t reader, void *endpoint) {
  dds_sample_info_t info;
  for (void *sample = NULL; dds_take(reader, &sample, &info, 1, 1) > 0; sample = NULL) {
    print_taken(endpoint, sample, &info);
    dds_return_loan(reader, &sample, 1);
  }
}

#define HANDLE(status, action)                                                                                         \
  static void on_##status(dds_entity_t entity, const dds_##status##_status_t s, void *e) { action; }

HANDLE(publication_matched, printf("%d matched %u\n", id(e), s.current_count))
HANDLE(subscription_matched, printf("%d matched %u\n", id(e), s.current_count))
HANDLE(offered_incompatible_qos, print_incompatible(id(e), s.last_policy_id))
HANDLE(requested_incompatible_qos, print_incompatible(id(e), s.last_policy_id))
HANDLE(offered_deadline_missed, printf("%d deadline-missed\n", id(e)))
HANDLE(requested_deadline_missed, printf("%d deadline-missed\n", id(e)))
HANDLE(liveliness_lost, printf("%d liveliness-lost\n", id(e)))
HANDLE(liveliness_changed, printf("%d liveliness %u %u\n", id(e), s.alive_count, s.not_alive_count))

static dds_listener_t *new_listener(struct endpoint *endpoint) {
  dds_listener_t *listener = dds_create_listener(endpoint);
  dds_lset_data_available(listener, on_data);
  dds_lset_publication_matched(listener, on_publication_matched);
  dds_lset_subscription_matched(listener, on_subscription_matched);
  dds_lset_offered_incompatible_qos(listener, on_offered_incompatible_qos);
  dds_lset_requested_incompatible_qos(listener, on_requested_incompatible_qos);
  dds_lset_offered_deadline_missed(listener, on_offered_deadline_missed);
  dds_lset_requested_deadline_missed(listener, on_requested_deadline_missed);
  dds_lset_liveliness_lost(listener, on_liveliness_lost);
  dds_lset_liveliness_changed(listener, on_liveliness_changed);
  return listener;
}

static dds_qos_t *new_qos(const struct command *c) {
  dds_qos_t *qos = dds_create_qos();
  dds_history_kind_t history = c->depth == 0 ? DDS_HISTORY_KEEP_ALL : DDS_HISTORY_KEEP_LAST;
  dds_qset_reliability(qos, is(c->reliability, "RELIABLE") ? DDS_RELIABILITY_RELIABLE : DDS_RELIABILITY_BEST_EFFORT,
                       DDS_SECS(MAX_BLOCKING_SECONDS));
  dds_qset_durability(qos, is(c->durability, "VOLATILE") ? DDS_DURABILITY_VOLATILE : DDS_DURABILITY_TRANSIENT_LOCAL);
  dds_qset_history(qos, history, c->depth);
  // This, and not the history, is what Cyclone keeps for late readers.
  dds_qset_durability_service(qos, 0, history, c->depth, -1, -1, -1);
  dds_qset_deadline(qos, c->deadline_ns);
  dds_qset_liveliness(qos,
                      is(c->liveliness, "AUTOMATIC")         ? DDS_LIVELINESS_AUTOMATIC
                      : is(c->liveliness, "MANUAL_BY_TOPIC") ? DDS_LIVELINESS_MANUAL_BY_TOPIC
                                                             : DDS_LIVELINESS_MANUAL_BY_PARTICIPANT,
                      c->lease_ns);
  dds_qset_ownership(qos, is(c->ownership, "SHARED") ? DDS_OWNERSHIP_SHARED : DDS_OWNERSHIP_EXCLUSIVE);
  dds_qset_ownership_strength(qos, c->strength);
  dds_qset_writer_data_lifecycle(qos, c->autodispose);
  const char *user_data = getenv("PEER_USER_DATA");
  if (user_data) {
    dds_qset_userdata(qos, user_data, strlen(user_data));
  }
  return qos;
}

static const dds_topic_descriptor_t *descriptor(const char *name) {
  static const dds_topic_descriptor_t *const all[] = {
      &interop_Numbered_desc,           &interop_Named_desc,           &interop_Grouped_desc,
      &interop_AppendableNumbered_desc, &interop_AppendableNamed_desc, &interop_MutableNumbered_desc,
      &interop_MutableNamed_desc,       &interop_ReorderedGrouped_desc};
  size_t i = 0;
  while (!is(all[i]->m_typename + strlen("interop::"), name)) {
    require(++i < sizeof all / sizeof *all, name);
  }
  return all[i];
}

static void create(dds_entity_t participant, struct endpoint *endpoint, const struct command *c) {
  endpoint->id = c->endpoint;
  strcpy(endpoint->type, c->type);
  dds_entity_t topic = checked(dds_create_topic(participant, descriptor(c->type), c->topic, NULL, NULL));
  dds_qos_t *qos = new_qos(c);
  dds_listener_t *listener = new_listener(endpoint);
  endpoint->entity =
      checked((is(c->verb, "writer") ? dds_create_writer : dds_create_reader)(participant, topic, qos, listener));
  dds_delete_listener(listener);
  dds_delete_qos(qos);
}

static void publish(dds_return_t (*operation)(dds_entity_t, const void *), struct endpoint *writer, struct command *c) {
  dds_sequence_octet filler = {._length = c->size, ._buffer = malloc(c->size)};
  fill(filler._buffer, c->value, c->size);
  interop_Numbered numbered = {atoi(c->key), c->value, filler};
  interop_Named named = {c->key, c->value, filler};
  interop_Grouped grouped = {1, atoll(c->key), c->value, filler};
  void *sample = is_like(writer->type, "Named") ? &named
                 : is_like(writer->type, "Grouped") ? (void *) &grouped
                                                    : &numbered;
  checked(operation(writer->entity, sample));
  free(filler._buffer);
}

int main(void) {
  static struct endpoint endpoints[MAX_ENDPOINTS];
  setlinebuf(stdout);
  dds_entity_t participant = checked(dds_create_participant(0, NULL, NULL));
  for (struct command c; next_command(&c);) {
    struct endpoint *endpoint = &endpoints[c.endpoint];
    if (is(c.verb, "writer") || is(c.verb, "reader")) {
      create(participant, endpoint, &c);
    } else if (is(c.verb, "write")) {
      publish(dds_write, endpoint, &c);
    } else if (is(c.verb, "dispose")) {
      publish(dds_dispose, endpoint, &c);
    } else if (is(c.verb, "unregister")) {
      publish(dds_unregister_instance, endpoint, &c);
    } else if (is(c.verb, "assert")) {
      checked(dds_assert_liveliness(endpoint->entity));
    } else if (is(c.verb, "assert-participant")) {
      checked(dds_assert_liveliness(participant));
    } else if (is(c.verb, "delete")) {
      checked(dds_delete(endpoint->entity));
    } else {
      require(false, c.verb);
    }
  }
}
