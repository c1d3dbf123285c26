#pragma once

#include "core/base/json_field.h"
#include "core/exercise/marking/marking.h"

namespace scaling {

Json marked_working_json(const marking::MarkedWorking& marked);

}  // namespace scaling
