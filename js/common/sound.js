/** @typedef {"card" | "peg" | "score" | "win"} Sound */

/** Notes as [start in seconds, hertz, length in seconds, volume]. */
const NOTES = {
  peg: [
    [0, 620, 0.05, 0.12],
    [0.01, 240, 0.08, 0.12],
  ],
  score: [
    [0, 659, 0.22, 0.06],
    [0.09, 880, 0.3, 0.06],
  ],
  win: [523, 659, 784, 1047].map((hertz, at) => [at * 0.13, hertz, 0.55, 0.07]),
};

/** Soft sounds, synthesised. Nothing is set up until the first one is wanted. */
export function createSounds() {
  /** @type {AudioContext | undefined} */
  let context;

  /**
   * @param {AudioContext} audio
   * @param {AudioScheduledSourceNode} source
   * @param {AudioNode} output
   * @param {number[]} shape Start, length and volume.
   */
  function sound(audio, source, output, [start, length, volume]) {
    const at = audio.currentTime + start;
    const fade = audio.createGain();
    fade.gain.setValueAtTime(0.0001, at);
    fade.gain.exponentialRampToValueAtTime(volume, at + 0.008);
    fade.gain.exponentialRampToValueAtTime(0.0001, at + length);
    output.connect(fade).connect(audio.destination);
    source.start(at);
    source.stop(at + length);
  }

  /** @param {AudioContext} audio */
  function swish(audio) {
    const source = audio.createBufferSource();
    source.buffer = audio.createBuffer(1, audio.sampleRate / 10, audio.sampleRate);
    const samples = source.buffer.getChannelData(0);
    for (let at = 0; at < samples.length; at++) samples[at] = Math.random() * 2 - 1;
    const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: 2200, Q: 0.7 });
    sound(audio, source, source.connect(filter), [0, 0.1, 0.14]);
  }

  return {
    /** @param {Sound} name */
    play(name) {
      // Before any click the browser would hold sounds back, and then play them all at once.
      if (!globalThis.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
      context ??= new AudioContext();
      if (context.state === "suspended") context.resume();
      if (name === "card") return swish(context);
      for (const [start, frequency, length, volume] of NOTES[name]) {
        const note = new OscillatorNode(context, { type: "triangle", frequency });
        sound(context, note, note, [start, length, volume]);
      }
    },
    close: () => void context?.close(),
  };
}
