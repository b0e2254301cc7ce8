std_msgs/Header header
geometry_msgs/Wrench[] fingers
