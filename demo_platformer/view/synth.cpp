#include "view/synth.hpp"

#include <cmath>

namespace demo {
namespace {

float amplitude(Tone::Wave shape, std::uint32_t phase) {
  const float cycle = static_cast<float>(phase & 0xFFFFU) / 0x10000;
  switch (shape) {
    case Tone::Wave::square: return cycle < 0.5F ? 0.6F : -0.6F;
    case Tone::Wave::triangle: return 4 * std::abs(cycle - 0.5F) - 1;
    case Tone::Wave::noise: return static_cast<float>(scramble(phase >> 16U) & 0xFFU) / 128 - 1;
  }
  return 0;
}

}  // namespace

float Synth::Voice::next() {
  constexpr float attack_samples = 90;  // Starting at full volume would click.
  const Tone& now = tones[tone];
  const int length = now.milliseconds * sample_rate / 1000;
  const float progress = static_cast<float>(sample) / static_cast<float>(length);
  const float hertz =
      static_cast<float>(now.from_hertz) + progress * static_cast<float>(now.to_hertz - now.from_hertz);
  const float envelope = std::min(static_cast<float>(sample) / attack_samples, 1 - progress * progress);
  phase += static_cast<std::uint32_t>(hertz * 0x10000 / sample_rate);
  if (++sample >= length) {
    sample = 0;
    ++tone;
  }
  return amplitude(now.wave, phase) * envelope * static_cast<float>(now.volume_percent) / 100;
}

void Synth::play(const std::vector<Tone>& tones) {
  constexpr std::size_t most_voices = 12;
  if (tones.empty()) return;
  std::erase_if(voices_, [](const Voice& voice) { return voice.finished(); });
  if (voices_.size() == most_voices) voices_.erase(voices_.begin());
  voices_.push_back({.tones = tones});
}

void Synth::render(std::span<float> samples) {
  constexpr float master_volume = 0.4F;
  for (float& sample : samples) {
    float sum = 0;
    for (Voice& voice : voices_) sum += voice.finished() ? 0 : voice.next();
    sample = std::clamp(sum * master_volume, -1.F, 1.F);
  }
}

}  // namespace demo
