// What a stand-in for a ROS node sends, and how it prints what it receives. RosIT.java describes the exchange.
#pragma once

#include <unistd.h>

#include "commands.h"

enum { STAMP_SEC = 1700000000, STAMP_NANOSEC = 123456789, JOINTS = 3, WIDTH = 200, HEIGHT = 150, STEP = 3 * WIDTH };

static const char GREETING[] = "h\xc3\xa9llo \xf0\x9f\xa4\x96";
static const char *const JOINT_NAMES[JOINTS] = {"shoulder", "elbow", "wrist"};
static const double POSITIONS[JOINTS] = {0.5, -1.25, 3.0}, EFFORTS[JOINTS] = {10.0, -20.5, 0.125};
static const int64_t ADDEND_A = 1234567890123, ADDEND_B = -23;

// Each client makes its next call when it has the reply to its last. Its second addend tells its calls apart.
enum { CLIENTS = 3, CALLS = 10 };
static int replies_had[CLIENTS];

static int64_t next_addend(int client) { return ADDEND_B + client * CALLS + replies_had[client]; }

// Returns whether the client has more calls to make.
static bool count_reply(int client, int64_t sum) {
  require(sum == ADDEND_A + next_addend(client), "the sum is wrong");
  if (++replies_had[client] == CALLS) {
    printf("gyre answered client %d %d times\n", client, CALLS);
  }
  return replies_had[client] < CALLS;
}

// A server never answers a request whose first addend is 0.
static bool is_held(int64_t a) {
  if (a == 0) {
    printf("holding a request\n");
  }
  return a == 0;
}

static void pause_briefly(void) { usleep(10000); }

static void await_line(void) {
  word line;
  require(fgets(line, sizeof line, stdin), "the input has ended");
}

// Listeners run on several threads, so each holds the lock of the output for its whole line.
static void begin_stamped_line(const char *topic, int32_t sec, uint32_t nanosec, const char *frame) {
  flockfile(stdout);
  printf("gyre %s %" PRId32 ".%" PRIu32 " %s", topic, sec, nanosec, frame);
}

static void end_line(void) {
  printf("\n");
  funlockfile(stdout);
}

static void print_numbers(const double *numbers, size_t count) {
  printf(" |");
  for (size_t i = 0; i < count; i++) {
    printf(" %.3f", numbers[i]);
  }
}

static void print_pixels(const uint8_t *pixels, uint32_t count) {
  uint32_t right = 0;
  for (uint32_t i = 0; i < count; i++) {
    right += pixels[i] == filler_byte(0, i);
  }
  printf(" %" PRIu32 " of %" PRIu32 " right", right, count);
}
