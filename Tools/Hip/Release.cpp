// Compiled once for each major version of HIP.
#include "Abi.hpp"

namespace wavelift::hip {

#if HIP_MAJOR == 5
const Release release{.version = 50'700'000, .hostMemory = 0, .deviceMemory = 1, .managedMemory = 0, .arrayMemory = 2};
#else
const Release release{.version = 60'300'000,
                      .hostMemory = 1,
                      .deviceMemory = 2,
                      .managedMemory = 3,
                      .arrayMemory = 10,
                      .describesPageableMemory = true};
#endif

} // namespace wavelift::hip
