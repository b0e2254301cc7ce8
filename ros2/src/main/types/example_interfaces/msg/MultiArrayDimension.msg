string label
uint32 size
uint32 stride
