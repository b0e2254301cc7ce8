uint8 CLEAR=0
uint8 OBSTACLE=1
uint8 NO_SENSOR=2

std_msgs/Header header
uint8 state
