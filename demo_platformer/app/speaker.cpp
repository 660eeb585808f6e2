#include "app/speaker.hpp"

#include <SDL.h>

namespace demo {

Speaker::Speaker() {
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
  SDL_AudioSpec format{};
  format.freq = Synth::sample_rate;
  format.format = AUDIO_F32SYS;
  format.channels = 1;
  format.samples = 512;
  format.userdata = &synth_;
  format.callback = [](void* synth, Uint8* bytes, int size) {
    static_cast<Synth*>(synth)->render(
        {reinterpret_cast<float*>(bytes), static_cast<std::size_t>(size) / sizeof(float)});
  };
  device_ = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
  if (device_ != 0) SDL_PauseAudioDevice(device_, 0);
}

Speaker::~Speaker() {
  if (device_ != 0) SDL_CloseAudioDevice(device_);
  if (SDL_WasInit(SDL_INIT_AUDIO) != 0) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Speaker::play(const std::vector<Tone>& tones) {
  if (device_ == 0) return;
  SDL_LockAudioDevice(device_);
  synth_.play(tones);
  SDL_UnlockAudioDevice(device_);
}

}  // namespace demo
