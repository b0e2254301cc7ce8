# Replace this file with your own .msg or .idl files.
string frame_id
float64 speed
float32[] ranges
