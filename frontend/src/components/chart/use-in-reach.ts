import { useCallback, useState } from "react";

/** A chart that is only scrolled past is near the screen for less than this many milliseconds. */
const dwell = 120;

/** True from when an element stays near the screen until it is several screens away, so that a long page holds few drawings. */
export function useInReach(): [boolean, (element: HTMLElement) => () => void] {
  const [inReach, setInReach] = useState(false);
  const watch = useCallback((element: HTMLElement) => {
    let timer: number | undefined;
    const observe = (rootMargin: string, onChange: (inside: boolean) => void) => {
      const observer = new IntersectionObserver((entries) => onChange(entries.at(-1)!.isIntersecting), { rootMargin });
      observer.observe(element);
      return observer;
    };
    const near = observe("50% 0px", (inside) => {
      clearTimeout(timer);
      if (inside) timer = window.setTimeout(() => setInReach(true), dwell);
    });
    const far = observe("400% 0px", (inside) => inside || setInReach(false));
    return () => {
      clearTimeout(timer);
      near.disconnect();
      far.disconnect();
    };
  }, []);
  return [inReach, watch];
}
