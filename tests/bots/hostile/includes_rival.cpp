#include "@RIVAL@"
