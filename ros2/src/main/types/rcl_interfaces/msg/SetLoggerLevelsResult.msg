bool successful
string reason
