string server_id
uint64 seq_num
InteractiveMarker[] markers
