brake:
  ros__parameters:
    stop_distance: 0.5
    sensor_timeout_ms: 200
