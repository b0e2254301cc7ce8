// A reliable keep-all Cyclone DDS reader of the topic named in its argument. It prints each frame's number.
#include <dds/dds.h>
#include <inttypes.h>
#include <stdio.h>

#include "frame.h"

static uint32_t crc32c(uint32_t crc, const void *bytes, size_t length) {
  crc = ~crc;
  for (size_t i = 0; i < length; i++) {
    crc ^= ((const uint8_t *) bytes)[i];
    for (int bit = 0; bit < 8; bit++) {
      crc = crc >> 1 ^ (crc & 1 ? 0x82f63b78 : 0);
    }
  }
  return ~crc;
}

static void print_frame(const interop_Frame *frame) {
  uint32_t checksum = crc32c(0, &frame->number, sizeof frame->number);
  checksum = crc32c(checksum, frame->payload._buffer, frame->payload._length);
  printf("%" PRId64 "%s\n", frame->number, checksum == frame->checksum ? "" : " torn");
}

static void on_data(dds_entity_t reader, void *unused) {
  dds_sample_info_t info;
  for (void *frame = NULL; dds_take(reader, &frame, &info, 1, 1) > 0; frame = NULL) {
    if (info.valid_data) {
      print_frame(frame);
    }
    dds_return_loan(reader, &frame, 1);
  }
}

int main(int argc, char **argv) {
  setlinebuf(stdout);
  dds_entity_t participant = dds_create_participant(0, NULL, NULL);
  dds_entity_t topic = dds_create_topic(participant, &interop_Frame_desc, argv[1], NULL, NULL);
  dds_qos_t *qos = dds_create_qos();
  dds_qset_reliability(qos, DDS_RELIABILITY_RELIABLE, DDS_INFINITY);
  dds_qset_history(qos, DDS_HISTORY_KEEP_ALL, 0);
  dds_listener_t *listener = dds_create_listener(NULL);
  dds_lset_data_available(listener, on_data);
  dds_entity_t reader = dds_create_reader(participant, topic, qos, listener);
  if (reader < 0) {
    fprintf(stderr, "%s\n", dds_strretcode(reader));
    return 1;
  }
  while (getchar() != EOF) {}
}
