import { useFrame, useThree } from "@react-three/fiber";
import {
  type ReactNode,
  type Ref,
  createContext,
  createElement,
  useContext,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import type { OrbitCameraSettings } from "../classes.js";
import { VantageControls as Controls } from "../three/controls.js";
import type { VantageControlsEvents } from "../three/events.js";
import { useSettings } from "./changes.js";

const LISTENERS = {
  onChange: "change",
  onWake: "wake",
  onRest: "rest",
  onControlStart: "controlstart",
  onControl: "control",
  onControlEnd: "controlend",
  onNotification: "notification",
} as const;

type Listeners = {
  [Prop in keyof typeof LISTENERS]?: (event: VantageControlsEvents[(typeof LISTENERS)[Prop]]) => void;
};

export interface VantageControlsProps extends Listeners {
  ref?: Ref<Controls | null>;
  /** Settings of the orbit. */
  orbit?: OrbitCameraSettings;
  enabled?: boolean;
  pointerLock?: boolean;
  /** Makes it `state.controls`, which drei's gizmos switch off while they are dragged. */
  makeDefault?: boolean;
  children?: ReactNode;
}

const FIRST_STEP = 1 / 60; // after a pause, which the frame's delta includes
const Context = createContext<Controls | null>(null);

/** The controls round this component. Null until they are made. */
export function useVantage(): Controls | null {
  return useContext(Context);
}

/** They are made in an effect, so that StrictMode's second mount gets new ones in place of those that it disposed. */
function useControls(): Controls | null {
  const camera = useThree((state) => state.camera);
  const element = useThree((state) => (state.events.connected as HTMLElement | undefined) ?? state.gl.domElement);
  const invalidate = useThree((state) => state.invalidate);
  const [controls, setControls] = useState<Controls | null>(null);
  useLayoutEffect(() => {
    const made = new Controls(camera);
    made.addEventListener("invalidate", () => {
      invalidate();
    });
    setControls(made);
    invalidate();
    return () => {
      made.dispose();
    };
  }, [camera, invalidate]);
  useLayoutEffect(() => {
    if (controls?.view.exists()) controls.connect(element);
  }, [controls, element]);
  return controls;
}

function useListeners(controls: Controls | null, listeners: Listeners): void {
  const latest = useRef(listeners);
  useLayoutEffect(() => {
    latest.current = listeners;
  });
  useLayoutEffect(() => {
    const removers = Object.entries(LISTENERS).map(([prop, type]) => {
      const listener = (event: object): void => latest.current[prop as keyof Listeners]?.(event as never);
      controls?.addEventListener(type, listener);
      return () => controls?.removeEventListener(type, listener);
    });
    return () => {
      for (const remove of removers) remove();
    };
  }, [controls]);
}

/** Drives the canvas's camera. With nothing inside, it is an orbit. */
export function VantageControls(props: VantageControlsProps): ReactNode {
  const { ref, orbit = {}, enabled = true, pointerLock = true, makeDefault = false, children } = props;
  const controls = useControls();
  const store = useThree((state) => state.set);
  const wasActive = useRef(false);
  useImperativeHandle<Controls | null, Controls | null>(ref, () => controls, [controls]);
  useListeners(controls, props);
  useSettings(controls?.orbit, orbit);
  useLayoutEffect(() => {
    if (controls) Object.assign(controls, { enabled, pointerLock });
  }, [controls, enabled, pointerLock]);
  useLayoutEffect(() => {
    if (!makeDefault) return undefined;
    store({ controls });
    return () => {
      store({ controls: null });
    };
  }, [controls, makeDefault, store]);

  useFrame(({ frameloop, invalidate }, delta) => {
    if (!controls) return;
    controls.update(frameloop === "demand" && !wasActive.current ? Math.min(delta, FIRST_STEP) : delta);
    wasActive.current = controls.active;
    if (wasActive.current) invalidate();
  });
  return createElement(Context.Provider, { value: controls }, children);
}
