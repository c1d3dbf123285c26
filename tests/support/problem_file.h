#pragma once

#include <fstream>
#include <sstream>
#include <string>

namespace scaling {

/// The text of one of the book's problems, such as "sharding.q2".
inline std::string problem_file(std::string id) {
  id[id.find('.')] = '/';
  std::ostringstream text;
  text << std::ifstream("worked_problems/" + id + ".json").rdbuf();
  return text.str();
}

}  // namespace scaling
