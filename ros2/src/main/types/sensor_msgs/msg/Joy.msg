std_msgs/Header header
float32[] axes
int32[] buttons
