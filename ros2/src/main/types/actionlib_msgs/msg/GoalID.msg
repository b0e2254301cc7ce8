builtin_interfaces/Time stamp
string id
