std_msgs/Header header
string body_frame_id
string reference_frame_id
Twist velocity
