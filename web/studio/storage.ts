// What the browser keeps between visits, for each project.

import type { Focus } from "./api";
import type { Edits } from "./edits";
import type { Route } from "./view";

const format = 1;

export interface Kept {
  edits: Edits;
  view: { route: Route; outside: boolean; focus?: Focus };
  tick: number;
}

export const storageKey = (project: string, name: keyof Kept) => `podsim-studio:${format}:${project}:${name}`;

export function recall<Name extends keyof Kept>(project: string, name: Name): Kept[Name] | undefined {
  try {
    return (JSON.parse(localStorage.getItem(storageKey(project, name)) ?? "null") as Kept[Name] | null) ?? undefined;
  } catch {
    return undefined; // Storage is switched off, which keep reports.
  }
}

/** Returns false if the browser has no room, or keeps nothing. */
export function keep<Name extends keyof Kept>(project: string, name: Name, value: Kept[Name]): boolean {
  try {
    localStorage.setItem(storageKey(project, name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
