#pragma once

#include "core/exercise/problem.h"
#include "core/reader/subject.h"

namespace scaling {

/// What a part's answer is about. Whatever its file leaves out is guessed from the words that ask for it.
Subject subject_of(const Instance& instance, const Part& part);

/// What a number in a layout is about.
Subject subject_of(const Instance& instance, const DesignField& field);

}  // namespace scaling
