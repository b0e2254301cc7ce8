std_msgs/Header header
Quaternion quaternion
