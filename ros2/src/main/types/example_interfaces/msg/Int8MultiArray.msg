MultiArrayLayout layout
int8[] data
