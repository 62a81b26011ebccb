// What the tests include.
#include "Standard.hpp"

#include <gmock/gmock.h>
