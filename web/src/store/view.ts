// Which view is on show. It is the address's fragment, so that the browser's Back button works.

import { signal } from "@preact/signals";

export const JOB_VIEWS = ["check", "rules", "play"] as const;
export type JobView = (typeof JOB_VIEWS)[number];
export type View = JobView | "start";

export const view = signal<View>(viewInAddress());

export function viewInAddress(): View {
  return JOB_VIEWS.find((name) => location.hash === `#${name}`) ?? "start";
}

export function goTo(name: View): void {
  if (view.value !== name) {
    history.pushState(null, "", `#${name}`);
    view.value = name;
  }
}
