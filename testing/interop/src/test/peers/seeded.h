// The stream of values that a seed stands for. SeededTrees.java draws the same ones in the same order.
// A peer visits each member of a sample once, either to fill it or to compare it.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLES = 24, MAX_ELEMENTS = 3, MAX_LETTERS = 9, TEXT_SIZE = MAX_LETTERS + 3, UNBOUNDED = 1000 };

static uint64_t state;
static bool filling;

static void begin(uint32_t seed, bool fill) {
  state = seed;
  filling = fill;
}

static uint64_t next(void) {
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state ^ (state >> 29);
}

static uint32_t next_below(uint32_t count) { return (uint32_t) ((next() >> 33) % count); }

static uint32_t next_length(uint32_t bound) { return next_below((bound < MAX_ELEMENTS ? bound : MAX_ELEMENTS) + 1); }

static double next_real(void) { return (int16_t) next() / 8.0; }

static char next_letter(void) { return (char) ('a' + next_below(26)); }

static void next_text(char *text, uint32_t bound) {
  uint32_t length = next_below((bound < MAX_LETTERS ? bound : MAX_LETTERS) + 1);
  for (uint32_t i = 0; i < length; i++) {
    text[i] = next_letter();
  }
  strcpy(text + length, bound == UNBOUNDED && length % 2 ? "\xc3\xa9" : "");
}

static void require(bool holds, const char *what) {
  if (!holds) {
    fprintf(stderr, "wrong: %s\n", what);
    exit(1);
  }
}

#define VALUE(member, expected) \
  do { \
    __typeof__(member) value_ = (__typeof__(member)) (expected); \
    if (filling) { member = value_; } \
    require(member == value_, #member); \
  } while (0)

#define INTEGER(member) VALUE(member, next())
#define REAL(member) VALUE(member, next_real())
#define FLAG(member) VALUE(member, next_below(2))
#define FAULTS(member) VALUE(member, next() & 0x201)

static const int32_t FALLBACK_LABELS[] = {1, -2, 3, 0};
