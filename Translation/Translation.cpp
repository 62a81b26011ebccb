#include "Translation/Translation.hpp"
