// The commands that a peer reads and the events that it prints. Endpoint.java describes them.
#pragma once

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ENDPOINTS = 32, WORD_SIZE = 64, MAX_BLOCKING_SECONDS = 60 };

typedef char word[WORD_SIZE];

struct command {
  int endpoint;
  word verb;

  word topic, type, reliability, durability, liveliness, ownership;
  int depth, strength, autodispose;
  int64_t deadline_ns, lease_ns;

  word key;
  uint32_t value, size;
};

static void require(bool holds, const char *what) {
  if (!holds) {
    fprintf(stderr, "failed: %s\n", what);
    _Exit(1);
  }
}

static bool is(const char *text, const char *expected) { return strcmp(text, expected) == 0; }

// Whether a type has the members of another, as keyed.idl tells by its name.
static bool is_like(const char *type, const char *other) { return strstr(type, other) != NULL; }

static bool next_command(struct command *c) {
  char line[512];
  int used;
  if (!fgets(line, sizeof line, stdin)) {
    return false;
  }
  memset(c, 0, sizeof *c);
  require(sscanf(line, "%d %63s%n", &c->endpoint, c->verb, &used) == 2 && c->endpoint < MAX_ENDPOINTS, line);
  if (is(c->verb, "writer") || is(c->verb, "reader")) {
    require(sscanf(line + used, "%63s %63s %63s %63s %d %" SCNd64 " %63s %" SCNd64 " %63s %d %d", c->topic, c->type,
                   c->reliability, c->durability, &c->depth, &c->deadline_ns, c->liveliness, &c->lease_ns, c->ownership,
                   &c->strength, &c->autodispose) == 11,
            line);
  } else {
    sscanf(line + used, "%63s %" SCNu32 " %" SCNu32, c->key, &c->value, &c->size);
  }
  return true;
}

// The period is prime, so that a fragment in the wrong place shows.
static uint8_t filler_byte(uint32_t value, uint32_t index) { return (uint8_t) (value + index % 251); }

static void fill(uint8_t *filler, uint32_t value, uint32_t size) {
  for (uint32_t i = 0; i < size; i++) {
    filler[i] = filler_byte(value, i);
  }
}

static void print_sample(int endpoint, const char *key, uint32_t value, const uint8_t *filler, uint32_t size) {
  for (uint32_t i = 0; i < size; i++) {
    require(filler[i] == filler_byte(value, i), "the filler is corrupt");
  }
  printf("%d sample %s %" PRIu32 " %" PRIu32 "\n", endpoint, key, value, size);
}

// The numbers are those of DDS 1.4's QosPolicyId_t.
static void print_incompatible(int endpoint, uint32_t policy) {
  const char *name = policy == 2    ? "DURABILITY"
                     : policy == 4  ? "DEADLINE"
                     : policy == 6  ? "OWNERSHIP"
                     : policy == 8  ? "LIVELINESS"
                     : policy == 11 ? "RELIABILITY"
                                    : "another";
  printf("%d incompatible %s\n", endpoint, name);
}
