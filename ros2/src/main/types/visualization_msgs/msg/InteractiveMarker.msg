std_msgs/Header header
geometry_msgs/Pose pose
string name
string description
float32 scale
MenuEntry[] menu_entries
InteractiveMarkerControl[] controls
