// The Imu samples of the native contenders, with the values of ImuValues.java.
#pragma once

#include "driver.hpp"

constexpr uint32_t IMU_NANOSEC = 500'000'000;
constexpr char IMU_FRAME_ID[] = "imu_link";
constexpr double IMU_DOUBLES[37] = {
    0.1, 0.2, 0.3, 0.9, 1, 0.1, 0.2, 0.1, 2, 0.3, 0.2, 0.3, 3,  // orientation and its covariance
    0.1, 0.2, 0.3, 1, 0.1, 0.2, 0.1, 2, 0.3, 0.2, 0.3, 3,       // angular velocity and its covariance
    0.1, 0.2, 0.3, 1, 0.1, 0.2, 0.1, 2, 0.3, 0.2, 0.3, 3,       // linear acceleration and its covariance
};

// Reads every member but the number.
inline void check_imu(uint32_t nanosec, const char *frame_id, const void *doubles) {
  require(nanosec == IMU_NANOSEC && strcmp(frame_id, IMU_FRAME_ID) == 0 &&
              memcmp(doubles, IMU_DOUBLES, sizeof IMU_DOUBLES) == 0,
          "an Imu sample with the values that were written");
}

// An Imu sample in little-endian CDR.
struct __attribute__((packed)) SerializedImu {
  uint8_t encapsulation[4];
  uint32_t sec, nanosec, frame_id_length;
  char frame_id[12];
  uint8_t doubles[sizeof IMU_DOUBLES];

  void store(uint32_t number) {
    *this = {{0, 1, 0, 0}, number, IMU_NANOSEC, sizeof IMU_FRAME_ID, {}, {}};
    memcpy(frame_id, IMU_FRAME_ID, sizeof IMU_FRAME_ID);
    memcpy(doubles, IMU_DOUBLES, sizeof IMU_DOUBLES);
  }

  // Returns the sample's number.
  uint32_t load() const {
    check_imu(nanosec, frame_id, doubles);
    return sec;
  }
};

static_assert(sizeof(SerializedImu) == 324);
