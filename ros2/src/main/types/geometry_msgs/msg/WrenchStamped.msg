std_msgs/Header header
Wrench wrench
