std_msgs/Header header
Pose pose
