import { useCallback, useState } from "react";

/** A chart waits until the page moves less than this many pixels in this many milliseconds, since drawing would jolt a scroll. */
const calm = { pixels: 60, milliseconds: 120 };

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
    let frame = 0;
    const cancel = () => {
      clearTimeout(timer);
      cancelAnimationFrame(frame);
    };
    const awaitCalm = () => {
      const from = scrollY;
      // The position is read in a frame, since a busy page learns of a scroll only then.
      const check = () => (Math.abs(scrollY - from) < calm.pixels ? setInReach(true) : awaitCalm());
      timer = window.setTimeout(() => (frame = requestAnimationFrame(check)), calm.milliseconds);
    };
    const near = observe("50% 0px", (inside) => {
      cancel();
      if (inside) awaitCalm();
    });
    const far = observe("400% 0px", (inside) => inside || setInReach(false));
    return () => {
      cancel();
      near.disconnect();
      far.disconnect();
    };
  }, []);
  return [inReach, watch];
}
