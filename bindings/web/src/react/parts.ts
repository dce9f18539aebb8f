// What goes inside <VantageControls>.
import { type ReactNode, type RefObject, createElement, useEffect, useRef, useState } from "react";
import type { Group, Object3D } from "three";
import type { FollowCamera, FollowCameraSettings } from "../classes.js";
import type { Personality as Source } from "../script.js";
import type { ColliderOptions } from "../three/colliders.js";
import type { VantageControls } from "../three/controls.js";
import type { Blend } from "../types.js";
import { useSettings } from "./changes.js";
import { useVantage } from "./provider.js";

export interface TrackProps {
  object: RefObject<Object3D | null>;
  /** What `vt.target` calls it. */
  name?: string;
}

export interface FollowProps extends Omit<FollowCameraSettings, "target"> {
  object: RefObject<Object3D | null>;
  /** To it when it mounts, and back to the orbit when it unmounts. */
  blend?: Blend;
}

export interface ColliderProps extends ColliderOptions {
  children?: ReactNode;
}

export interface PersonalityProps {
  /** Lua, or what the Vite plugin gives for a .lua file. A new text is reloaded with no jump. */
  script: string | Source;
}

/** An effect that has live controls, as its clean-up has. */
function useControlsEffect(effect: (controls: VantageControls) => (() => void) | undefined, inputs: unknown[]): void {
  const controls = useVantage();
  useEffect(() => {
    const cleanUp = controls?.view.exists() ? effect(controls) : undefined;
    return () => {
      if (controls?.view.exists()) cleanUp?.();
    };
  }, [controls, ...inputs]);
}

/** Makes an object a target. */
export function Track({ object, name }: TrackProps): null {
  useControlsEffect(
    (controls) => {
      const tracked = object.current;
      if (!tracked) return undefined;
      controls.track(tracked, name);
      return () => {
        controls.untrack(tracked);
      };
    },
    [object, name],
  );
  return null;
}

/** Shows a third-person camera while it is mounted. Its other props are the FollowCamera's. */
export function Follow({ object, blend, ...settings }: FollowProps): null {
  const [camera, setCamera] = useState<FollowCamera | null>(null);
  useControlsEffect(
    (controls) => {
      const followed = object.current;
      if (!followed) return undefined;
      const made = controls.follow(followed, settings, blend);
      setCamera(made);
      return () => {
        if (controls.view.camera === made) controls.view.activate(controls.orbit, blend);
        if (!followed.parent) controls.untrack(followed);
      };
    },
    [object],
  );
  useSettings(camera, settings);
  return null;
}

/** A group whose meshes cameras keep out of. */
export function Collider({ children, layer, body, static: isStatic }: ColliderProps): ReactNode {
  const group = useRef<Group>(null);
  useControlsEffect(
    (controls) => {
      const root = group.current;
      if (!root) return undefined;
      controls.addCollider(root, { layer, body, static: isStatic });
      return () => {
        controls.removeCollider(root);
      };
    },
    [layer, body, isStatic],
  );
  return createElement("group", { ref: group }, children);
}

/** Runs a Lua personality while it is mounted. */
export function Personality({ script }: PersonalityProps): null {
  const running = useRef<{ text: unknown; reload(text: string): void } | null>(null);
  useControlsEffect(
    ({ world }) => {
      const loaded = world.load(script);
      running.current = { text: script, reload: loaded.reload.bind(loaded) };
      return () => {
        running.current = null;
        loaded.destroy();
      };
    },
    [typeof script === "string" ? null : script],
  );
  useControlsEffect(() => {
    if (typeof script !== "string" || !running.current || running.current.text === script) return undefined;
    running.current.text = script;
    running.current.reload(script);
    return undefined;
  }, [script]);
  return null;
}
