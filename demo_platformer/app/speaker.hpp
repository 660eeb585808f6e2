#pragma once

#include <cstdint>
#include <vector>

#include "view/synth.hpp"

namespace demo {

/// Plays tones on the default audio device, or stays silent if there is none.
class Speaker {
 public:
  Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  void play(const std::vector<Tone>& tones);

 private:
  Synth synth_;
  std::uint32_t device_ = 0;
};

}  // namespace demo
