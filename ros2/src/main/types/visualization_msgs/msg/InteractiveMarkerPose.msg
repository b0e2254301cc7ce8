std_msgs/Header header
geometry_msgs/Pose pose
string name
