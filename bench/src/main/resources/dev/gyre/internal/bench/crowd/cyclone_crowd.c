/* Cyclone DDS's side of CrowdBenchmark. Its arguments are the number of participants, and their configuration. */
#include <dds/dds.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "count.h"

enum { WRITERS = 10 };

static dds_entity_t checked(dds_entity_t entity) {
  if (entity < 0) {
    fprintf(stderr, "%s\n", dds_strretcode(entity));
    exit(1);
  }
  return entity;
}

static dds_entity_t topic(dds_entity_t participant, int number) {
  char name[32];
  snprintf(name, sizeof name, "crowd%d", number);
  return checked(dds_create_topic(participant, &Count_desc, name, NULL, NULL));
}

int main(int argc, char **argv) {
  if (argc != 3) {
    return 2;
  }
  int size = atoi(argv[1]);
  dds_entity_t *writers = calloc((size_t)size * WRITERS, sizeof *writers);
  dds_entity_t *readers = calloc((size_t)size * WRITERS, sizeof *readers);
  dds_qos_t *qos = dds_create_qos();
  dds_qset_reliability(qos, DDS_RELIABILITY_RELIABLE, 0);

  clock_t cpu_start = clock();
  dds_time_t start = dds_time();
  for (int i = 0; i < size; i++) {
    /* Participants of one domain object would match in memory. These have one id only on the wire. */
    checked(dds_create_domain((dds_domainid_t)i, argv[2]));
    dds_entity_t participant = checked(dds_create_participant((dds_domainid_t)i, NULL, NULL));
    for (int k = 0; k < WRITERS; k++) {
      writers[i * WRITERS + k] = checked(dds_create_writer(participant, topic(participant, (i + k) % size), qos, NULL));
      readers[i * WRITERS + k] =
          checked(dds_create_reader(participant, topic(participant, (i + k + WRITERS) % size), qos, NULL));
    }
  }
  for (int i = 0; i < size * WRITERS; i++) {
    while (dds_get_matched_subscriptions(writers[i], NULL, 0) < WRITERS ||
           dds_get_matched_publications(readers[i], NULL, 0) < WRITERS) {
      dds_sleepfor(DDS_MSECS(1));
    }
  }
  printf("{\"seconds\":%f,\"cpu_seconds\":%f}\n", (double)(dds_time() - start) / DDS_NSECS_IN_SEC,
         (double)(clock() - cpu_start) / CLOCKS_PER_SEC);
  fflush(stdout);
  while (getchar() != EOF) {
  }
  return 0;
}
