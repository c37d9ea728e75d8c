/** @import { BaseState, Host } from "../common/types.js" */
/** @import { Standing } from "./types.js" */
import { createSurface } from "../common/surface.js";
import { createRecord } from "./record.js";

/**
 * `cw.record()` and `cw.progress()`.
 * @param {HTMLElement} parent
 * @param {Host<BaseState & Standing>} host
 */
export function mount(parent, host) {
  const whole = Boolean(host.state().record);
  const label = whole ? "Your record" : "Your progress";
  const surface = createSurface(parent, host, { className: "cw-standing", label });
  const record = createRecord(host.send, host.state);
  surface.body.append(record.node);
  surface.follow(record.draw);
  // Lessons run in kernels of their own, so look again whenever the learner comes back here.
  const watcher = new IntersectionObserver((changes) => {
    if (changes.some((each) => each.isIntersecting)) record.read(whole ? "read" : "course");
  });
  watcher.observe(surface.root);
  return () => {
    watcher.disconnect();
    surface.destroy();
  };
}
